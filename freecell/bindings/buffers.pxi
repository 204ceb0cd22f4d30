# Buffers: the caller's arrays, borrowed through the buffer protocol, so that the core needs no NumPy.

cimport cython
from cpython.buffer cimport PyBUF_C_CONTIGUOUS, PyBUF_WRITABLE, PyBuffer_Release, PyObject_GetBuffer


@cython.final
@cython.internal
@cython.no_gc
cdef class Buffers:
    """The buffers that one call has borrowed. Their owners cannot resize them until this is dropped."""

    cdef Py_buffer[12] views
    cdef int count

    def __dealloc__(self):
        cdef int i
        for i in range(self.count):
            PyBuffer_Release(&self.views[i])

    cdef void* borrow(self, array, Py_ssize_t items, Py_ssize_t item_size, bint writable=True) except NULL:
        cdef Py_buffer* view = &self.views[self.count]
        PyObject_GetBuffer(array, view, PyBUF_C_CONTIGUOUS | (PyBUF_WRITABLE if writable else 0))
        self.count += 1
        if view.len != items * item_size or <size_t>view.buf % item_size:
            raise InputError(f"an array must hold {items:,} aligned items of {item_size} bytes")
        return view.buf
