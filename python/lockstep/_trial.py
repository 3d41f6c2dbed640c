"""A set of kernels, and the ways to run it."""

import os
import sys
import threading
from collections.abc import Callable, Sequence
from pathlib import Path
from types import FrameType
from typing import Any, TypeVar

from lockstep import _child, _fresh, _rerun
from lockstep._bridge import Bridge
from lockstep._command import is_spec_path, specializations

_Kernel = TypeVar("_Kernel", bound=Callable[..., object])
_Word = str | os.PathLike[str]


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
        self._bridge = Bridge(name, on_gpu, vague_failures, {}, convert, start)
        if _fresh.is_importing:
            _fresh.imported.append(self._bridge)

    def kernel(self, name: str) -> Callable[[_Kernel], _Kernel]:
        """Registers a function under the name of a kernel, or of one of its symbols."""

        def register(function: _Kernel) -> _Kernel:
            self._bridge.kernels[name] = function
            return function

        return register

    def run(self, arguments: Sequence[_Word] | None = None) -> int:
        """Runs a command, such as `check ...`, and gives its exit code.

        The arguments are by default this script's own. Under pytest, or beside other threads, each
        worker may import the calling file again.
        """
        if _fresh.is_importing:
            raise _fresh.Imported
        caller = sys._getframe(1)
        words = sys.argv[1:] if arguments is None else [os.fspath(word) for word in arguments]
        sink = None if sys.stdout is sys.__stdout__ else sys.stdout.write
        return self._run(words, sink, caller.f_globals, _is_safe_to_import(caller))

    def tests(self, *names: _Word, options: Sequence[_Word] = ()) -> Callable[[str, str], None]:
        """A test of each specialization, for pytest: `test_mine = trial.tests("kernel.yml")`.

        The names are those of `check`, by default the kernels that are registered, and so are the
        options. A spec file may lie beside the calling file.
        """
        if _fresh.is_importing:
            return lambda name, symbol: None
        import pytest

        caller = sys._getframe(1).f_globals
        flags = [os.fspath(option) for option in options]
        suite = flags[flags.index("--suite") + 1] if "--suite" in flags[:-1] else None
        if not any(flag.startswith("--findings") for flag in flags):
            flags += ["--findings", str(Path.cwd() / "lockstep-findings")]
        found: dict[str, str] = {}
        for name in names or self._bridge.kernels:
            located = _locate(os.fspath(name), Path(caller["__file__"]).parent)
            found |= {each["symbol"]: located for each in specializations([located], suite)}
        if not found:
            raise ValueError("register the kernels before asking for their tests")

        @pytest.mark.parametrize(
            ("name", "symbol"), [pytest.param(found[x], x, id=x) for x in found]
        )
        def test(name: str, symbol: str) -> None:
            printed: list[str] = []
            words = ["check", name, "--symbol", symbol, "--only", "against", *flags]
            if self._run(words, printed.append, caller, True) != 0:
                # pytest's summary shows the first line.
                gist = [line.lstrip() + "\n" for line in printed if " versus " in line]
                pytest.fail("".join(gist[:1] + printed), pytrace=False)
            print(*printed, sep="", end="")

        return test

    def _run(
        self, words: list[str], sink: _child.Sink, caller: dict[str, Any], may_import: bool
    ) -> int:
        bridge = self._bridge
        run = _rerun.count_run()
        command = _rerun.command(run, words == sys.argv[1:])

        def launch(words: list[str], sink: _child.Sink) -> int:
            is_crowded = threading.active_count() > 1 or _rerun.current_test()
            if is_crowded:
                state = _fresh.state_of(bridge)
                fresh = (may_import or state.needs_threads) and _fresh.words_for(
                    bridge, caller, state.digest, [command, *words]
                )
                if fresh:
                    return _child.spawn(fresh, sink)
            if is_crowded or sink or threading.current_thread() is not threading.main_thread():
                return _child.fork(lambda: bridge.run(command, words), sink)
            return bridge.run(command, words)

        _rerun.take_over(run, launch)
        return launch(words, sink)


def _is_safe_to_import(caller: FrameType) -> bool:
    """A script that never looks at `__name__` would do all its work again, in each worker."""
    if caller.f_globals.get("__name__") != "__main__":
        return True
    while caller.f_back and caller.f_back.f_globals is caller.f_globals:
        caller = caller.f_back
    return "__name__" in caller.f_code.co_names


def _locate(name: str, beside: Path) -> str:
    if not is_spec_path(name):
        return name
    return str((beside / name if (beside / name).exists() else Path(name)).absolute())
