"""The bridge, through a script that implements one kernel rightly or in a chosen wrong way."""

from fixture import HERE, Case, main


class Bridge(Case):
    def check(self, fault: str, exit_code: int) -> str:
        words = [str(HERE / "pick.py"), "check", str(HERE / "pick.yml"), "--only", "against"]
        return self.expect(exit_code, *words, "--cases", "200", "--max-size", "300", FAULT=fault)

    def test_every_type_and_tables_and_failures_arrive(self) -> None:
        self.assertIn("13 passed, 0 failed", self.check("", 0))

    def test_a_finding_replays_through_the_script(self) -> None:
        output = self.check("ignores-fill", 1)
        self.assertIn("0 passed, 13 failed", output)
        self.assertIn("pick.py replay", output)
        self.replay(1, output, FAULT="ignores-fill")
        self.replay(0, output)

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
    main("numpy")
