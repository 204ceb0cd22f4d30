/* The Python module's entry point on x86-64, which picks one of the two copies of the core. */

#include <Python.h>

#include "platform/processor.h"

PyObject *init_core_baseline(void);
PyObject *init_core_avx2(void);

PyMODINIT_FUNC PyInit__core(void) { return fc_wants_avx2() ? init_core_avx2() : init_core_baseline(); }
