"""What the module's tests share: a scratch folder with a space in its name to run in."""

import importlib.util
import os
import shutil
import subprocess
import sys
import tempfile
import textwrap
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
SMALL = ["--cases", "200", "--max-size", "60"]


class Case(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory(prefix="lockstep test ")
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        self.environment = {
            **os.environ,
            "FAULT": "",
            "PYTHONPATH": str(HERE.parent),
            "OPENBLAS_NUM_THREADS": "1",
        }
        shutil.copy(HERE / "twice.yml", self.folder)

    def write(self, name: str, *texts: str) -> None:
        (self.folder / name).parent.mkdir(exist_ok=True)
        (self.folder / name).write_text("".join(map(textwrap.dedent, texts)))

    def expect(self, exit_code: int, *words: str | Path, **variables: str) -> str:
        done = subprocess.run(
            words,
            cwd=self.folder,
            env={**self.environment, **variables},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=300,
            check=False,
        )
        self.assertEqual(done.returncode, exit_code, done.stdout)
        return done.stdout

    def python(self, exit_code: int, *words: str | Path, **variables: str) -> str:
        return self.expect(exit_code, sys.executable, *words, **variables)

    def replay(self, exit_code: int, output: str, **variables: str) -> str:
        """Runs the first replay command in `output` as it stands, with no PYTHONPATH of ours."""
        command = output.partition("  replay: ")[2].partition("\n")[0]
        self.assertTrue(command, output)
        return self.expect(exit_code, "sh", "-c", command, PYTHONPATH="", **variables)


def skip(reason: str) -> None:
    print(f"skipped: {reason}")
    sys.exit(77)


def main(*packages: str) -> None:
    for package in packages:
        if importlib.util.find_spec(package) is None:
            skip(f"{package} is not installed")
    unittest.main()
