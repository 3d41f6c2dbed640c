"""Campaigns on a Python kernel."""

import json
import sys

from fixture import SMALL, Case, main

# Two exact numbers together, which only the code tells.
KERNEL = """
    import os, signal, sys, numpy, lockstep
    trial = lockstep.Trial("mine", convert=numpy.asarray)
    MARKER = 7654321

    @trial.kernel("twice")
    def twice(result, values, length):
        result[:] = values + values
        if length > 0 and os.environ["FAULT"]:
            if values.max() == MARKER:
                if values.min() == -24680135:
                    result[0] += 1

    code = trial.run()
    assert signal.getsignal(signal.SIGTERM) == signal.SIG_DFL
    if os.environ.get("END"):
        os.kill(os.getpid(), signal.SIGTERM)
    sys.exit(code)
"""
FUZZ = ["mine.py", "fuzz", "int32.yml", "--jobs", "1", "--max-size", "100", "--only", "against"]


class Fuzz(Case):
    def setUp(self) -> None:
        super().setUp()
        self.write("mine.py", KERNEL)
        self.write("int32.yml", (self.folder / "twice.yml").read_text().replace(", int64]", "]"))

    def test_it_finds_what_a_check_misses(self) -> None:
        self.python(0, "mine.py", "check", "int32.yml", *SMALL, "--only", "against", FAULT="yes")
        # It resumes, so a slow machine only takes more rounds.
        for seed in range(40):
            self.expect(
                0,
                "sh",
                "-c",
                '"$@" >log; [ $? -le 1 ]',
                "-",
                sys.executable,
                *FUZZ,
                "--for",
                "1s",
                "--seed",
                str(seed),
                FAULT="yes",
            )
            output = (self.folder / "log").read_text()
            if "replay:" in output:
                break
        self.assertIn("7654321", output)
        self.assertIn("-24680135", self.replay(1, output, FAULT="yes"))
        self.replay(0, output)

    def test_a_right_kernel_passes_and_the_caller_keeps_its_signals(self) -> None:
        self.python(-15, *FUZZ, "--for", "1s", "--json", "report.json", END="yes")
        report = json.loads((self.folder / "report.json").read_text())
        self.assertEqual(report["campaign"]["faults"], 0)
        self.assertGreater(report["campaign"]["edges"], 2)
        self.assertTrue(any((self.folder / "lockstep-fuzz/corpus/twice_int32").iterdir()))

    def test_only_the_command_takes_instrumented_libraries(self) -> None:
        self.assertIn("only the lockstep command", self.python(2, *FUZZ, "--prepared", "there"))


if __name__ == "__main__":
    main("numpy")
