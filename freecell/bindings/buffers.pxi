# Buffers: the caller's arrays, borrowed through the buffer protocol, so that the core needs no NumPy.

cimport cython
from cpython.buffer cimport PyBUF_C_CONTIGUOUS, PyBUF_WRITABLE, PyBuffer_Release, PyObject_GetBuffer


cdef enum:
    MOST_BUFFERS = 64

cdef struct Items:
    const char* data
    Py_ssize_t count
    Py_ssize_t size  # Of each, in bytes.


@cython.final
@cython.internal
@cython.no_gc
cdef class Buffers:
    """The buffers that one call has borrowed. Their owners cannot resize them until this is dropped."""

    cdef Py_buffer[MOST_BUFFERS] views
    cdef int count

    def __dealloc__(self):
        cdef int i
        for i in range(self.count):
            PyBuffer_Release(&self.views[i])

    cdef void* borrow(self, array, Py_ssize_t items, Py_ssize_t item_size, bint writable=True) except NULL:
        cdef Py_buffer* view = self.view(array, writable)
        if view.len != items * item_size or <size_t>view.buf % item_size:
            raise InputError(f"an array must hold {items:,} aligned items of {item_size} bytes")
        return view.buf

    cdef Items items(self, array) except *:
        """An array to read, of any length."""
        cdef Py_buffer* view = self.view(array, False)
        if view.itemsize not in (1, 4, 8) or (view.len and <size_t>view.buf % view.itemsize):
            raise InputError("an array must hold aligned items of 1, 4 or 8 bytes")
        return Items(<const char*>view.buf, view.len // view.itemsize, view.itemsize)

    cdef Py_buffer* view(self, array, bint writable) except NULL:
        if self.count == MOST_BUFFERS:
            raise ValueError(f"one call borrows at most {MOST_BUFFERS} arrays")
        cdef int flags = PyBUF_C_CONTIGUOUS | (PyBUF_WRITABLE if writable else 0)
        PyObject_GetBuffer(array, &self.views[self.count], flags)
        self.count += 1
        return &self.views[self.count - 1]
