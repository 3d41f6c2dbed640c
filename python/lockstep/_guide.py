"""Tells a campaign which lines of Python a call ran, and which numbers are written there."""

import ctypes
import struct
import sys
from collections.abc import Callable, Iterable, Sequence
from types import CodeType, FrameType
from typing import Any

# Of one call. Tracing is slow, and must not make a long loop look like a hang.
MOST_LINES = 1000
# Their branches say little about a kernel.
UNFOLLOWED = {*sys.stdlib_module_names, "lockstep", "numpy"} - {"__main__"}


class Guide:
    def __init__(self, library: ctypes.CDLL) -> None:
        self._note_edge = library.lockstep_note_edge
        self._note_constant = library.lockstep_note_constant
        for note in (self._note_edge, self._note_constant):
            note.argtypes = (ctypes.c_uint64,)
            note.restype = None
        self._is_followed: dict[CodeType, bool] = {}
        self._lines_left = 0
        self._last_place = 0

    def follow(self, function: Callable[..., object], arguments: Sequence[object]) -> None:
        self._lines_left = MOST_LINES
        self._last_place = 0
        other_tracer = sys.gettrace()
        sys.settrace(self._enter)
        try:
            function(*arguments)
        finally:
            sys.settrace(other_tracer)

    def _enter(self, frame: FrameType, _event: str, _argument: object) -> Any:
        code = frame.f_code
        if code not in self._is_followed:
            package = str(frame.f_globals.get("__name__")).partition(".")[0]
            self._is_followed[code] = package not in UNFOLLOWED
            if self._is_followed[code]:
                self._note_numbers(code.co_consts)
                self._note_numbers(frame.f_globals.get(name) for name in code.co_names)
        return self._step if self._is_followed[code] else None

    def _step(self, frame: FrameType, _event: str, _argument: object) -> Any:
        place = id(frame.f_code) * 4099 + frame.f_lasti
        self._note_edge(place ^ self._last_place << 1)
        self._last_place = place
        self._lines_left -= 1
        if self._lines_left <= 0:
            sys.settrace(None)
        return self._step

    def _note_numbers(self, values: Iterable[object]) -> None:
        for value in values:
            if isinstance(value, tuple | frozenset):
                self._note_numbers(value)
            elif isinstance(value, int):
                self._note_constant(value)
            elif isinstance(value, float):
                self._note_constant(struct.unpack("Q", ctypes.c_double(value))[0])
                self._note_constant(struct.unpack("I", ctypes.c_float(value))[0])
