"""The core for libfreecell and for WebAssembly: the table of C functions, and no Python."""

# Cython makes a Python module of any file. With a static entry point that nothing calls, the C compiler
# drops all of that, so Python is needed at build time alone.
cdef extern from *:
    """static PyObject *PyInit_library(void);"""

cimport platform.inlining  # no-cython-lint
cimport capi.table  # no-cython-lint
