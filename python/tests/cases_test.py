"""Saved cases of NumPy's and Arrow's arrays, as the harness then reads them."""

import json
import os
import sys
from typing import Any

from fixture import HERE, Case, main

sys.path.insert(0, str(HERE.parent))
import lockstep

LISTS = HERE / "lists.yml"
ROWS = [[9], [1, None, 2], None, [], [3, 4, 5, None, 6, 7, 8], [10, 20], [30]]


class Cases(Case):
    def save(self, spec: Any, column: Any = None, **inputs: Any) -> list[str]:
        return lockstep.save_case(self.folder / 'my "case".yml', spec, column, **inputs)

    def run_case(self, exit_code: int, spec: Any) -> str:
        words = ["replay", 'my "case".yml', "--spec", spec, "--only", "reference"]
        return self.expect(exit_code, os.environ["LOCKSTEP"], *words)

    def expect_totals(self, column: Any, rows: list[Any], symbol: str) -> None:
        """The harness's answer is to be Python's, which the file is made to list."""
        self.assertEqual(self.save(LISTS, column, present="bitmap"), [symbol])
        totals = [-1 if row is None else sum(x or 0 for x in row) for row in rows]
        with (self.folder / 'my "case".yml').open("a") as file:
            file.write(f"  outputs: {{totals: {totals}}}\n")
        self.assertIn("1 passed, 0 failed", self.run_case(0, LISTS))

    def test_arrow_lists_in_any_layout(self) -> None:
        import pyarrow as pa

        for layout, offsets in [
            (pa.list_, "int32"),
            (pa.large_list, "int64"),
            (pa.list_view, "int64"),
        ]:
            whole = pa.array(ROWS, layout(pa.int32()))
            chunked = pa.chunked_array([whole[4:], whole[:0], whole[1:5]])
            for column in (whole, whole[1:6], whole[3:3], chunked, chunked[1:6]):
                with self.subTest(column=column):
                    self.expect_totals(column, column.to_pylist(), f"total_int32_{offsets}")
        fixed = pa.array([[1, 2], None, [3, None], [5, 6]], pa.list_(pa.float32(), 2))[1:]
        self.expect_totals(fixed, fixed.to_pylist(), "total_float32_int64")
        content = pa.array([7, 7, 1, None, 2, 3], pa.int32())[2:]
        self.expect_totals(
            pa.ListArray.from_arrays([1, 3, 4], content), [[2], [3]], "total_int32_int32"
        )

    def test_text_is_lists_of_bytes(self) -> None:
        import pyarrow as pa

        text = pa.array(["skipped", "é", None, "", "abc"])[1:]
        rows = [None if x is None else x.encode() for x in text.to_pylist()]
        self.expect_totals(text, rows, "total_uint8_int32")
        self.expect_totals(text.dictionary_encode(), rows, "total_uint8_int32")
        self.expect_totals(text.cast(pa.string_view()), rows, "total_uint8_int64")

    def test_numpy_in_any_layout(self) -> None:
        import numpy as np

        table = np.ma.masked_equal(np.arange(24, dtype=">i4").reshape(4, 6), 9).T[::-2]
        self.expect_totals(table, table.tolist(), "total_int32_int64")
        rows = [np.array(row, np.uint8) for row in ([], [1, 2], [3])]
        self.expect_totals(rows, [[], [1, 2], [3]], "total_uint8_int64")

    def test_a_check_and_a_benchmark_run_it(self) -> None:
        import numpy as np

        values = np.array([5, 0, 123456789, 0, 7], np.int32)[::2]
        self.assertEqual(self.save(self.folder / "twice.yml", values), ["twice_int32"])
        self.write(
            "mine.py",
            """
            import sys, time, numpy, lockstep
            trial = lockstep.Trial("mine", convert=numpy.asarray)
            @trial.kernel("twice")
            def twice(result, values, length):
                result[:] = numpy.where(values == 123456789, 0, values + values)
                if "bench" in sys.argv:
                    time.sleep(0.005)
            sys.exit(trial.run())
            """,
        )
        check = ["mine.py", "check", "twice.yml", "--only", "against", "--cases", "200"]
        self.python(0, *check, "--max-size", "9")
        output = self.python(1, *check, "--max-size", "9", "--case", 'my "case".yml')
        self.assertIn("values = [5, 123456789, 7]", output)

        # With no NAME, a benchmark is of the registered kernels alone.
        self.write("other.yml", (self.folder / "twice.yml").read_text().replace("twice", "other"))
        cache = self.folder / "cache"
        lister = [os.environ["LOCKSTEP"], "list", "twice.yml", "other.yml"]
        self.expect(0, *lister, XDG_CACHE_HOME=str(cache))
        suite = next(cache.glob("lockstep/suites/*"))
        for words, agreements in [
            (["--case", 'my "case".yml'], {"twice_int32": False}),
            (["--elements", "9", "--shape", "tiny"], {"twice_int32": True, "twice_int64": True}),
        ]:
            self.python(0, "mine.py", "bench", "--suite", suite, "--json", "speed.json", *words)
            measurements = json.loads((self.folder / "speed.json").read_text())["measurements"]
            timings = {each["symbol"]: each["timings"][-1] for each in measurements}
            self.assertEqual({name: x["agrees"] for name, x in timings.items()}, agreements)
            self.assertGreaterEqual(timings["twice_int32"]["ms"], 5)

    def test_tables_and_scalars_of_each_type(self) -> None:
        import numpy as np

        for own, symbol in [("bool", "bool"), ("float16", "float16"), ("float32", "bfloat16")]:
            table = np.array([[1, 0, 1], [0, 1, 1]], own)
            spec = (HERE / "pick.yml").read_text()
            self.write("pick.yml", spec.replace("float32, ", ""))
            saved = self.save(self.folder / "pick.yml", table=table, rows=2, width=3, row=1, fill=1)
            self.assertIn(f"pick_{symbol}", saved)
            with (self.folder / 'my "case".yml').open("a") as file:
                file.write("  outputs: {result: [0, 1, 1]}\n")
            self.assertIn(f"{len(saved)} passed, 0 failed", self.run_case(0, "pick.yml"))

    def test_what_would_be_lost_is_refused_and_the_old_case_stays(self) -> None:
        import numpy as np
        import pyarrow as pa

        twice = self.folder / "twice.yml"
        self.assertEqual(self.save(twice, np.array([2**40], np.uint64)), ["twice_int64"])
        before = {path: path.read_bytes() for path in self.folder.iterdir()}
        refusals: list[tuple[str, Any, dict[str, Any]]] = [
            ("1.5 does not fit `values`", np.array([1.5]), {}),
            ("9223372036854775808 does not fit", np.array([2**63], np.uint64), {}),
            ("values are null", pa.array([1, None]), {}),
            ("lists are null", pa.array([[1], None]), {}),
            ("`values` has nulls", None, {"values": pa.array([None, 1]), "length": 2}),
            ("it holds list<", pa.array([[[1]]]), {}),
            ("not real numbers", np.array([1j]), {}),
            ("`length` needs a value", None, {"values": [1]}),
            ("`length` is a scalar", [1], {"length": [1]}),
            ("does not admit these inputs: .*values", [1, 2], {"length": 3}),
            ("no input `result`", [1], {"result": [2]}),
        ]
        for message, column, inputs in refusals:
            with self.subTest(message), self.assertRaisesRegex(ValueError, message):
                self.save(twice, column, **inputs)
        with self.assertRaisesRegex(FileExistsError, "not a saved case"):
            lockstep.save_case(twice, twice, [1])
        self.assertEqual({path: path.read_bytes() for path in self.folder.iterdir()}, before)


if __name__ == "__main__":
    main("numpy", "pyarrow")
