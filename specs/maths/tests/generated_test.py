"""Generated code: tree_sum against the Python in the docs, and which maths a file holds."""

import json
import os
import random
import re
import struct
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

CHECKOUT = Path(__file__).resolve().parents[3]


class Single(float):
    """A float32. Rounding a sum through a float64 changes nothing."""

    def __add__(self, other: float) -> "Single":
        return Single(struct.unpack("f", struct.pack("f", float(self) + float(other)))[0])


class Generated(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory(prefix="lockstep test ")
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def succeed(self, *words: str) -> str:
        done = subprocess.run(words, cwd=self.folder, capture_output=True, text=True, check=False)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        return done.stdout

    def lockstep(self, command: str, result: str, tests: list[Any], *options: str) -> str:
        spec = {
            "name": "mine",
            "types": {"T": ["float32", "float64"]},
            "symbol": "mine_{T}",
            "args": {"y": "out T[1]", "x": "in T[n]", "n": "int64"},
            "given": "n = draw_length()\nx = draw_values(T, n)",
            "definition": f"y[0] = {result}",
            "tests": tests,
        }
        (self.folder / "mine.yml").write_text(json.dumps(spec))
        return self.succeed(os.environ["LOCKSTEP"], command, "mine.yml", *options)

    def test_tree_sum_is_the_tree_in_the_docs(self) -> None:
        names: dict[str, Any] = {}
        page = (CHECKOUT / "docs/floats.md").read_text()
        exec(re.findall(r"```python\n(.*?)```", page, re.DOTALL)[0], names)
        draw = random.Random(1)
        tests = []
        for name, kind in (("float32", Single), ("float64", float)):
            for n in (*range(36), 63, 64, 65, 129, 255, 257, 1000, 2049, 4500):
                x = [kind(draw.uniform(-1, 1)) + 0.0 for _ in range(n)]
                inputs = {"x": [value.hex() for value in x], "n": n}
                outputs = {"y": [names["tree_sum"](x).hex()]}
                tests.append({"types": {"T": name}, "inputs": inputs, "outputs": outputs})
        only = ("--only", "reference", "--only", "model", "--cases", "50", "--max-size", "100")
        self.assertIn("4 passed", self.lockstep("check", "tree_sum(x)", tests, *only))

    def test_a_file_holds_only_the_maths_that_it_uses(self) -> None:
        self.lockstep("generate", "sum(x)", [], "-o", "plain")
        self.lockstep("generate", "sum(T(exp(sqrt(float32(v)))) for v in x)", [], "-o", "some")
        for name in ("mine_reference.c", "mine.cu"):
            self.assertNotRegex((self.folder / "plain" / name).read_text(), r"LS_\(|float16")
            text = (self.folder / "some" / name).read_text()
            self.assertEqual(text.count("Real LS_(exp)("), 1)
            self.assertNotRegex(text, r"LS_\((log|sin|expm1|exp_from_cube)\)|float16")
        strict = ("-std=c11", "-Wall", "-Wextra", "-Werror", "-ffp-contract=off")
        without_libm = ("-shared", "-fPIC", "-Wl,--no-undefined")
        self.succeed("cc", *strict, *without_libm, "some/mine_reference.c")


if __name__ == "__main__":
    unittest.main()
