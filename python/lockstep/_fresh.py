"""Runs a trial in a new interpreter, where each worker imports the caller's file for itself.

So a worker has the threads, pools and CUDA that importing starts, and nothing of the caller's.
"""

import importlib
import importlib.util
import json
import os
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from importlib.machinery import SourceFileLoader
from pathlib import Path
from typing import Any

from lockstep._bridge import Bridge
from lockstep._child import end_with_parent
from lockstep._state import State

_FOUND = 100  # not 0, with which an imported script may exit

is_importing = False
imported: list[Bridge] = []  # the trials that were made meanwhile
_answers: dict[str, bool] = {}


class Imported(BaseException):
    """Ends the import of a script where it would run its trial."""


def state_of(bridge: Bridge) -> State:
    return State(vars(replace(bridge)))


def words_for(
    bridge: Bridge, caller: dict[str, Any], digest: str, arguments: Sequence[str]
) -> list[str] | None:
    """The command line, or None if importing the caller's file gives other kernels."""
    if not caller.get("__file__"):
        return None
    request = {
        "bridge": [bridge.name, bridge.on_gpu, bridge.vague_failures, list(bridge.kernels)],
        "digest": digest,
        "module": getattr(caller.get("__spec__"), "name", "__lockstep_main__"),
        "file": caller["__file__"],
        "argv": sys.argv,
    }
    words = [
        sys.executable,
        *["-O"] * sys.flags.optimize,
        "-c",
        "import json, sys; sys.path[:] = json.loads(sys.argv[1]); "
        "from lockstep._fresh import main; main()",
        json.dumps([str(Path(folder).absolute()) for folder in sys.path]),
        json.dumps(request),
    ]
    key = json.dumps(request)
    if key not in _answers:
        quiet = subprocess.DEVNULL
        probe = subprocess.run(words, stdin=quiet, stdout=quiet, stderr=quiet, check=False)
        _answers[key] = probe.returncode == _FOUND
    return [*words, *arguments] if _answers[key] else None


def _import(name: str, file: str) -> None:
    with suppress(ImportError, ValueError):
        found = importlib.util.find_spec(name)
        if found and found.origin == file:
            importlib.import_module(name)
            return
    spec = importlib.util.spec_from_file_location(name, file, loader=SourceFileLoader(name, file))
    assert spec and spec.loader
    sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(sys.modules[name])


def _find(request: dict[str, Any]) -> Bridge:
    global is_importing
    is_importing = True
    sys.argv = request["argv"]
    with suppress(Imported):
        _import(request["module"], request["file"])
    for bridge in imported:
        if state_of(bridge).digest == request["digest"]:
            return bridge
    raise ImportError(f"{request['file']} no longer gives the same kernels")


def main() -> None:
    end_with_parent()
    request, arguments = json.loads(sys.argv[2]), sys.argv[3:]
    if not arguments:
        try:
            _find(request)
            os._exit(_FOUND)
        finally:  # and not wait for the threads that the import started
            os._exit(1)

    def start() -> None:
        found = _find(request)
        bridge.kernels, bridge.convert = found.kernels, found.convert
        found.start()

    name, on_gpu, vague_failures, names = request["bridge"]
    bridge = Bridge(name, on_gpu, vague_failures, dict.fromkeys(names, start), id, start)
    sys.exit(bridge.run(arguments[0], arguments[1:]))
