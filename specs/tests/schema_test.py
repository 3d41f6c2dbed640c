"""Keeps spec.schema.json in step with the loader, by asking the command what it accepts."""

import copy
import json
import os
import re
import subprocess
import sys
import tempfile
import unittest
from collections.abc import Iterator
from pathlib import Path
from typing import Any

try:
    import jsonschema
    import yaml
except ImportError as missing:
    print(f"skipped: {missing}")
    sys.exit(77)

CHECKOUT = Path(__file__).resolve().parents[2]
SCHEMA = json.loads((CHECKOUT / "specs/spec.schema.json").read_text())
VALIDATOR = jsonschema.Draft7Validator(SCHEMA)
TEST = SCHEMA["definitions"]["test"]

SAMPLE = {
    "name": "sample",
    "types": {"T": ["int8"]},
    "args": {"y": "out int8[2]", "n": "int64"},
    "given": "n = 0",
    "definition": "pass",
    "freedom": {"nan_bits": True},
    "tests": [
        {"inputs": {"n": 0}, "outputs": {"y": [{"repeat": 1, "times": 2}]}},
        {"inputs": {"n": 1}, "error": {"message": "no", "at": 0}},
    ],
}

Route = tuple[str | int, ...]

# Each mapping with fixed keys: where the sample has one, and its part of the schema.
MAPPINGS: list[tuple[Route, Any]] = [
    ((), SCHEMA),
    (("freedom",), SCHEMA["properties"]["freedom"]),
    (("tests", 0), TEST),
    (("tests", 0, "outputs", "y", 0), SCHEMA["definitions"]["run"]),
    (("tests", 1, "error"), TEST["properties"]["error"]),
]


def complaint(spec: object) -> str:
    """What the loader says, or nothing if it accepts the spec."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "a.yml").write_text(json.dumps(spec))
        command = [os.environ["LOCKSTEP"], "generate", "a.yml", "-o", ".", "--emit", "reference"]
        return subprocess.run(
            command, cwd=folder, capture_output=True, text=True, check=False
        ).stderr


def edited(route: Route, key: str, value: object = None) -> Any:
    """The sample with a key set, or with no value, removed."""
    spec: Any = copy.deepcopy(SAMPLE)
    mapping = spec
    for step in route:
        mapping = mapping[step]
    if value is None:
        mapping.pop(key, None)
    else:
        mapping[key] = value
    return spec


def variations() -> Iterator[Any]:
    for route, part in MAPPINGS:
        for key in part["properties"]:
            yield edited(route, key)
            yield edited(route, key, [[{"wrong": "shape"}]])
    for name in [*SCHEMA["definitions"]["type"]["enum"], "float16", "int"]:
        yield edited(("types",), "T", [name])
    for name in ["a" * 200, "a" * 201, "2d", "a-b"]:
        yield edited((), "name", name)
    for declaration in ["in int8", "out int8", "int8[2]", "output int8[2]", "in int8[2"]:
        yield edited(("args",), "n", declaration)
    yield edited((), "format", 1)
    yield edited((), "format", 2)
    yield edited((), "specializations", {"a": {}})
    yield edited(("tests", 0), "error", {"message": "both"})


class Schema(unittest.TestCase):
    def test_is_a_schema(self) -> None:
        VALIDATOR.check_schema(SCHEMA)

    def test_has_the_loaders_keys(self) -> None:
        for route, part in MAPPINGS:
            unknown = edited(route, "zzzzzz", 1)
            listed = complaint(unknown).partition("the keys here are")[2].splitlines()[0]
            self.assertCountEqual(re.findall(r"`(\w+)`", listed), part["properties"])
            self.assertFalse(VALIDATOR.is_valid(unknown))

    def test_has_every_type(self) -> None:
        header = (CHECKOUT / "specs/abi/lockstep/values.h").read_text()
        rows = re.findall(r"ROW\(LS_\w+, +(\w+), +(\w+),", header)
        types = {name for row in rows for name in row} - {"float"} | {"size_t"}
        self.assertCountEqual(types, SCHEMA["definitions"]["type"]["enum"])

    def test_gives_the_loaders_verdict(self) -> None:
        self.assertEqual(complaint(SAMPLE), "")
        for spec in variations():
            with self.subTest(spec=spec):
                self.assertEqual(VALIDATOR.is_valid(spec), not complaint(spec))

    def test_admits_every_spec_in_the_checkout(self) -> None:
        patterns = ["specs/kernels/*/*.yml", "specs/earlier/*.yml", "examples/*/*.yml"]
        specs = {
            path: yaml.safe_load(path.read_text())
            for pattern in patterns
            for path in CHECKOUT.glob(pattern)
            if "known" not in path.name
        }
        self.assertGreater(len(specs), 100)
        for path, spec in specs.items():
            with self.subTest(path=path):
                VALIDATOR.validate(spec)


if __name__ == "__main__":
    unittest.main()
