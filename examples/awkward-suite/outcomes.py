"""A pytest plugin that checks which kernel library Awkward loaded, and saves each test's outcome
and the kernels that the tests called."""

import filecmp
import importlib
import json
import pathlib
from typing import Any

import pytest

outcomes: dict[str, str] = {}
symbols: set[str] = set()
called: set[str] = set()


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--kernel-library", required=True, help="the library that Awkward must load")
    parser.addoption("--outcomes", required=True, help="the JSON file to write")


def expect_loaded(wanted: str) -> None:
    """Asks the operating system what this process has mapped."""
    maps = pathlib.Path("/proc/self/maps").read_text().splitlines()
    loaded = sorted(
        {line.split(maxsplit=5)[5] for line in maps if line.endswith("/libawkward-cpu-kernels.so")}
    )
    if len(loaded) != 1 or not filecmp.cmp(loaded[0], wanted, shallow=False):
        raise pytest.UsageError(f"Awkward loaded {loaded}, not a copy of {wanted}")


def note_calls(kernel_class: Any) -> None:
    call = kernel_class.__call__

    def noting(kernel: Any, *arguments: object) -> object:
        called.add(kernel._impl.__name__)
        return call(kernel, *arguments)

    kernel_class.__call__ = noting


def pytest_configure(config: pytest.Config) -> None:
    """Runs in every test process."""
    try:
        kernels = importlib.import_module("awkward_cpp.cpu_kernels")
    except (OSError, AttributeError) as error:
        raise pytest.UsageError(f"Awkward cannot use the library: {error}") from error
    expect_loaded(config.getoption("kernel_library"))
    symbols.update(function.__name__ for function in kernels.kernel.values())
    note_calls(importlib.import_module("awkward._kernels").CTypesKernel)


def pytest_runtest_logreport(report: pytest.TestReport) -> None:
    """A test reports its set-up, call and teardown; a failure in any of them stands."""
    if (report.when == "call" or not report.passed) and outcomes.get(report.nodeid) != "failed":
        outcomes[report.nodeid] = report.outcome


def pytest_collectreport(report: pytest.CollectReport) -> None:
    if not report.passed:
        outcomes[report.nodeid] = report.outcome


def pytest_testnodedown(node: Any) -> None:
    """A test process that crashed has no output, so its calls go uncounted."""
    called.update(getattr(node, "workeroutput", {}).get("called", []))


def pytest_sessionfinish(session: pytest.Session) -> None:
    if hasattr(session.config, "workeroutput"):
        session.config.workeroutput["called"] = sorted(called)
    else:
        run = {"tests": outcomes, "called": sorted(called), "uncalled": sorted(symbols - called)}
        pathlib.Path(session.config.getoption("outcomes")).write_text(json.dumps(run, indent=1))
