#!/usr/bin/env python3
"""Puts Awkward Array's own CUDA backend on trial, through the Python bridge.

It calls each kernel as Awkward's layouts do, by name and array types. With AWKWARD_BACKEND=cpu it
calls the CPU kernels in the same way, which tries this script where there is no GPU.
"""

import ctypes
import os
import sys
from collections.abc import Callable
from typing import Any

import numpy as np
from awkward._backends.cupy import CupyBackend
from awkward._backends.numpy import NumpyBackend
from awkward_cpp import cpu_kernels

import lockstep

ON_GPU = os.environ.get("AWKWARD_BACKEND", "cuda") != "cpu"


def key_of(name: str, arguments: tuple[Any, ...]) -> tuple[object, ...]:
    """The name, and the type of each array. Awkward's tables all hold int64."""
    arrays = (x for x in arguments if not isinstance(x, (int, float)))
    return (name, *(np.int64 if isinstance(x, list) else x.dtype.type for x in arrays))


def on_cpu(name: str) -> Callable[..., None]:
    def pointers(rows: list[Any]) -> object:
        return (ctypes.c_void_p * len(rows))(*(row.ctypes.data for row in rows))

    def call(*arguments: Any) -> None:
        kernel = NumpyBackend.instance()[key_of(name, arguments)]
        error = kernel(*(pointers(x) if isinstance(x, list) else x for x in arguments))
        if error.str is not None:
            raise lockstep.Failure(error.str.decode(), error.id, error.attempt)

    return call


def on_gpu(name: str) -> Callable[..., None]:
    def call(*arguments: Any) -> None:
        import cupy
        from awkward._connect.cuda import synchronize_cuda

        def pointers(rows: list[Any]) -> object:
            return cupy.array([row.data.ptr for row in rows], dtype=np.int64)

        kernel = CupyBackend.instance()[key_of(name, arguments)]
        try:
            kernel(*(pointers(x) if isinstance(x, list) else x for x in arguments))
            synchronize_cuda()
        except ValueError as error:  # how its kernels refuse an input
            raise lockstep.Failure(str(error)) from error

    return call


def to_cupy(array: lockstep.DeviceArray) -> object:
    import cupy

    return cupy.asarray(array)


trial = lockstep.Trial(
    "Awkward's CUDA backend" if ON_GPU else "Awkward's CPU backend",
    on_gpu=ON_GPU,
    convert=to_cupy if ON_GPU else np.asarray,
    vague_failures=ON_GPU,
)
for kernel_name in sorted({key[0] for key in cpu_kernels.kernel}):
    trial.kernel(kernel_name)((on_gpu if ON_GPU else on_cpu)(kernel_name))

if __name__ == "__main__":
    sys.exit(trial.run())
