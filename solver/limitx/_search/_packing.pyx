# The binding of csrc/common/kernels/packing.h; _packing.pyi documents it.

from cpython.bytes cimport PyBytes_FromStringAndSize

cdef extern from "common/kernels/packing.h" nogil:
    enum: PACKED_RUN
    void unpack_weights(char *floats, const char *packed, size_t runs, int bits)

RUN = PACKED_RUN


def unpacked(const unsigned char[::1] packed not None, int bits, Py_ssize_t count):
    cdef Py_ssize_t runs = count // PACKED_RUN + (count % PACKED_RUN > 0)
    if bits not in (8, 16) or not 0 < count <= len(packed) or len(packed) != runs * (4 + PACKED_RUN * bits // 8):
        raise ValueError("the weights are not of that count and size")
    cdef bytes floats = PyBytes_FromStringAndSize(NULL, runs * PACKED_RUN * sizeof(float))
    unpack_weights(floats, <const char *>&packed[0], runs, bits)
    return floats[:count * sizeof(float)]
