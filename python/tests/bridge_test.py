"""The bridge, through a script that implements one kernel rightly or in a chosen wrong way."""

import importlib.util
import os
import shlex
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent


class Bridge(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = tempfile.TemporaryDirectory(prefix="lockstep test ")
        self.addCleanup(self.folder.cleanup)

    def run_words(self, fault: str, words: list[str], exit_code: int) -> str:
        done = subprocess.run(
            words,
            cwd=self.folder.name,
            env={**os.environ, "FAULT": fault, "PYTHONPATH": str(HERE.parent)},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            check=False,
        )
        self.assertEqual(done.returncode, exit_code, done.stdout)
        return done.stdout

    def check(self, fault: str, exit_code: int) -> str:
        words = [str(HERE / "pick.py"), "check", str(HERE / "pick.yml"), "--only", "against"]
        return self.run_words(fault, [*words, "--cases", "200", "--max-size", "300"], exit_code)

    def test_every_type_and_tables_and_failures_arrive(self) -> None:
        self.assertIn("13 passed, 0 failed", self.check("", 0))

    def test_a_finding_replays_through_the_script(self) -> None:
        output = self.check("ignores-fill", 1)
        self.assertIn("0 passed, 13 failed", output)
        command = next(line for line in output.splitlines() if "pick.py replay" in line)
        words = shlex.split(command.strip().removeprefix("replay:"))
        self.run_words("ignores-fill", words, 1)
        self.run_words("", words, 0)

    def test_an_exception_is_no_failure_of_the_specs(self) -> None:
        self.assertIn("raised IndexError", self.check("raises", 1))

    def test_only_vague_failures_may_lack_a_position(self) -> None:
        self.check("no-position", 1)
        self.assertIn("only whether a call fails is compared", self.check("no-position vague", 0))
        self.check("raises vague", 1)
        self.check("accepts vague", 1)

    def test_memory_that_the_program_holds_is_no_fault(self) -> None:
        self.assertIn("13 passed, 0 failed", self.check("holds-data", 0))

    def test_a_start_that_fails_is_bad_input(self) -> None:
        self.assertIn("cannot start pick: raised ImportError", self.check("cannot-start", 2))


if __name__ == "__main__":
    if importlib.util.find_spec("numpy") is None:
        print("skipped: numpy is not installed")
        sys.exit(77)
    unittest.main()
