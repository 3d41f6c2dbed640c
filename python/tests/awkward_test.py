"""Awkward's `cuda` backend on our kernels. The argument says where: `cuda` or `emulator`."""

import importlib
import os
import subprocess
import sys
import unittest
import warnings
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version
from importlib.util import find_spec
from typing import Any
from unittest import mock

from fixture import HERE, main, skip

sys.path.insert(0, str(HERE.parent))
import lockstep
from lockstep.awkward import FallbackWarning

ak: Any
cupy: Any
numpy: Any
calls: Any  # lockstep._cupy, which needs CuPy to load

OPERATIONS: dict[str, Callable[[Any], Any]] = {
    "sum": lambda a: ak.sum(a, axis=1),
    "sum across lists": lambda a: ak.sum(a[:, :5], axis=0),
    "prod": lambda a: ak.prod(a[:, :3], axis=1),
    "min": lambda a: ak.min(a, axis=1),
    "max": lambda a: ak.max(a, axis=1),
    "argmin": lambda a: ak.argmin(a, axis=1),
    "argmax": lambda a: a[ak.argmax(a, axis=1, keepdims=True)],
    "count": lambda a: ak.count(a, axis=1),
    "any": lambda a: ak.any(a > 5, axis=1),
    "var": lambda a: ak.fill_none(ak.nan_to_none(ak.var(a, axis=1)), -1),
    "sort": lambda a: ak.sort(a, axis=1),
    "argsort": lambda a: ak.argsort(a, axis=1, ascending=False),
    "mask": lambda a: a[a > 0],
    "mask of later lists": lambda a: a[2:-1][(a > 0)[2:-1]],
    "mask of nested lists": lambda a: a[:40, None][a[:40, None] > 0],
    "slice": lambda a: a[:, 1::2],
    "gather": lambda a: ak.flatten(a[[3, 0, -1]]),
    "gather from either end": lambda a: a[beside(a, numpy.int32([len(a) - 1, -len(a)]))],
    "arithmetic with numbers": lambda a: ak.concatenate([a * 3, a // 2, a - 0.5, 7 - a, a**2]),
    "local_index": lambda a: ak.local_index(a),
    "pad_none": lambda a: ak.pad_none(a, 3, clip=True),
    "drop_none": lambda a: ak.drop_none(ak.firsts(a)),
    "combinations": lambda a: ak.combinations(a[:, :4], 2),
    "concatenate": lambda a: ak.concatenate([a, a[:, :1]], axis=1),
    "to_regular": lambda a: ak.to_regular(a[ak.num(a) >= 2][:, :2])[1:],
}

FAULTS: dict[str, Callable[[Any], Any]] = {
    "an index in a list": lambda a: a[:, 3],
    "an array of indices in a list": lambda a: a[:, [0, 1000]],
    "a position past the end": lambda a: a[[0, len(a)]],
    "a position before the start": lambda a: ak.flatten(a[:9])[
        beside(a, numpy.int32([[-1000, 0]]))
    ],
    "a jagged index": lambda a: a[ak.local_index(a) + 1],
    "unequal lists": lambda a: ak.to_regular(a),
    "broadcasting": lambda a: a + a[:, 1:],
}


def lists(dtype: str = "float32", seed: int = 0) -> Any:
    """Some are empty, and one is too long for a warp. Whole numbers add up in any order."""
    random = numpy.random.default_rng(seed)
    lengths = [*random.poisson(3, 40), 0, 2500, 2]
    return ak.unflatten(random.integers(-9, 10, sum(lengths)).astype(dtype), lengths)


def on_gpu(array: Any) -> Any:
    return ak.to_backend(array, "cuda")


def beside(array: Any, values: Any) -> Any:
    return ak.to_backend(values, ak.backend(array))


class Backend(unittest.TestCase):
    def setUp(self) -> None:
        catcher = warnings.catch_warnings()
        catcher.__enter__()
        self.addCleanup(catcher.__exit__, None, None, None)
        warnings.simplefilter("error", FallbackWarning)
        warnings.simplefilter("ignore", RuntimeWarning)  # the variance of an empty list
        self.patch(lockstep.awkward, "_noticed", set())
        self.call = self.patch(calls, "call", mock.Mock(wraps=calls.call))
        self.assertTrue(lockstep.awkward.enable())
        self.addCleanup(lockstep.awkward.disable)

    def patch(self, owner: Any, name: str, value: Any) -> Any:
        patcher = mock.patch.object(owner, name, value)
        self.addCleanup(patcher.stop)
        return patcher.start()

    def expect_as_on_cpu(self, name: str, array: Any) -> None:
        found, expected = OPERATIONS[name](on_gpu(array)), OPERATIONS[name](array)
        self.assertEqual(ak.backend(found), "cuda")
        self.assertEqual(found.type, expected.type)
        self.assertEqual(ak.to_backend(found, "cpu").tolist(), expected.tolist())

    def test_operations_give_the_answers_of_the_cpu(self) -> None:
        for name in OPERATIONS:
            for dtype in ["float32", "int64"]:
                with self.subTest(name, dtype=dtype):
                    self.call.reset_mock()
                    self.expect_as_on_cpu(name, lists(dtype))
                    self.call.assert_called()

    def test_lists_of_bools_become_positions_in_our_kernel(self) -> None:
        self.expect_as_on_cpu("mask", lists())
        called = [each.args[0].__name__ for each in self.call.call_args_list]
        self.assertIn("lockstep_cuda_awkward_ListOffsetArray_getitem_boolmask_64", called)

    def test_shortcuts_give_numpys_answers(self) -> None:
        backend = on_gpu(lists()).layout.backend
        on_device = backend.nplike
        for flags in [[], [0], [1], [0, 0, 1], [1, 1, 1], [[0, 1], [1, 1]]]:
            x = numpy.array(flags, bool)
            for step in [1, -2]:
                y, expected = cupy.asarray(x)[::step], x[::step]
                self.assertEqual(on_device.any(y), expected.any())
                self.assertEqual(on_device.all(y), expected.all())
                self.assertEqual(on_device.nonzero(y)[0].tolist(), expected.nonzero()[0].tolist())
        for dtype in ["int8", "uint8", "int32", "uint32", "int64"]:
            x = numpy.array([-1, 0, 100]).astype(dtype)
            index = ak.index.Index(cupy.asarray(x))
            self.assertEqual([index[i] for i in range(-3, 3)], x.tolist() * 2)
            self.assertRaises(IndexError, index.__getitem__, 3)
            self.assertTrue(on_device.array_equal(index.data, cupy.asarray(x)))
            self.assertFalse(on_device.array_equal(index.data, cupy.asarray(x[::-1].copy())))
        for repeats in [[], [0], [2, 0, 3000, 1]]:
            x, counts = numpy.arange(len(repeats)) * -3 + 1, numpy.array(repeats, "int64")
            made = on_device.repeat(cupy.asarray(x), cupy.asarray(counts))
            self.assertEqual(made.tolist(), x.repeat(counts).tolist())
        self.assertRaises(ValueError, on_device.repeat, cupy.arange(2), cupy.asarray([3, -1]))
        for rows, normal, is_bad in [([0, 2], [0, 2], 0), ([-1, 2], [2, 2], 0), ([3], [3], 1)]:
            where, invalid = backend.validate_carry(cupy.asarray(rows), 3, False)
            self.assertEqual((where.tolist(), invalid), (normal, is_bad))

    def test_a_gather_keeps_every_bit_of_each_type(self) -> None:
        bits = numpy.array([0x7FF07C017F800001, 0x0001000100010100, 1 << 63] * 2, "uint64")
        index = numpy.array([2, -1, 0, 1, 0])
        for dtype in ["uint8", "float16", "float32", "float64", "complex128"]:
            with self.subTest(dtype):
                self.call.reset_mock()
                x = bits.view(dtype)
                taken = on_gpu(x)[on_gpu(index)].layout.data.get()
                self.assertEqual((taken.dtype, taken.tobytes()), (x.dtype, x[index].tobytes()))
                called = [each.args[0].__name__ for each in self.call.call_args_list]
                self.assertEqual("take" in called[-1], x.itemsize in (1, 4, 8))

    def test_offsets_are_read_once_in_an_operation_and_again_in_the_next(self) -> None:
        array = on_gpu(ak.Array([[1, 2], [3, 4], [5, 6]]))
        wait = self.patch(calls, "finish_reading", mock.Mock(wraps=calls.finish_reading))
        sums = ak.sum(array, axis=1)
        wait.assert_called_once()
        array.layout.offsets.data[:] = cupy.asarray([1, 2, 4, 5])
        for found, expected in [(sums, [3, 7, 11]), (ak.sum(array, axis=1), [2, 7, 5])]:
            self.assertEqual(ak.to_backend(found, "cpu").tolist(), expected)

    def test_reductions_of_several_lengths_take_turns(self) -> None:
        for rows in [[[1], [2, 3]], [[4], [5], [6]], [[7], [8, 9]], [[1, 2], [3]]]:
            for axis in [0, 1]:
                found = ak.to_backend(ak.sum(on_gpu(ak.Array(rows)), axis=axis), "cpu")
                self.assertEqual(found.tolist(), ak.sum(rows, axis=axis).tolist())

    def test_faults_raise_at_once_what_they_raise_on_the_cpu(self) -> None:
        for name, fault in FAULTS.items():
            with self.subTest(name):
                raised = []
                for array in [lists(), on_gpu(lists())]:
                    with self.assertRaises((IndexError, ValueError)) as caught:
                        fault(array)
                    raised.append(type(caught.exception))
                self.assertEqual(raised[0], raised[1])

    def test_an_errors_text_is_whole(self) -> None:
        with self.assertRaisesRegex(
            ValueError, r"not regular \(in compiled code: \S*toRegularArray\.yml:\d+\)"
        ):
            ak.to_regular(on_gpu(lists()))

    def test_an_errors_note_reads_no_values(self) -> None:
        array, show = on_gpu(lists()), self.patch(ak.Array, "_repr", mock.Mock(return_value=""))
        self.assertRaises(ValueError, ak.to_regular, array)
        show.assert_not_called()

    def test_kernels_run_on_the_current_stream(self) -> None:
        """On any other they would race with CuPy's work. There are more streams than contexts."""
        for seed in range(calls.CONTEXTS_PER_THREAD + 2):
            with cupy.cuda.Stream(non_blocking=True) as stream:
                self.expect_as_on_cpu("argmax", lists(seed=seed))
            self.assertEqual(list(calls.this_thread.contexts)[-1][1], stream.ptr)
        self.assertEqual(len(calls.this_thread.contexts), calls.CONTEXTS_PER_THREAD)

    def test_another_librarys_stream_gets_only_one_context(self) -> None:
        streams = [cupy.cuda.Stream() for _ in range(calls.CONTEXTS_PER_THREAD + 1)]
        made = self.patch(calls, "Context", mock.Mock(wraps=calls.Context))
        for stream in streams * 2:
            with cupy.cuda.ExternalStream(stream.ptr):
                calls.current_context()
        self.assertEqual(made.call_count, len(streams))

    def test_threads_at_once(self) -> None:
        def work(seed: int) -> None:
            with cupy.cuda.Stream(null=seed % 2 == 0, non_blocking=seed % 2 == 1):
                for name in ["sort", "mask", "argmax"]:
                    self.expect_as_on_cpu(name, lists(seed=seed))
                self.assertRaises(IndexError, FAULTS["an index in a list"], on_gpu(lists()))

        with ThreadPoolExecutor(4) as pool:
            list(pool.map(work, range(8)))

    def test_scratch_memory_is_cupys_and_so_is_the_error_when_it_has_none(self) -> None:
        array = on_gpu(lists())
        with mock.patch.object(cupy.cuda, "alloc", side_effect=MemoryError("the pool's own")):
            self.assertRaisesRegex(MemoryError, "the pool's own", ak.sort, array)
        with mock.patch.object(cupy.cuda, "alloc", wraps=cupy.cuda.alloc) as alloc:
            self.expect_as_on_cpu("sort", lists())
        alloc.assert_called()

    def expect_one_notice(self, text: str, action: Callable[[], object]) -> None:
        with warnings.catch_warnings(record=True) as seen:
            warnings.simplefilter("always")
            action()
            action()
        notices = [str(each.message) for each in seen if each.category is FallbackWarning]
        self.assertEqual(len(notices), 1, notices)
        self.assertIn(text, notices[0])

    def their_kernels(self) -> Any:
        """Stands in for them, since they would need cuda.compute."""
        backend = importlib.import_module("awkward._backends.cupy").CupyBackend
        return self.patch(backend, "_new_kernel", mock.Mock(return_value=lambda *_: None))

    def test_another_release_keeps_its_own_kernels(self) -> None:
        lockstep.awkward.disable()
        self.patch(ak, "__version__", "2.99.0")
        self.expect_one_notice("2.99.0", lambda: self.assertFalse(lockstep.awkward.enable()))
        theirs = self.their_kernels()
        ak.count(on_gpu(lists()), axis=1, mask_identity=False)
        theirs.assert_called()
        self.call.assert_not_called()

    def test_a_kernel_that_the_build_lacks_is_left_to_awkward(self) -> None:
        self.patch(calls, "library", object)
        theirs = self.their_kernels()
        array = on_gpu(lists())
        self.expect_one_notice("awkward_reduce_count_64", lambda: ak.count(array, axis=1))
        theirs.assert_called_once()

    def test_disable_gives_back_even_a_kernel_that_was_used(self) -> None:
        array = on_gpu(lists())
        ak.count(array, axis=1)
        self.assertTrue(lockstep.awkward.enable())
        lockstep.awkward.disable()
        self.call.reset_mock()
        theirs = self.their_kernels()
        ak.count(array, axis=1)
        theirs.assert_called()
        self.call.assert_not_called()


def setUpModule() -> None:
    global ak, calls, cupy, numpy
    if where == "emulated":
        importlib.import_module("emulated_cupy")
    ak, calls, cupy, numpy = map(
        importlib.import_module, ["awkward", "lockstep._cupy", "cupy", "numpy"]
    )


if __name__ == "__main__":
    where = sys.argv.pop(1)
    # Skip first, since the emulator refuses a program that never calls CUDA.
    if not find_spec("awkward") or version("awkward") != lockstep.awkward.CHECKED[0]:
        skip(f"Awkward {lockstep.awkward.CHECKED[0]} is not installed")
    if where == "cuda" and not subprocess.getoutput("nvidia-smi -L").startswith("GPU"):
        skip("there is no GPU")
    if where == "emulator":
        again = [sys.executable, __file__, "emulated", *sys.argv[1:]]
        os.execv(os.environ["LOCKSTEP"], ["lockstep", "emulate", *again])
    main(*(["cupy"] if where == "cuda" else []))
