#!/usr/bin/env python3
"""Puts three of PyTorch's operations on trial.

DEVICE=cpu tries its CPU kernels. With WIDEN=1, halves become float32 before PyTorch sees them.
"""

import os
import sys
from typing import Any

import numpy
import torch

import lockstep

Tensor = Any

DEVICE = os.environ.get("DEVICE", "cuda")
WIDEN = "WIDEN" in os.environ


def to_tensor(array: Any) -> Tensor:
    if len(array) == 0:
        return torch.empty(0, dtype=getattr(torch, array.type), device=DEVICE)
    tensor = torch.as_tensor(numpy.asarray(array) if DEVICE == "cpu" else array, device=DEVICE)
    return tensor.view(getattr(torch, array.type))  # bfloat16 arrives as uint16


def operand(x: Tensor) -> Tensor:
    return x.float() if WIDEN and x.itemsize == 2 else x


trial = lockstep.Trial(f"PyTorch {torch.__version__}", on_gpu=DEVICE != "cpu", convert=to_tensor)


@trial.kernel("segment_reduce")
def segment_reduce(
    sums: Tensor, means: Tensor, maxima: Tensor, x: Tensor, offsets: Tensor, lists: int
) -> None:
    if lists > 0:
        for output, how in [(sums, "sum"), (means, "mean"), (maxima, "max")]:
            output.copy_(torch.segment_reduce(operand(x), how, offsets=offsets))


@trial.kernel("softmax")
def softmax(y: Tensor, x: Tensor, *shape: int) -> None:
    y.view(shape).copy_(operand(x).view(shape).squeeze(2).softmax(1).view(shape))


@trial.kernel("cumsum")
def cumsum(y: Tensor, x: Tensor, *shape: int) -> None:
    y.view(shape).copy_(operand(x).view(shape).squeeze(2).cumsum(1).view(shape))


if __name__ == "__main__":
    sys.exit(trial.run())
