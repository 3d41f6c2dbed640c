"""compare.py ORIGINAL.json REPLACED.json: lists tests that pass only on the original library."""

import collections
import json
import pathlib
import sys
from typing import TypedDict


class Run(TypedDict):
    """What outcomes.py saves."""

    tests: dict[str, str]
    called: list[str]
    uncalled: list[str]


def summary(run: Run) -> str:
    count = collections.Counter(run["tests"].values())
    called = len(run["called"])
    return (
        f"{count['passed']} passed, {count['failed']} failed, {count['skipped']} skipped; "
        f"{called} of {called + len(run['uncalled'])} symbols called"
    )


def main(original_path: str, replaced_path: str) -> int:
    original: Run = json.loads(pathlib.Path(original_path).read_text())
    replaced: Run = json.loads(pathlib.Path(replaced_path).read_text())
    passing = sorted(test for test, outcome in original["tests"].items() if outcome == "passed")
    broken = [test for test in passing if replaced["tests"].get(test) != "passed"]

    for test in broken:
        print(f"{replaced['tests'].get(test, 'did not run')}: {test}")
    print(f"original: {summary(original)}\nreplaced: {summary(replaced)}")
    if not passing:
        print("error: no test passes on the original library", file=sys.stderr)
        return 2
    print(f"{len(broken)} of the {len(passing)} tests that passed no longer pass")
    return 1 if broken else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
