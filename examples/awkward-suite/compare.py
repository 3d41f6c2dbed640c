"""compare.py ORIGINAL.json REPLACED.json: lists the tests that pass only on the original library."""

import collections
import json
import pathlib
import sys


def main(original_path, replaced_path):
    original = json.loads(pathlib.Path(original_path).read_text())
    replaced = json.loads(pathlib.Path(replaced_path).read_text())
    passing = sorted(test for test, outcome in original.items() if outcome == "passed")
    broken = [test for test in passing if replaced.get(test) != "passed"]

    for test in broken:
        print(f"{replaced.get(test, 'did not run')}: {test}")
    for name, outcomes in ("original", original), ("replaced", replaced):
        count = collections.Counter(outcomes.values())
        print(f"{name}: {count['passed']} passed, {count['failed']} failed, {count['skipped']} skipped")
    if not passing:
        print("error: no test passes on the original library", file=sys.stderr)
        return 2
    print(f"{len(broken)} of the {len(passing)} tests that pass on the original library no longer pass")
    return 1 if broken else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
