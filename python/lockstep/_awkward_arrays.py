"""Shortcuts for the steps that Awkward leaves to CuPy, between its kernels.

CuPy takes several launches for each, and compiles for many seconds on first use. A shortcut takes
only a plain array of one dimension, and leaves anything else to Awkward's own code.
"""

from typing import Any

import cupy
import numpy
from awkward import _slicing
from awkward._backends.backend import Backend
from awkward._backends.cupy import CupyBackend
from awkward._nplikes.cupy import Cupy
from awkward.contents import ListOffsetArray, NumpyArray
from awkward.index import Index64
from numpy import int8, int64

from lockstep import _cupy
from lockstep._awkward_kernel import Kernel, Notice

INT64 = numpy.dtype(int64)
cuda = CupyBackend.instance()
their_positions = _slicing._normalise_item_bool_to_int


def is_plain(x: Any, kinds: str) -> bool:
    return (
        type(x) is cupy.ndarray
        and x.ndim == 1
        and x.dtype.kind in kinds
        and x.flags.c_contiguous
        and x.data.device_id == cupy.cuda.runtime.getDevice()
    )


def is_int64(x: Any) -> bool:
    return is_plain(x, "i") and x.dtype == INT64


def apply_ufunc(ufunc: Any, method: str, arguments: list[Any], options: Any = None) -> Any:
    """Awkward copies a number to the device and broadcasts it, which makes CuPy's loop slower."""
    if (
        method == "__call__"
        and not options
        and len(arguments) == 2
        and isinstance(ufunc, numpy.ufunc)
    ):
        array, number = arguments
        if type(number) in (int, float) and is_plain(array, "iuf"):
            types = ufunc.resolve_dtypes((array.dtype, type(number), *[None] * ufunc.nout))
            if types[0] == types[1] == array.dtype:
                return cuda.nplike.prepare_ufunc(ufunc)(array, types[1].type(number))
    return Cupy.apply_ufunc(cuda.nplike, ufunc, method, arguments, options)


def full(shape: Any, fill_value: Any, *, dtype: Any = None) -> Any:
    """Likewise."""
    if type(fill_value) in (int, int64) and dtype is int64:
        return cupy.full(shape, int64(fill_value), int64)
    return Cupy.full(cuda.nplike, shape, fill_value, dtype=dtype)


class Shortcuts:
    def __init__(self, notice: Notice) -> None:
        keys = [
            ("awkward_ByteMaskedArray_numnull", int64, int8),
            ("awkward_ByteMaskedArray_getitem_nextcarry", int64, int8),
            ("awkward_ListOffsetArray_getitem_boolmask", int64, int64, int8, int64),
            ("awkward_IndexedArray_validity", int64),
            ("awkward_ListArray_getitem_next_range_spreadadvanced", int64, int64, int64),
        ]
        kernels = [Kernel(key, notice) for key in keys]
        self.count_nulls, self.find_valid, self.find_in_lists, self.check_index = kernels[:4]
        self.spread = kernels[4]
        self.are_built = all(kernel.function for kernel in kernels)

    def count(self, flags: Any) -> int:
        result = cupy.empty(1, int64)
        self.count_nulls(result, flags, flags.size, False)
        return _cupy.read(result, 0)

    def any(self, x: Any, **options: Any) -> Any:
        if options or not is_plain(x, "b"):
            return Cupy.any(cuda.nplike, x, **options)
        return self.count(x) > 0

    def all(self, x: Any, **options: Any) -> Any:
        if options or not is_plain(x, "b"):
            return Cupy.all(cuda.nplike, x, **options)
        return self.count(x) == x.size

    def array_equal(self, a: Any, b: Any, **options: Any) -> Any:
        if is_plain(a, "iu") and is_plain(b, "iu") and a.size == b.size:
            return self.all(a == b)
        return Cupy.array_equal(cuda.nplike, a, b, **options)

    def nonzero(self, x: Any) -> Any:
        if not is_plain(x, "bi") or x.dtype.itemsize != 1:
            return Cupy.nonzero(cuda.nplike, x)
        found = cupy.empty(self.count(x), int64)
        self.find_valid(found, x, x.size, True)
        return (found,)

    def repeat(self, x: Any, repeats: Any, **options: Any) -> Any:
        if (
            not options
            and is_int64(x)
            and is_int64(repeats)
            and x.size == repeats.size > 0
            and self.are_positions(repeats, (2**63 - 1) // x.size)  # so that their sum cannot wrap
        ):
            bounds = cupy.zeros(x.size + 1, int64)
            cupy.cumsum(repeats, out=bounds[1:])
            result = cupy.empty(_cupy.read(bounds, x.size), int64)
            self.spread(result, x, bounds, x.size)
            return result
        return Cupy.repeat(cuda.nplike, x, repeats, **options)

    def are_positions(self, where: Any, length: int) -> bool:
        """Whether it is plain, and all of it is from 0 up to the length."""
        return is_int64(where) and self.check_index(where, where.size, length, False) is None

    def validate_carry(self, where: Any, length: Any, copied: bool) -> Any:
        if self.are_positions(where, length):
            return where, False
        return Backend.validate_carry(cuda, where, length, copied)

    def positions(self, item: Any, backend: Any) -> Any:
        """Of the true elements in each list. Awkward uses this kernel only on the CPU."""
        if not (
            isinstance(item, ListOffsetArray)
            and isinstance(item.content, NumpyArray)
            and is_plain(item.content.data, "b")
            and is_plain(item.offsets.data, "iu")
        ):
            return their_positions(item, backend)
        flags, offsets = item.content.data, item.offsets.to64()
        found = cupy.empty(self.count(flags[offsets[0] : offsets[-1]]), int64)
        bounds = cupy.empty(offsets.length, int64)
        cuda.maybe_kernel_error(
            self.find_in_lists(bounds, found, flags, offsets.data, item.length, found.size)
        )
        return ListOffsetArray(Index64(bounds), NumpyArray(found)).to_backend(backend)
