"""A pytest plugin that checks which kernel library Awkward loaded and saves each test's outcome."""

import filecmp
import json
import pathlib

import pytest

outcomes = {}


def pytest_addoption(parser):
    parser.addoption("--kernel-library", required=True, help="the library that Awkward must load")
    parser.addoption("--outcomes", required=True, help="the JSON file to write")


def pytest_configure(config):
    """Runs in every test process, and asks the operating system what that process has mapped."""
    try:
        import awkward_cpp.cpu_kernels  # noqa: F401
    except (OSError, AttributeError) as error:
        raise pytest.UsageError(f"Awkward cannot use the library: {error}") from error

    wanted = config.getoption("kernel_library")
    maps = pathlib.Path("/proc/self/maps").read_text().splitlines()
    loaded = {line.split(maxsplit=5)[5] for line in maps if line.endswith("/libawkward-cpu-kernels.so")}
    if len(loaded) != 1 or not filecmp.cmp(*loaded, wanted, shallow=False):
        raise pytest.UsageError(f"Awkward loaded {sorted(loaded)}, not a copy of {wanted}")


def pytest_runtest_logreport(report):
    """A test reports its set-up, call and teardown; a failure in any of them stands."""
    if (report.when == "call" or not report.passed) and outcomes.get(report.nodeid) != "failed":
        outcomes[report.nodeid] = report.outcome


def pytest_collectreport(report):
    if not report.passed:
        outcomes[report.nodeid] = report.outcome


def pytest_sessionfinish(session):
    if not hasattr(session.config, "workerinput"):
        pathlib.Path(session.config.getoption("outcomes")).write_text(json.dumps(outcomes, indent=0))
