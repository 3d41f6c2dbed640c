"""Trials under pytest and beside other threads, and the commands that replay them."""

from fixture import SMALL, Case, main

KERNEL = f"""
    import os, sys, threading, time, numpy, lockstep
    from concurrent.futures import ThreadPoolExecutor
    trial = lockstep.Trial("mine", convert=numpy.asarray)
    SMALL = {SMALL}
    CHECK = ["check", "twice.yml", "--symbol", "twice_int64", "--only", "against", *SMALL]
    WRONG = bool(os.environ["FAULT"])

    def add(values):
        return values + values

    @trial.kernel("twice")
    def twice(result, values, length):
        assert len(result) == length
        result[:] = add(values)
        if WRONG and length > 2 and values.dtype == numpy.int64:
            result[2] += 1
"""
# No forked copy could run this: it has no thread to serve the pool, or to release the lock.
POOL = """
    pool, lock = ThreadPoolExecutor(1), threading.Lock()
    pool.submit(int).result()

    def add(values):
        with lock:
            return pool.submit(numpy.add, values, values).result()

    def hold_lock():
        threading.Thread(target=lambda: (lock.acquire(), time.sleep(600)), daemon=True).start()
"""
CHATTER = """
    def chatter():
        while True:
            print(end="", flush=True)
    threading.Thread(target=chatter, daemon=True).start()
"""
PYTEST = ["-m", "pytest", "-v", "-p", "no:cacheprovider"]


class Pytest(Case):
    def test_each_specialization_is_a_test_and_a_failure_replays(self) -> None:
        tests = """
            def test_first():
                hold_lock()

            test_twice = trial.tests("spec.yml", options=SMALL)
        """
        self.write("it's here/test_mine.py", KERNEL, POOL, tests)
        self.write("it's here/pytest.ini", "")
        (self.folder / "twice.yml").rename(self.folder / "it's here/spec.yml")
        output = self.python(1, *PYTEST, "it's here", FAULT="yes")
        self.assertIn("test_twice[twice_int32] PASSED", output)
        self.assertIn("test_twice[twice_int64] FAILED", output)
        self.assertIn("values = [0, 0, 0]", output)
        self.assertIn("result[2] is 1, but should be 0", self.replay(1, output, FAULT="yes"))
        self.assertIn("3 passed, 0 failed", self.replay(0, output))

    def test_what_a_test_has_changed_is_on_trial(self) -> None:
        tests = """
            import helper, textwrap
            def add(values):
                return helper.add(values) + Offset.value + SHIFT[0] + len(textwrap.fill(""))

            class Offset:
                value = 0
            SHIFT = numpy.zeros(1, "int8")

            def test_changes(monkeypatch):
                assert trial.run(CHECK) == 0
                changes = [(helper, "add", abs), (Offset, "value", 1)]
                changes += [(numpy, "add", numpy.subtract)]
                changes += [(textwrap.TextWrapper, "fill", lambda self, text: "x")]
                for change in changes:
                    with monkeypatch.context() as patch:
                        patch.setattr(*change)
                        assert trial.run(CHECK) == 1
                SHIFT[0] = 1
                assert trial.run(CHECK) == 1

            def test_local(monkeypatch, tmp_path):
                local = lockstep.Trial("mine", convert=numpy.asarray)
                local.kernel("twice")(lambda result, values, length: result.fill(0))
                check = [os.path.abspath(word) if word == "twice.yml" else word for word in CHECK]
                monkeypatch.chdir(tmp_path)
                assert trial.run(check) == (1 if SHIFT[0] else 0)
                print("the local one")
                assert local.run(check) == 0
        """
        self.write("helper.py", "import numpy\ndef add(x):\n    return numpy.add(x, x)\n")
        self.write("test_mine.py", KERNEL, tests)
        output = self.python(1, *PYTEST)
        self.assertIn("test_changes PASSED", output)
        self.assertIn("is 0, but should be", self.replay(1, output.rpartition("the local one")[2]))


class Threads(Case):
    def test_a_kernel_may_use_them(self) -> None:
        self.write("mine.py", KERNEL, POOL, "sys.exit(trial.run(CHECK))")
        self.assertIn("1 passed, 0 failed", self.python(0, "mine.py"))
        self.replay(1, self.python(1, "mine.py", FAULT="yes"), FAULT="yes")

    def test_a_script_is_not_run_again_without_need(self) -> None:
        self.write(
            "mine.py", KERNEL, CHATTER, 'open("log", "a").write("x")\nsys.exit(trial.run(CHECK))'
        )
        self.assertIn("1 passed, 0 failed", self.python(0, "mine.py"))
        self.assertEqual((self.folder / "log").read_text(), "x")

    def test_any_of_them_may_run_a_trial(self) -> None:
        last = """
            if __name__ == "__main__":
                WRONG = sys.argv[1:] == ["wrong"]
                sys.exit(ThreadPoolExecutor().submit(lambda: trial.run(CHECK)).result())
        """
        self.write("mine.py", KERNEL, last)
        self.python(0, "mine.py")
        self.assertIn("result[2] is 1", self.replay(1, self.python(1, "mine.py", "wrong")))

    def test_a_program_that_runs_no_trial_replays_nothing(self) -> None:
        self.write("mine.py", "print('nothing to do')")
        output = self.python(2, "-m", "lockstep", "mine.py", "replay", "finding.yml")
        self.assertIn("nothing to do\nlockstep: mine.py ended before its trial had run", output)


if __name__ == "__main__":
    main("numpy", "pytest")
