"""Does to a bytearray what no release of CPython does, and some things that only look like that."""
import ctypes
import sys

api = ctypes.pythonapi
EXPORTS = object.__basicsize__ + 4 * ctypes.sizeof(ctypes.c_void_p)


def _start_of(sequence):
    return ctypes.c_void_p.from_address(id(sequence) + EXPORTS - 8).value


def reads_after_callback(sequence, function):
    if type(sequence) is not bytearray or len(sequence) < 3:
        raise TypeError("a longer bytearray is required")
    start, length = _start_of(sequence), len(sequence)
    function()
    return ctypes.string_at(start, length)


def leaves_bytes_unset(sequence):
    if type(sequence) is bytearray:
        api.PyByteArray_Resize(ctypes.py_object(sequence), ctypes.c_ssize_t(len(sequence) + 40))


def ignores_exports(sequence):
    if type(sequence) is bytearray:
        count = ctypes.c_int.from_address(id(sequence) + EXPORTS)
        exports, count.value = count.value, 0
        sequence.append(1)
        count.value = exports


def forgets_to_release(sequence):
    if type(sequence) is bytearray:
        ctypes.c_int.from_address(id(sequence) + EXPORTS).value += 1


def writes_one_too_far(sequence):
    if type(sequence) is bytearray and sequence:
        ctypes.memset(_start_of(sequence) + len(sequence), 1, 1)


def gives_an_address(sequence):
    return id([sequence]), sys.getrefcount(sequence)


def gives_the_filling(sequence):
    return b"\xcd\xdd\xde\xfd" * len(sequence)
