"""Runs a trial in a child process, which has none of the caller's other threads."""

import ctypes
import faulthandler
import os
import signal
import subprocess
import sys
import traceback
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from lockstep._bridge import flush

Sink = Callable[[str], object] | None  # takes what the child prints; None leaves it on our streams
PR_SET_PDEATHSIG = 1


def end_with_parent() -> None:
    ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, ctypes.c_ulong(signal.SIGTERM))


@contextmanager
def _pipe(sink: Sink) -> Iterator[tuple[int | None, Callable[[], None]]]:
    """The end for the child to write to, and a function that reads until the child is done."""
    if sink is None:
        yield None, lambda: None
        return
    reading, writing = os.pipe()
    with os.fdopen(reading, errors="replace") as lines, os.fdopen(writing, "w") as own_end:

        def relay() -> None:
            own_end.close()
            for line in lines:
                sink(line)

        yield writing, relay


def _finish(child: int, relay: Callable[[], None], wait: Callable[[], int]) -> int:
    try:
        relay()
        code = wait()
    except BaseException as interruption:  # Ctrl-C, or a test's time limit
        os.kill(child, signal.SIGTERM)
        relay()
        code = wait()
        # Ctrl-C is a proper end for a campaign, which then has a summary and an exit code.
        if code < 0 or not isinstance(interruption, KeyboardInterrupt):
            raise
    return code if code >= 0 else 128 - code


def spawn(words: list[str], sink: Sink) -> int:
    flush()
    with _pipe(sink) as (output, relay):
        child = subprocess.Popen(words, stdout=output, stderr=output)
        return _finish(child.pid, relay, child.wait)


def fork(work: Callable[[], int], sink: Sink) -> int:
    """Through Python, which renews the locks of the interpreter, of imports and of logging."""
    flush()
    with _pipe(sink) as (output, relay):
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", DeprecationWarning)  # of fork beside threads
            child = os.fork()
        if child == 0:
            _work_and_exit(work, output)
        return _finish(child, relay, lambda: os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))


def _work_and_exit(work: Callable[[], int], output: int | None) -> None:
    code = 2
    # Another thread may have been writing to these, so they must be neither used nor freed.
    _held = (sys.stdout, sys.stderr)
    try:
        end_with_parent()
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        if output is not None:
            os.dup2(output, 1)
            os.dup2(output, 2)
        sys.stdout = os.fdopen(1, "w", errors="backslashreplace", closefd=False)
        sys.stderr = os.fdopen(2, "w", 1, errors="backslashreplace", closefd=False)
        # pytest turns this on, and it would describe each crash of a kernel in pytest's own output.
        faulthandler.disable()
        code = work()
    except BaseException:
        traceback.print_exc()
    finally:
        os._exit(code)
