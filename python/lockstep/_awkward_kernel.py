"""One of our kernels, called as Awkward calls its own."""

import ctypes as c
import functools
from collections.abc import Callable
from typing import Any

import cupy
from awkward._backends.cupy import CupyBackend
from awkward._connect.cuda import _listoffset_boundary as boundary
from awkward._errors import ErrorContext
from awkward._nplikes.array_like import maybe_materialize
from awkward_cpp import cpu_kernels

from lockstep import _cupy

Key = tuple[Any, ...]  # a kernel's name, and the type of each of its arrays
Notice = Callable[[str], None]

REGULAR_SIZE = "awkward_ListOffsetArray_toRegularArray"
NEVER_VIRTUAL = {cupy.ndarray, int, bool}


class Kernel:
    """Returns None, or its error as a CPU kernel does, so the layouts raise what they do there."""

    def __init__(self, key: Key, notice: Notice) -> None:
        self.key = key
        self.notice = notice
        on_cpu = cpu_kernels.kernel[key]
        self.is_array = [issubclass(type_, c._Pointer) for type_ in on_cpu.argtypes]
        self.function = getattr(_cupy.library(), f"lockstep_cuda_{on_cpu.__name__}", None)
        if self.function is not None:
            self.function.restype = on_cpu.restype
            self.function.argtypes = [c.c_void_p] + [
                c.c_void_p if is_array else type_
                for is_array, type_ in zip(self.is_array, on_cpu.argtypes, strict=True)
            ]

    @functools.cached_property
    def theirs(self) -> Any:
        return CupyBackend._new_kernel(CupyBackend.instance(), self.key)

    def leave_to_awkward(self, why: str, arguments: tuple[Any, ...]) -> Any:
        self.notice(f"{self.key[0]} keeps Awkward's own code: {why}")
        return self.theirs(*arguments)

    def __call__(self, *arguments: Any) -> Any:
        if self.function is None:
            return self.leave_to_awkward("this build of Lockstep lacks it", arguments)
        if self.key[0] == REGULAR_SIZE and boundary._regular_boundary.get() is not None:
            # Their regular_shape, begun before the switch, expects more than the kernel's output.
            return self.theirs(*arguments)
        plain: list[object] = []
        for value, is_array in zip(arguments, self.is_array, strict=True):
            if type(value) not in NEVER_VIRTUAL:
                (value,) = maybe_materialize(value)
            if not is_array:
                plain.append(value.item() if hasattr(value, "item") else value)
            elif isinstance(value, cupy.ndarray) and value.flags.c_contiguous:
                # An empty slice may point past its allocation.
                plain.append(value.data.ptr if value.size else None)
            else:
                return self.leave_to_awkward("an array is no contiguous CuPy array", arguments)
        error = _cupy.call(self.function, plain)
        if error is not None:
            ErrorContext.cuda_primary()  # so that the exception's note reads nothing on the device
        return error
