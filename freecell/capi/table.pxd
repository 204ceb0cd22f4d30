# Every function of freecell.h, in one table. Each copy of the core has its own, and exports nothing else.
# They are declared from the header's prototypes, so the C compiler refuses a definition that differs.

cimport capi.solving  # no-cython-lint


cdef extern from "capi/table.h":
    """
    #define FC_DECLARE(result, pass_on, name, parameters, arguments) static result fc_api_##name parameters;
    #define FC_ADDRESS(result, pass_on, name, parameters, arguments) fc_api_##name,
    FREECELL_FUNCTIONS(FC_DECLARE)
    const fc_table FC_TABLE = {FREECELL_FUNCTIONS(FC_ADDRESS)};
    """
