"""As much of CuPy as Awkward uses, for `lockstep emulate`: NumPy on the emulator's managed memory.

Importing it, also as pytest's `-p`, makes it `cupy`. Each array is an allocation of its own, and an
operation waits for the current stream alone. So the emulator reports a kernel that leaves an array,
or that runs on another stream.
"""

import ctypes as c
import functools
import importlib
import sys
import threading
import types
from collections.abc import Callable
from typing import Any

import numpy

runtime = c.CDLL(None)
MANAGED_GLOBAL = 1


def check(status: int) -> None:
    if status != 0:
        raise RuntimeError(f"CUDA error {status}")


class Stream:
    null: "Stream"

    def __init__(self, null: bool = False, non_blocking: bool = False) -> None:
        self.handle = c.c_void_p()
        if not null:
            check(runtime.cudaStreamCreateWithFlags(c.byref(self.handle), non_blocking))
        self.ptr = self.handle.value or 0

    def __del__(self, destroy: Any = runtime.cudaStreamDestroy) -> None:
        if self.ptr:
            destroy(self.handle)

    def __enter__(self) -> "Stream":
        current.streams.append(self)
        return self

    def __exit__(self, *_: object) -> None:
        current.streams.pop()

    def synchronize(self) -> None:
        check(runtime.cudaStreamSynchronize(self.handle))


class ExternalStream(Stream):
    def __init__(self, ptr: int) -> None:
        self.ptr, self.handle = ptr, c.c_void_p(ptr)

    def __del__(self, destroy: Any = None) -> None:
        pass


Stream.null = Stream(null=True)


class Current(threading.local):
    def __init__(self) -> None:
        self.streams = [Stream.null]


current = Current()


class Memory:
    def __init__(self, size: int) -> None:
        self.stream = current.streams[-1]
        self.handle = c.c_void_p()
        check(runtime.cudaMallocManaged(c.byref(self.handle), c.c_size_t(size), MANAGED_GLOBAL))
        self.ptr = self.handle.value or 0
        self.__array_interface__ = {"shape": (size,), "typestr": "|u1", "data": (self.ptr, False)}

    def __del__(self, free: Any = runtime.cudaFreeAsync) -> None:
        free(self.handle, self.stream.handle)


def is_managed(values: Any) -> bool:
    while isinstance(values, numpy.ndarray):
        values = values.base
    return isinstance(values, Memory)


def to_host(value: Any) -> Any:
    if isinstance(value, (list, tuple)):
        return type(value)(map(to_host, value))
    return value.values if isinstance(value, ndarray) else value


def to_device(value: Any) -> Any:
    if isinstance(value, (list, tuple)):
        return [*map(to_device, value)] if isinstance(value, list) else (*map(to_device, value),)
    if not isinstance(value, (numpy.ndarray, numpy.generic)):
        return value
    values = numpy.asarray(value)
    if values.size and not is_managed(values):
        values = numpy.asarray(Memory(values.nbytes)).view(values.dtype).reshape(values.shape)
        values[...] = value
    return ndarray(values)


def on_device(function: Callable[..., Any]) -> Callable[..., Any]:
    def call(*arguments: Any, **keywords: Any) -> Any:
        current.streams[-1].synchronize()
        keywords = {name: to_host(value) for name, value in keywords.items()}
        return to_device(function(*to_host(arguments), **keywords))

    return call


class ndarray:
    __module__ = "cupy"  # how Awkward knows one

    def __init__(self, values: Any) -> None:
        self.values = values

    @property
    def data(self) -> Any:
        return types.SimpleNamespace(ptr=self.values.ctypes.data, device_id=0)

    def get(self) -> Any:
        current.streams[-1].synchronize()
        return self.values.copy()

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__") or name in ("values", "ctypes"):
            raise AttributeError(name)
        found = getattr(self.values, name)
        return on_device(found) if callable(found) else to_device(found)

    def __array__(self, *_: object, **__: object) -> None:
        raise TypeError("Implicit conversion to a NumPy array is not allowed")

    def __array_ufunc__(self, ufunc: Any, method: str, *inputs: Any, **keywords: Any) -> Any:
        if any(not isinstance(x, ndarray) and hasattr(x, "layout") for x in inputs):
            return NotImplemented
        return on_device(getattr(ufunc, method))(*inputs, **keywords)

    def __array_function__(self, function: Any, _: Any, arguments: Any, keywords: Any) -> Any:
        return on_device(function)(*arguments, **keywords)

    def __index__(self) -> int:
        return int(self.get().__index__())


BINARY = ["add", "sub", "mul", "truediv", "floordiv", "mod", "pow", "and", "or", "xor"]
BINARY += ["lshift", "rshift"]
OTHERS = ["lt", "le", "gt", "ge", "eq", "ne", "neg", "abs", "invert", "getitem", "setitem", "len"]
OTHERS += ["bool", "int", "float", "complex", "repr", "str", "format", "copy", "deepcopy"]
for name in [side + name for name in BINARY for side in ("", "r", "i")] + OTHERS:
    setattr(ndarray, f"__{name}__", on_device(getattr(numpy.ndarray, f"__{name}__")))


class Function:
    """One of NumPy's, or a ufunc with its attributes."""

    def __init__(self, function: Any) -> None:
        self.function = function

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        return on_device(self.function)(*arguments, **keywords)

    def __getattr__(self, name: str) -> Any:
        found = getattr(self.function, name)
        return on_device(found) if callable(found) else found


@functools.cache
def __getattr__(name: str) -> Any:
    if name.startswith("__"):
        raise AttributeError(name)
    found = getattr(numpy, name)
    return Function(found) if callable(found) and not isinstance(found, type) else found


def asnumpy(array: Any) -> Any:
    return array.get() if isinstance(array, ndarray) else numpy.asarray(array)


def array_equal(*arguments: Any, **keywords: Any) -> Any:
    """CuPy's answer stays on the device."""
    return to_device(numpy.bool_(on_device(numpy.array_equal)(*arguments, **keywords)))


def empty(shape: Any, dtype: Any = float) -> Any:
    """Never zeros by luck."""
    values = numpy.empty(to_host(shape), dtype)
    values.reshape(-1).view("uint8")[...] = 0xA5
    return to_device(values)


def copy_async(to: int, source: int, size: int, kind: int, stream: int) -> None:
    pointer = c.c_void_p
    check(
        runtime.cudaMemcpyAsync(
            pointer(to), pointer(source), c.c_size_t(size), kind, pointer(stream)
        )
    )


__version__ = "14.2.0"
cuda = types.SimpleNamespace(
    Stream=Stream,
    ExternalStream=ExternalStream,
    alloc=Memory,
    get_current_stream=lambda: current.streams[-1],
    alloc_pinned_memory=Memory,
    runtime=types.SimpleNamespace(
        getDevice=lambda: 0,
        memcpyAsync=copy_async,
        memcpyHostToDevice=1,
        memcpyDeviceToHost=2,
        streamSynchronize=lambda stream: check(runtime.cudaStreamSynchronize(c.c_void_p(stream))),
    ),
)
sys.modules["cupy"] = sys.modules[__name__]
vars(importlib.import_module("lockstep._cupy"))["LIBRARY"] = "lib/liblockstep-emulator.so"
