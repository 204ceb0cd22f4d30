# The C library's functions in this copy of the core, for freecell.capi and for freecell_python.h.

cimport capi.table  # no-cython-lint


cdef extern from *:
    """
    typedef struct { const char *name; void *address; } fc_named_function;
    #define FC_NAMED(result, pass_on, name, parameters, arguments) \\
        {"freecell_" #name, (void *) fc_api_##name},
    static const fc_named_function fc_named_functions[] = {FREECELL_FUNCTIONS(FC_NAMED) {NULL, NULL}};
    """
    ctypedef struct NamedFunction "fc_named_function":
        const char* name
        void* address

    const NamedFunction* NAMED_FUNCTIONS "fc_named_functions"


def c_functions():
    """Each function's address, by its name."""
    cdef const NamedFunction* function = NAMED_FUNCTIONS
    addresses = {}
    while function.name != NULL:
        addresses[function.name.decode()] = <size_t>function.address
        function += 1
    return addresses
