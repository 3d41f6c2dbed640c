"""The command that starts a trial again, to replay a finding.

A script that hands its own command line to its trial is that command. Any other program, or test,
is run again by `python -m lockstep`, until it comes to the same trial, which then takes the new
arguments in place of its own.
"""

import argparse
import importlib.util
import json
import os
import shlex
import signal
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from lockstep._child import Sink

VARIABLE = "LOCKSTEP_RERUN"
FIRST_FOLDER = Path.cwd()
_runs: Counter[str] = Counter()  # of each test


def current_test() -> str:
    return os.environ.get("PYTEST_CURRENT_TEST", "").rpartition(" (")[0]


def count_run() -> int:
    _runs[current_test()] += 1
    return _runs[current_test()]


def _test_by_path(test: str) -> str:
    """pytest names the file from its root folder, which only it knows."""
    file, _, name = test.partition("::")
    ending = "/" + file.rpartition("../")[2]
    paths = (vars(x).get("__file__") for x in list(sys.modules.values()) if hasattr(x, "__dict__"))
    return f"{next((path for path in paths if str(path).endswith(ending)), file)}::{name}"


def command(run: int, takes_own_arguments: bool) -> str:
    path = os.environ.get("PYTHONPATH")
    words = [*(["env", f"PYTHONPATH={path}"] if path else []), sys.executable]
    program = sys.orig_argv[1:]
    own_count = len(program) - len(sys.argv[1:])
    moved = ["--in", str(Path.cwd())] if Path.cwd() != FIRST_FOLDER else []
    if current_test():
        source = _test_by_path(current_test())
    elif not hasattr(sys.modules["__main__"], "__file__") and sys.argv[0] != "-c":
        return "trial.run"  # a notebook or a prompt, which no command starts again
    elif takes_own_arguments and program[own_count:] == sys.argv[1:] and not moved:
        return shlex.join(words + program[:own_count])
    else:
        source = shlex.join(program)
    flags = moved + (["--run", str(run)] if run > 1 else []) + ["--"] * source.startswith("-")
    return shlex.join([*words, "-m", "lockstep", *flags, source])


def take_over(run: int, launch: Callable[[list[str], Sink], int]) -> None:
    """Does not return if this is the run that `python -m lockstep` is waiting for."""
    request = json.loads(os.environ.get(VARIABLE, "null"))
    if not request or request["run"] != run or request["parent"] != os.getppid():
        return
    del os.environ[VARIABLE]
    os.chdir(request["folder"])

    def show(text: str) -> None:
        with suppress(BrokenPipeError):  # as into `head`
            os.write(request["output"], text.encode())

    code = launch(request["arguments"], show)
    os.write(request["result"], bytes([code]))
    if current_test():
        sys.modules["pytest"].exit("lockstep has run", returncode=code)
    sys.exit(code)


def _words_of(source: str, scratch: str) -> list[str]:
    file, separator, _ = source.partition("::")
    if not separator or not Path(file).is_file():
        return shlex.split(source)
    # pytest keeps only its last few temporary folders, and the finding may lie in one.
    words = ["-m", "pytest", "--basetemp", f"{scratch}/pytest", source]
    return words + (["-p", "xdist", "-n0"] if importlib.util.find_spec("xdist") else [])


def main() -> int:
    parser = argparse.ArgumentParser(
        "python -m lockstep",
        description="Runs a program or a test as far as its trial, and gives that other arguments.",
    )
    parser.add_argument("--in", dest="folder", default=".", help="the trial's working folder")
    parser.add_argument("--run", type=int, default=1, help="which of its runs (default: 1)")
    parser.add_argument("source", help="a test, as FILE::NAME, or Python's arguments as one word")
    parser.add_argument("arguments", nargs=argparse.REMAINDER, help="such as: replay FILE")
    given = parser.parse_args()
    with (
        tempfile.TemporaryFile() as log,
        tempfile.TemporaryFile() as result,
        tempfile.TemporaryDirectory() as scratch,
    ):
        request = {
            "run": given.run,
            "parent": os.getpid(),
            "folder": str(Path(given.folder).absolute()),
            "arguments": given.arguments,
            "output": os.dup(1),
            "result": result.fileno(),
        }
        program = subprocess.Popen(
            [sys.executable, *_words_of(given.source, scratch)],
            env={**os.environ, VARIABLE: json.dumps(request)},
            stdout=log,
            stderr=log,
            pass_fds=(request["output"], request["result"]),
        )
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # the program gets it too
        signal.signal(signal.SIGTERM, lambda *_: program.terminate())
        program.wait()
        if code := os.pread(result.fileno(), 1, 0):
            return code[0]
        log.seek(0)
        sys.stderr.write(log.read().decode(errors="replace"))
    print(f"lockstep: {given.source} ended before its trial had run", file=sys.stderr)
    return 2
