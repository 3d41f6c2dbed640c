"""Python functions as the callbacks of lockstep_run."""

import ctypes
import os
import signal
import struct
import sys
import traceback
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from lockstep import _abi
from lockstep._arrays import TYPES, DeviceArray, HostArray
from lockstep._guide import Guide


class Failure(Exception):
    """Raise this where the spec says `fail`. Any other exception is a finding."""

    def __init__(self, message: str, at: int = _abi.NONE, attempt: int = _abi.NONE) -> None:
        super().__init__(message)
        self.at = int(at)
        self.attempt = int(attempt)


@dataclass(eq=False)
class Bridge:
    name: str
    on_gpu: bool
    vague_failures: bool
    kernels: dict[str, Callable[..., object]]
    convert: Callable[[Any], object]
    start: Callable[[], object]
    _message = b""  # the harness reads it after the callback returns

    def run(self, command: str, arguments: Sequence[str]) -> int:
        """Forks its workers from this process, which must have no other thread."""
        library = _abi.load()
        guide = Guide(library) if "fuzz" in arguments[:1] else None
        implementation = _abi.Implementation(
            _abi.VERSION,
            self.name.encode(),
            _abi.Callback(lambda _, call, error: self._guard(error, self._call, call[0], guide)),
            _abi.Start(lambda _, error: self._guard(error, self.start)),
            names=_strings(list(self.kernels)),
            on_gpu=self.on_gpu,
            vague_failures=self.vague_failures,
        )
        words = ["lockstep", *arguments]
        flush()
        # Python's own handler would act on Ctrl-C only after the whole check.
        handler = signal.signal(signal.SIGINT, signal.SIG_DFL)
        try:
            return int(
                library.lockstep_run_as(
                    os.fsencode(command), ctypes.byref(implementation), len(words), _strings(words)
                )
            )
        finally:
            signal.signal(signal.SIGINT, handler)

    def _value(self, argument: _abi.Argument) -> object:
        name = argument.type.decode()
        if argument.rank == 0:
            value = TYPES[name][1].from_address(argument.data).value
            if name == "float16":
                return struct.unpack("e", struct.pack("H", value))[0]
            if name == "bfloat16":
                return struct.unpack("f", struct.pack("I", value << 16))[0]
            return value
        kind = DeviceArray if self.on_gpu else HostArray
        if argument.rank == 1:
            return self.convert(kind(argument.data, argument.length, name))
        rows = (argument.rows[i] for i in range(argument.length))
        return [self.convert(kind(row.data, row.length, name)) for row in rows]

    def _call(self, call: _abi.Call, guide: Guide | None) -> None:
        function = self.kernels.get(call.symbol.decode()) or self.kernels.get(call.kernel.decode())
        if function is None:
            raise LookupError(f"no function is registered for {call.kernel.decode()}")
        try:
            arguments = [self._value(call.arguments[i]) for i in range(call.argument_count)]
            if guide:
                guide.follow(function, arguments)
            else:
                function(*arguments)
        finally:
            if self.on_gpu:  # libraries choose their own streams; the harness reports any fault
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
        flush()


def _strings(texts: Sequence[str]) -> Any:
    return (ctypes.c_char_p * (len(texts) + 1))(*map(os.fsencode, texts), None)


def flush() -> None:
    sys.stdout.flush()
    sys.stderr.flush()
