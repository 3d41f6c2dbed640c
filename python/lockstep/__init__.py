"""Puts kernels that are written in Python (NumPy, CuPy, Numba, cuda.compute) on trial.

    trial = lockstep.Trial("mine", convert=numpy.asarray)

    @trial.kernel("increment")
    def increment(result, values, length):
        result[:] = values + 1

    sys.exit(trial.run())

The script then takes `check` and `replay` as the lockstep command does.
"""

import ctypes
import os
import signal
import struct
import sys
import threading
import traceback
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from lockstep import _abi

__all__ = ["DeviceArray", "Failure", "HostArray", "Trial"]

_Kernel = TypeVar("_Kernel", bound=Callable[..., object])

# Each type's name in the array interfaces, and in ctypes.
_TYPES: dict[str, tuple[str, Any]] = {
    "bool": ("|b1", ctypes.c_bool),
    "float16": ("=f2", ctypes.c_uint16),
    "bfloat16": ("=u2", ctypes.c_uint16),  # the interfaces have no name for it
    "float32": ("=f4", ctypes.c_float),
    "float64": ("=f8", ctypes.c_double),
    **{
        f"{name}{8 * size}": (f"={name[0]}{size}", getattr(ctypes, f"c_{name}{8 * size}"))
        for name in ("int", "uint")
        for size in (1, 2, 4, 8)
    },
}


class Failure(Exception):
    """Raise this where the spec says `fail`. Any other exception is a finding."""

    def __init__(self, message: str, at: int = _abi.NONE, attempt: int = _abi.NONE) -> None:
        super().__init__(message)
        self.at = int(at)
        self.attempt = int(attempt)


@dataclass(frozen=True)
class _Array:
    address: int
    length: int
    type: str

    def __len__(self) -> int:
        return self.length

    def _interface(self, address: int) -> dict[str, object]:
        return {
            "version": 3,
            "shape": (self.length,),
            "typestr": _TYPES[self.type][0].replace("=", "<" if sys.byteorder == "little" else ">"),
            "data": (address, False),
        }


class HostArray(_Array):
    """The harness's own memory, which `numpy.asarray` views. It lasts for one call."""

    @property
    def __array_interface__(self) -> dict[str, object]:
        return self._interface(self.address)


class DeviceArray(_Array):
    """The same on the GPU, for `cupy.asarray` or `numba.cuda.as_cuda_array`."""

    @property
    def __cuda_array_interface__(self) -> dict[str, object]:
        return self._interface(self.address if self.length else 0)


class Trial:
    """An implementation of some kernels.

    A kernel takes the spec's arguments in order: a scalar as a number, an array as `convert` makes
    it from a HostArray or a DeviceArray, and a table as a list of those. `start` runs once in each
    worker process, and is the place to import or compile whatever starts CUDA. With
    `vague_failures`, only whether a call fails is compared.
    """

    def __init__(
        self,
        name: str,
        *,
        on_gpu: bool = False,
        convert: Callable[[Any], object] = lambda array: array,
        start: Callable[[], object] = lambda: None,
        vague_failures: bool = False,
    ) -> None:
        self._name = name
        self._on_gpu = on_gpu
        self._convert = convert
        self._start = start
        self._vague_failures = vague_failures
        self._kernels: dict[str, Callable[..., object]] = {}
        self._message = b""  # the harness reads it after the callback returns

    def kernel(self, name: str) -> Callable[[_Kernel], _Kernel]:
        """Registers a function under the name of a kernel, or of one of its symbols."""

        def register(function: _Kernel) -> _Kernel:
            self._kernels[name] = function
            return function

        return register

    def run(self, arguments: Sequence[str] | None = None) -> int:
        """Runs `check ...` or `replay ...`, by default this script's own, and gives the exit code.

        It forks, so call it before starting CUDA or a thread.
        """
        if threading.active_count() > 1:
            raise RuntimeError("a trial forks, so it cannot run beside other threads")
        script = sys.argv[0] if os.sep in sys.argv[0] else f"./{sys.argv[0]}"
        words = [script, *(sys.argv[1:] if arguments is None else arguments)]
        implementation = _abi.Implementation(
            _abi.VERSION,
            self._name.encode(),
            _abi.Callback(lambda _, call, error: self._guard(error, self._call, call.contents)),
            _abi.Start(lambda _, error: self._guard(error, self._start)),
            names=_strings(list(self._kernels)),
            on_gpu=self._on_gpu,
            vague_failures=self._vague_failures,
        )
        library = _abi.load()
        _flush()
        # Python's own handler would act on Ctrl-C only after the whole check.
        handler = signal.signal(signal.SIGINT, signal.SIG_DFL)
        try:
            return int(
                library.lockstep_run(ctypes.byref(implementation), len(words), _strings(words))
            )
        finally:
            signal.signal(signal.SIGINT, handler)

    def _value(self, argument: _abi.Argument) -> object:
        name = argument.type.decode()
        if argument.rank == 0:
            value = _TYPES[name][1].from_address(argument.data).value
            if name == "float16":
                return struct.unpack("e", struct.pack("H", value))[0]
            if name == "bfloat16":
                return struct.unpack("f", struct.pack("I", value << 16))[0]
            return value
        kind = DeviceArray if self._on_gpu else HostArray
        if argument.rank == 1:
            return self._convert(kind(argument.data, argument.length, name))
        rows = (argument.rows[i] for i in range(argument.length))
        return [self._convert(kind(row.data, row.length, name)) for row in rows]

    def _call(self, call: _abi.Call) -> None:
        function = self._kernels.get(call.symbol.decode()) or self._kernels.get(
            call.kernel.decode()
        )
        if function is None:
            raise LookupError(f"no function is registered for {call.kernel.decode()}")
        try:
            function(*(self._value(call.arguments[i]) for i in range(call.argument_count)))
        finally:
            if self._on_gpu:  # libraries choose their own streams; the harness reports any fault
                ctypes.CDLL("libcuda.so.1").cuCtxSynchronize()

    def _guard(self, error: Any, step: Callable[..., object], *arguments: object) -> None:
        """Left to itself, ctypes would print an exception and let the call succeed."""
        try:
            step(*arguments)
        except Failure as failure:
            self._message = str(failure).encode(errors="replace")
            error[0] = _abi.Error(self._message, None, failure.at, failure.attempt)
        except BaseException as exception:
            self._message = f"raised {exception!r}".encode(errors="replace")
            error[0] = _abi.Error(self._message, _abi.COULD_NOT_RUN)
            traceback.print_exc(limit=-3)
        _flush()


def _strings(texts: Sequence[str]) -> Any:
    return (ctypes.c_char_p * (len(texts) + 1))(*map(os.fsencode, texts), None)


def _flush() -> None:
    sys.stdout.flush()
    sys.stderr.flush()
