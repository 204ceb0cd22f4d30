"""Rewrites a source file of the core so that one build holds all of its faults, each behind a switch.

A function with a fault gets a faulty copy, and calls that copy when the environment variable names the fault.
"""

import re
from collections.abc import Mapping

from faults import Fault

VARIABLE = "FREECELL_FAULT"
_SWITCH = f'''
cdef extern from *:
    """
    #ifndef planted_fault
    #include <stdlib.h>
    static int fault_number = -1;
    #define planted_fault() \\\\
        (fault_number < 0 ? (fault_number = atoi(getenv("{VARIABLE}"))) : fault_number)
    #endif
    """
    int planted_fault() noexcept nogil
'''
_FUNCTION = re.compile(
    r'^cdef inline (?P<type>[\w *]+?) (?P<name>\w+)(?P<c_name> "\w+")?\((?P<parameters>[^)]*)\)[\w ]*:\n'
    r'(?:    """(?s:.*?)"""\n)?'
    r"(?P<body>(?:\n*    .*\n)+)",
    re.MULTILINE,
)


def function_with(fault: Fault, source: str) -> re.Match[str]:
    """Raise ValueError unless the fault's text occurs just once, and in the body of a function."""
    if source.count(fault.old) != 1:
        raise ValueError(f"{fault.name}: its text occurs {source.count(fault.old)} times in {fault.file}")
    for function in _FUNCTION.finditer(source):
        if fault.old in function["body"]:
            return function
    raise ValueError(f"{fault.name}: its text is not within the body of a function")


def with_switches(source: str, faults: Mapping[int, Fault]) -> str:
    """The faults are numbered from 1."""
    switches, copies = [], []
    for number, fault in faults.items():
        function = function_with(fault, source)
        name = f"{function['name']}_with_fault_{number}"
        body = function["body"].replace(fault.old, fault.new)
        copies.append(
            f"\ncdef inline {function['type']} {name}({function['parameters']}) noexcept nogil:\n{body}"
        )
        arguments = ", ".join(re.findall(r"(\w+)\s*(?:,|$)", function["parameters"].strip()))
        call = f"{name}({arguments})"
        leave = f"{call}\n        return" if function["type"] in ("void", "flat_void") else f"return {call}"
        switches.append((function.start("body"), f"    if planted_fault() == {number}:\n        {leave}\n"))
    for place, switch in sorted(switches, reverse=True):
        source = source[:place] + switch + source[place:]
    return source + _SWITCH + "".join(copies)
