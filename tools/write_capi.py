"""Write the files that follow from freecell.h: python tools/write_capi.py

The header is the one list of the C functions. After a change to it, run this, and define any new function in
freecell/capi/.
"""

import re
import textwrap
from pathlib import Path
from typing import NamedTuple

PACKAGE = Path(__file__).resolve().parent.parent / "src" / "freecell"
NOTICE = "Written by tools/write_capi.py from freecell.h, which describes each function."
CTYPES = {
    "void": "None",
    "char": "c_char",
    "int": "c_int",
    "int64_t": "c_int64",
    "uint64_t": "c_uint64",
    "double": "c_double",
}

C_HEAD = f"""/* F(result, `return` unless it is void, name, parameters, arguments) for each function.
   {NOTICE} */

"""

PYTHON_HEAD = f'''"""The C library's functions as ctypes objects, which Numba can call.

They run in the package's own core. Text is `bytes`, and every pointer is a `c_void_p`: pass a NumPy array as
`array.ctypes`.

{NOTICE}
"""

from ctypes import CFUNCTYPE, Structure, c_char, c_double, c_int, c_int64, c_uint64, c_void_p, string_at
from typing import Any

from freecell._core import c_functions

_ADDRESSES = c_functions()


def _function(name: str, result: Any, *parameters: Any) -> Any:
    return CFUNCTYPE(result, *parameters)(_ADDRESSES[name])


def _text_function(name: str, *parameters: Any) -> Any:
    """Numba has no type for `c_char_p`. It sees the text's address, and Python sees its bytes."""
    function = _function(name, c_void_p, *parameters)
    function.errcheck = lambda address, *_: address and string_at(address)
    return function

'''

CYTHON_HEAD = f"""# The C library's functions for Cython. They run in the package's own core.
#
# Add `freecell.get_include()` to the C compiler's path, and call `import_freecell()` before any other.
# {NOTICE}

from libc.stdint cimport int16_t, int64_t, uint64_t


cdef extern from "freecell_python.h":
    int import_freecell() except -1

cdef extern from "freecell_python.h" nogil:
    ctypedef struct freecell:
        pass
"""


class Variable(NamedTuple):
    type: str
    name: str
    size: str  # Of an array; otherwise empty.


class Function(NamedTuple):
    result: str
    name: str
    parameters: list[Variable]


class Header(NamedTuple):
    constants: dict[str, str]
    structs: dict[str, list[Variable]]
    functions: list[Function]


def variables(text: str) -> list[Variable]:
    found = re.findall(r"\s*([^,;]+?) ?(\w+)(?:\[(\w+)\])?(?:[,;]|$)", text)
    return [Variable(*each) for each in found]


def read_header() -> Header:
    code = re.sub(r"/\*.*?\*/", "", (PACKAGE / "include" / "freecell.h").read_text(), flags=re.DOTALL)
    structs = re.findall(r"typedef struct \{(.*?)\} (\w+);", code, re.DOTALL)
    functions = re.findall(r"^FREECELL_API (.+?) ?(freecell_\w+)\((.*)\);", code, re.MULTILINE)
    return Header(
        dict(re.findall(r"(FREECELL_\w+) = (-?\d+)", code)),
        {name: variables(fields.strip()) for fields, name in structs},
        [Function(result, name, variables(parameters)) for result, name, parameters in functions],
    )


def declared(type: str, name: str, size: str = "") -> str:
    declaration = type + name if type.endswith("*") else f"{type} {name}"
    return f"{declaration}[{size}]" if size else declaration


def parameter_list(function: Function) -> str:
    return ", ".join(declared(*parameter) for parameter in function.parameters)


def c_list(header: Header) -> str:
    lines = ["#define FREECELL_FUNCTIONS(F)"]
    for function in header.functions:
        pass_on = "" if function.result == "void" else "return"
        name = function.name.removeprefix("freecell_")
        arguments = ", ".join(parameter.name for parameter in function.parameters)
        parameters = parameter_list(function)
        lines.append(f"    F({function.result}, {pass_on}, {name}, ({parameters}), ({arguments}))")
    return C_HEAD + " \\\n".join(lines) + "\n"


def cython_declarations(header: Header) -> str:
    lines = ["", "enum:", *(f"    {name}" for name in header.constants)]
    for name, fields in header.structs.items():
        lines += ["", f"ctypedef struct {name}:", *(f"    {declared(*field)}" for field in fields)]
    lines.append("")
    for function in header.functions:
        lines.append(f"{declared(function.result, function.name)}({parameter_list(function)})")
    return CYTHON_HEAD + textwrap.indent("\n".join(lines), "    ") + "\n"


def ctype(type: str, size: str = "") -> str:
    element = "c_void_p" if type.endswith("*") else CTYPES[type]
    return f"{element} * {size}" if size else element


def python_module(header: Header) -> str:
    lines = [f"{name} = {value}" for name, value in header.constants.items()]
    for name, fields in header.structs.items():
        pairs = [f'        ("{field.name}", {ctype(field.type, field.size)}),' for field in fields]
        one_line = f"    _fields_ = ({pairs[0].strip()})"
        body = [one_line] if len(pairs) == 1 else ["    _fields_ = (", *pairs, "    )"]
        lines += ["", "", f"class {name}(Structure):", *body]
    lines += ["", ""]
    for result, name, parameters in header.functions:
        types = ", ".join(ctype(parameter.type) for parameter in parameters)
        if result == "const char *":
            lines.append(f'{name} = _text_function("{name}", {types})')
        else:
            lines.append(f'{name} = _function("{name}", {ctype(result)}, {types})')
    return PYTHON_HEAD + "\n" + "\n".join(lines) + "\n"


def derived_files() -> dict[Path, str]:
    header = read_header()
    return {
        PACKAGE / "include" / "freecell_functions.h": c_list(header),
        PACKAGE / "capi.pxd": cython_declarations(header),
        PACKAGE / "capi.py": python_module(header),
    }


if __name__ == "__main__":
    for path, text in derived_files().items():
        path.write_text(text)
