#!/usr/bin/env python3
"""Times operations of Awkward's `cuda` backend from end to end, on its own kernels and on ours.

Each operation has a process and empty caches of its own. The processes take their first calls at
the same time, and then their steady times one after another. Ours goes first, so it is the one
that waits for CuPy to compile its kernels. Exits with 1 if one of our results is not the CPU's.
"""

import argparse
import multiprocessing
import os
import statistics
import sys
import tempfile
import time
import warnings
from collections.abc import Callable, Iterator
from typing import Any

import awkward as ak
import numpy

import lockstep.awkward

OPERATIONS = [
    "ak.sum(a, axis=1)",
    "ak.max(a, axis=1)",
    "ak.argmax(a, axis=1)",
    "ak.any(a > 2, axis=1)",
    "ak.mean(a, axis=1)",
    "ak.var(a, axis=1)",
    "ak.sum(a[:, :40], axis=0)",
    "ak.sort(a, axis=1)",
    "ak.argsort(a, axis=1)",
    "a[a > 0]",
    "a[ak.argmax(a, axis=1, keepdims=True)]",
    "a[:, 1:]",
    "ak.flatten(a[ak.num(a) > 10])",
    "ak.local_index(a)",
    "ak.pad_none(a, 5, clip=True)",
    "ak.drop_none(ak.firsts(a))",
    "ak.combinations(a[:, :4], 2)",
    "ak.concatenate([a, a], axis=1)",
]
LENGTHS: dict[str, Callable[[Any, int], Any]] = {
    "Poisson(10)": lambda random, lists: random.poisson(10, lists),
    "Pareto(1.1)": lambda random, lists: random.pareto(1.1, lists).clip(max=lists).astype("int64"),
}
SWITCHES = [lockstep.awkward.enable, lockstep.awkward.disable]


def timed(operation: Callable[[Any], Any], array: Any) -> tuple[float, Any]:
    """The milliseconds until the device has finished, and the result."""
    import cupy

    cupy.cuda.Device().synchronize()
    start = time.perf_counter()
    result = operation(array)
    cupy.cuda.Device().synchronize()
    return (time.perf_counter() - start) * 1000, result


def buffers_of(array: Any) -> list[Any]:
    """Equal for equal arrays of one layout, whatever lies in their unreachable parts."""
    packed = ak.to_packed(ak.fill_none(ak.to_backend(array, "cpu"), -99, axis=None))
    return list(ak.to_buffers(packed)[2].values())


def are_equal(a: list[Any], b: list[Any]) -> bool:
    pairs = zip(a, b, strict=False)
    return len(a) == len(b) and all(numpy.array_equal(x, y, equal_nan=True) for x, y in pairs)


def measure(text: str, lists: int) -> Iterator[Any]:
    """Yields the first calls, and then the steady times. Each pair is ours and Awkward's own."""
    operation = eval(f"lambda a: {text}")
    firsts: list[float] = []
    arrays, agreed = [], [True, True]
    for draw in LENGTHS.values():
        random = numpy.random.default_rng(1)
        lengths = draw(random, lists)
        on_cpu = ak.unflatten(random.standard_normal(lengths.sum(), "float32"), lengths)
        arrays.append(ak.to_backend(on_cpu, "cuda"))
        expected = buffers_of(operation(on_cpu))
        for side, switch in enumerate(SWITCHES):
            switch()
            first, result = timed(operation, arrays[-1])
            firsts.append(first)
            agreed[side] &= are_equal(buffers_of(result), expected)
    yield firsts[:2], agreed

    def steady(switch: Callable[[], object], array: Any) -> float:
        switch()
        times: list[float] = []
        while len(times) < 5 or sum(times) < 100:
            times.append(timed(operation, array)[0])
        return statistics.median(times)

    yield [[steady(switch, array) for switch in SWITCHES] for array in arrays]


def serve(text: str, lists: int, parent: Any) -> None:
    warnings.simplefilter("ignore", RuntimeWarning)  # the mean of an empty list
    warnings.simplefilter("error", lockstep.awkward.FallbackWarning)
    with tempfile.TemporaryDirectory() as empty:
        os.environ.update(CUPY_CACHE_DIR=empty, CUDA_CACHE_PATH=empty)
        for answer in measure(text, lists):
            parent.send(answer)
            parent.recv()


def start(text: str, lists: int) -> Any:
    ours, theirs = multiprocessing.Pipe()
    context = multiprocessing.get_context("spawn")
    context.Process(target=serve, args=(text, lists, theirs), daemon=True).start()
    return ours


def report(workers: dict[str, Any], firsts: dict[str, Any]) -> bool:
    print("Milliseconds: ours, Awkward's own. A * marks a result that is not the CPU's.\n")
    print("| Operation | First call |", *(f"{name} lengths |" for name in LENGTHS))
    print("|---" * (2 + len(LENGTHS)) + "|")
    gains = []
    for text, worker in workers.items():
        worker.send("go on")
        first, agreed = firsts[text]
        times = worker.recv()
        gains.append([theirs / ours for ours, theirs in times])
        marked = (f"{x:,.0f}{'' if ok else '*'}" for x, ok in zip(first, agreed, strict=True))
        cells = (f"{ours:.2f}, {theirs:.2f} |" for ours, theirs in times)
        print(f"| `{text}` | {', '.join(marked)} |", *cells, flush=True)
    columns = list(zip(*gains, strict=True))
    means = (f"{statistics.geometric_mean(column):.1f} times as fast |" for column in columns)
    print("| geometric mean | |", *means)
    print("| least | |", *(f"{min(column):.2f} |" for column in columns), flush=True)
    for worker in workers.values():
        worker.send("end")
    return all(agreed[0] for _, agreed in firsts.values())


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("operations", nargs="*", default=OPERATIONS, help="expressions of `a`")
    parser.add_argument("--lists", type=int, default=3_000_000)
    options = parser.parse_args()
    workers = {text: start(text, options.lists) for text in options.operations}
    firsts = {text: worker.recv() for text, worker in workers.items()}
    status = 0 if report(workers, firsts) else 1
    for process in multiprocessing.active_children():
        process.join()
    return status


if __name__ == "__main__":
    sys.exit(main())
