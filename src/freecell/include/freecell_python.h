/* freecell.h for an extension of Python. The functions run in the core of the installed package, so there is
   nothing to link. Each C file must call import_freecell(), with the GIL held, before any other. */

#ifndef FREECELL_PYTHON_H
#define FREECELL_PYTHON_H

#include <Python.h>

#define FREECELL_WITHOUT_PROTOTYPES
#include "freecell.h"
#include "freecell_functions.h"

#define FREECELL_POINTER(result, pass_on, name, parameters, arguments) static result(*freecell_##name) parameters;
FREECELL_FUNCTIONS(FREECELL_POINTER)

#define FREECELL_IMPORT(result, pass_on, name, parameters, arguments)                          \
    if (!(address = PyDict_GetItemString(addresses, "freecell_" #name))) {                     \
        PyErr_SetString(PyExc_ImportError, "the installed freecell lacks freecell_" #name);    \
        Py_DECREF(addresses);                                                                  \
        return -1;                                                                             \
    }                                                                                          \
    freecell_##name = (result(*) parameters) PyLong_AsVoidPtr(address);

/* Returns 0, or -1 with an exception set. */
static int import_freecell(void) {
    PyObject *address, *addresses, *core = PyImport_ImportModule("freecell._core");
    if (!core)
        return -1;
    addresses = PyObject_CallMethod(core, "c_functions", NULL);
    Py_DECREF(core);
    if (!addresses)
        return -1;
    FREECELL_FUNCTIONS(FREECELL_IMPORT)
    Py_DECREF(addresses);
    return 0;
}

#endif
