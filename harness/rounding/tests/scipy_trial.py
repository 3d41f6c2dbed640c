#!/usr/bin/env python3
"""The numeric catalogue, as a user of SciPy would write it; on NumPy where SciPy has no routine."""

import itertools
import os
import sys
import warnings
from typing import Any

import numpy
import scipy.fft
import scipy.linalg.blas
import scipy.sparse
import scipy.special

import lockstep

Array = Any

trial = lockstep.Trial("scipy", convert=numpy.asarray)


def lists_of(offsets: Array) -> list[slice]:
    return [slice(start, stop) for start, stop in itertools.pairwise(offsets)]


@trial.kernel("numeric_dot")
def dot(result: Array, x: Array, y: Array, n: int) -> None:
    result[0] = scipy.linalg.blas.get_blas_funcs("dot", [x])(x, y) if n > 0 else 0


@trial.kernel("numeric_csr_matvec")
def csr_matvec(
    y: Array, values: Array, columns: Array, offsets: Array, x: Array, rows: int, width: int
) -> None:
    y[:] = scipy.sparse.csr_array((values, columns, offsets), shape=(rows, width)) @ x


@trial.kernel("numeric_dft")
def dft(y: Array, x: Array, n: int, inverse: bool) -> None:
    if n > 0:
        z = x.view(numpy.result_type(x, numpy.complex64))
        y[:] = (scipy.fft.ifft(z, norm="forward") if inverse else scipy.fft.fft(z)).view(y.dtype)


@trial.kernel("numeric_softmax")
def softmax(y: Array, x: Array, offsets: Array, lists: int) -> None:
    if "KEEP_HALVES" not in os.environ:  # SciPy would round each intermediate to a half
        x = x.astype(numpy.float32)
    for each in lists_of(offsets):
        if each.start < each.stop:
            y[each] = scipy.special.softmax(x[each])


@trial.kernel("numeric_variance")
def variance(result: Array, x: Array, offsets: Array, lists: int, ddof: int) -> None:
    result[:] = [x[each].var(ddof=ddof) for each in lists_of(offsets)]


@trial.kernel("numeric_cumsum")
def cumsum(y: Array, x: Array, offsets: Array, lists: int) -> None:
    for each in lists_of(offsets):
        y[each] = x[each].cumsum()


@trial.kernel("numeric_top_k")
def top_k(top: Array, x: Array, offsets: Array, lists: int, k: int) -> None:
    top[:] = -1
    for row, each in zip(top.reshape(lists, k), lists_of(offsets), strict=True):
        largest = x[each].argsort()[::-1][:k]
        row[: len(largest)] = largest


@trial.kernel("numeric_scatter_add")
def scatter_add(bins: Array, values: Array, index: Array, count: int, n: int) -> None:
    bins += scipy.sparse.coo_array((values, (index,)), shape=(count,)).toarray()


@trial.kernel("numeric_take")
def take(y: Array, x: Array, index: Array, count: int, n: int) -> None:
    x.take(numpy.where(index < 0, index + count, index), out=y, mode="clip")


@trial.kernel("numeric_pair_mass")
def pair_mass(
    mass: Array, pt: Array, eta: Array, phi: Array, a: Array, b: Array, particles: int, pairs: int
) -> None:
    opening = numpy.cosh(eta[a] - eta[b]) - numpy.cos(phi[a] - phi[b])
    mass[:] = numpy.sqrt(2 * pt[a] * pt[b] * opening)


@trial.kernel("numeric_rms_norm_float32")
def rms_norm(y: Array, x: Array, weight: Array, epsilon: float, rows: int, width: int) -> None:
    if width > 0:
        matrix = x.reshape(rows, width)
        root = numpy.sqrt(numpy.square(matrix).mean(axis=1, keepdims=True) + epsilon)
        y[:] = (matrix / root * weight).ravel()


if __name__ == "__main__":
    warnings.simplefilter("ignore", RuntimeWarning)  # of overflows, NaNs and empty lists
    sys.exit(trial.run())
