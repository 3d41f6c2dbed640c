"""The structs of lockstep/callbacks.h, and the library that takes them."""

import ctypes as c

from lockstep._prefix import prefix

VERSION = 1
COULD_NOT_RUN = b"<runtime>"
NONE = 2**63 - 1


class Error(c.Structure):
    _fields_ = (
        ("str", c.c_char_p),
        ("filename", c.c_char_p),
        ("identity", c.c_int64),
        ("attempt", c.c_int64),
    )


class Row(c.Structure):
    _fields_ = (("data", c.c_void_p), ("length", c.c_int64))


class Argument(c.Structure):
    _fields_ = (
        ("name", c.c_char_p),
        ("type", c.c_char_p),
        ("role", c.c_char_p),
        ("rank", c.c_int),
        ("data", c.c_void_p),
        ("length", c.c_int64),
        ("rows", c.POINTER(Row)),
    )


class Call(c.Structure):
    _fields_ = (
        ("kernel", c.c_char_p),
        ("symbol", c.c_char_p),
        ("stream", c.c_void_p),
        ("argument_count", c.c_int),
        ("arguments", c.POINTER(Argument)),
    )


Callback = c.CFUNCTYPE(None, c.c_void_p, c.POINTER(Call), c.POINTER(Error))
Start = c.CFUNCTYPE(None, c.c_void_p, c.POINTER(Error))


class Implementation(c.Structure):
    _fields_ = (
        ("version", c.c_int),
        ("name", c.c_char_p),
        ("call", Callback),
        ("start", Start),
        ("user", c.c_void_p),
        ("names", c.POINTER(c.c_char_p)),
        ("on_gpu", c.c_bool),
        ("vague_failures", c.c_bool),
    )


def load() -> c.CDLL:
    return c.CDLL(str(prefix() / "lib/liblockstep.so"))
