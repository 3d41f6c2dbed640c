"""A saved case reads the files that NumPy writes as NumPy does, or says why it cannot."""

import io
import json
import os
import pickle
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any

try:
    import numpy
except ImportError:
    print("skipped: NumPy is not installed")
    sys.exit(77)

TYPES = ["bool", "uint8", "int16", "int64", "float16", "bfloat16", "float32", "float64"]
SPECS = {
    "flat": {
        "types": {"T": TYPES},
        "symbol": "flat_{T}",
        "args": {"y": "out T[n]", "x": "in T[n]", "n": "int64"},
        "given": "n = draw_length(); x = draw_values(T, n)",
        "definition": "for i in range(n): y[i] = x[i]",
    },
    "last_column": {
        "args": {"y": "out int16[n]", "x": "in int16[n][3]", "n": "int64"},
        "given": "n = draw_length(most=9); x = [draw_values(int16, 3) for i in range(n)]",
        "definition": "for i in range(n): y[i] = x[i][2]",
    },
}


def saved(array: Any, version: tuple[int, int] | None = None) -> bytes:
    stream = io.BytesIO()
    numpy.lib.format.write_array(stream, array, version)
    return stream.getvalue()


def with_header(header: str, elements: bytes = b"") -> bytes:
    return b"\x93NUMPY\1\0" + len(header).to_bytes(2, "little") + header.encode() + elements


class Files(unittest.TestCase):
    folder: Path

    @classmethod
    def setUpClass(cls) -> None:
        folder = tempfile.TemporaryDirectory(prefix="lockstep test ")
        cls.addClassCleanup(folder.cleanup)
        cls.folder = Path(folder.name)
        for name, spec in SPECS.items():
            (cls.folder / f"{name}.yml").write_text(json.dumps({"name": name, **spec}))

    def replay(self, symbol: str, files: list[tuple[str, bytes, list[Any]]], code: int) -> str:
        cases = []
        for name, content, answer in files:
            (self.folder / name).write_bytes(content)
            inputs = {"x": {"file": name}, "n": len(answer)}
            cases.append({"symbol": symbol, "inputs": inputs, "outputs": {"y": answer}})
        (self.folder / "case.yml").write_text(json.dumps(cases))
        spec = "flat.yml" if symbol.startswith("flat") else f"{symbol}.yml"
        done = subprocess.run(
            [os.environ["LOCKSTEP"], "replay", "case.yml", "--spec", spec, "--only", "reference"],
            cwd=self.folder,
            env={**os.environ, "XDG_CACHE_HOME": str(self.folder)},
            capture_output=True,
            text=True,
            check=False,
        )
        self.assertEqual(done.returncode, code, done.stdout + done.stderr)
        return done.stderr

    def test_every_layout_gives_the_elements_of_ravel(self) -> None:
        for name in set(TYPES) - {"bfloat16"}:
            files: list[tuple[str, bytes, list[Any]]] = []
            for order in "<", ">":
                flat = (numpy.arange(24) % 23).astype(numpy.dtype(name).newbyteorder(order))
                cube = flat.reshape(2, 3, 4)
                arrays = [flat, flat[:0], flat[5:6].reshape(()), cube, cube.T, cube[0].T]
                for i, array in enumerate(arrays):
                    content = saved(array, (i % 3 + 1, 0))
                    files.append((f"{len(files)}.npy", content, array.ravel().tolist()))
            self.replay(f"flat_{name}", files, 0)

    def test_a_wrong_answer_fails(self) -> None:
        self.replay("flat_uint8", [("x.npy", saved(numpy.array([1], "uint8")), [0x93])], 1)

    def test_content_decides(self) -> None:
        content = saved(numpy.array([7, 8], "uint8"))
        files = [("x.bin", content, [7, 8]), ("x", content, [7, 8]), ("raw", b"\7\10", [7, 8])]
        self.replay("flat_uint8", [*files, ("zip.bin", b"PK\3\4", [80, 75, 3, 4])], 0)

    def test_complex_numbers_are_pairs(self) -> None:
        for name, code in ("float32", ">c8"), ("float64", "<c16"):
            array = numpy.array([[1 + 2j, 3 + 4j], [5 + 6j, 7 + 8j]], code, order="F")
            self.replay(f"flat_{name}", [("x.npy", saved(array), list(range(1, 9)))], 0)

    def test_other_writers(self) -> None:
        header = '{"shape":(1L,2L),"fortran_order":False,"descr":"<V2"}'
        content = with_header(header, b"\x80\x3f\x00\xc0")
        self.replay("flat_bfloat16", [("x.npy", content, [1, -2])], 0)

    def test_a_matrix_is_a_table(self) -> None:
        matrix = numpy.arange(6, dtype="int16").reshape(3, 2).T
        files = [("x.npy", saved(matrix), [4, 5]), ("none.npy", saved(matrix[:0]), [])]
        self.replay("last_column", files, 0)
        flat = saved(matrix.ravel())
        self.assertIn("two dimensions", self.replay("last_column", [("x.npy", flat, [])], 2))
        vast = saved(numpy.empty((2**60, 0), "int16"))
        self.assertIn("at most", self.replay("last_column", [("x.npy", vast, [])], 2))

    def test_refusals(self) -> None:
        good = saved(numpy.arange(4, dtype="int64"))
        archive = io.BytesIO()
        numpy.savez(archive, x=numpy.arange(4))
        header = "{'descr': '<i8', 'fortran_order': False, 'shape': (%s)}"
        for name, content, cause in [
            ("x.npy", saved(numpy.zeros(2)), "holds float64, but the argument is int64"),
            ("x.npy", saved(numpy.zeros(2, "uint64")), "holds uint64"),
            ("x.npy", saved(numpy.zeros(2, "int32")), "holds int32"),
            ("x.npy", saved(numpy.zeros(2, "complex128")), "holds complex128"),
            ("x.npy", saved(numpy.zeros(2, "M8[ns]")), "holds the dtype 'M8[ns]'"),
            ("x.npy", saved(numpy.zeros(2, [("π", "i8")]), (3, 0)), "holds records"),
            ("x.npy", saved(numpy.array([[1], [2, 3]], object)), "pickled"),
            ("x.npy", good[:-8], "cut short: its shape needs 32 bytes after the header, not 24"),
            ("x.npy", good[:64], "cut short"),
            ("x.npy", good[:8], "cut short"),
            ("x.npy", good + good, "more than one array"),
            ("x.npy", good.replace(b"Y\1", b"Y\4"), "version 4.0"),
            ("x.npy", b"\x93NUMPY\2\0\0\0\1\0" + bytes(65536), "more than 64 KiB"),
            ("x.npy", good.replace(b"shape", b"sharp"), "damaged"),
            ("x.npy", with_header(header % "-1,"), "damaged"),
            ("x.npy", with_header(header % "0," + "\0"), "damaged"),
            ("x.npy", with_header(header % f"{2**61},"), "more than 2^63"),
            ("x.NPY", pickle.dumps([1, 2]), "write it with numpy.save"),
            ("x.npy", b"", "write it with numpy.save"),
            ("archive", archive.getvalue(), "zip archive"),
            ("x.csv", b"1,2,3,4\n", "is text"),
            ("x.bin", b"123", "whole int64 elements"),
        ]:
            with self.subTest(cause):
                self.assertIn(cause, self.replay("flat_int64", [(name, content, [])], 2))
        two = saved(numpy.array([0, 2], "uint8").view(bool))
        self.assertIn("not a bool", self.replay("flat_bool", [("x.npy", two, [0, 1])], 2))


if __name__ == "__main__":
    unittest.main()
