"""Gathers by an array of positions, which Awkward leaves to CuPy. Most selections end in one."""

import ctypes as c
import functools
from collections.abc import Callable
from typing import Any

import cupy
from awkward._errors import index_error
from awkward._nplikes.array_like import maybe_materialize
from awkward.contents import Content, NumpyArray

from lockstep import _cupy
from lockstep._abi import Error
from lockstep._awkward_arrays import Shortcuts, cuda, is_int64, is_plain

their_carry = NumpyArray._carry


@functools.cache
def kernel_for(itemsize: int) -> Any:
    """None if the library has none."""
    function = getattr(_cupy.library(), f"lockstep_cuda_numeric_take_int{8 * itemsize}", None)
    if function is not None:
        function.restype = Error
        function.argtypes = [c.c_void_p] * 4 + [c.c_int64] * 2
    return function


def take(x: Any, index: Any) -> Any:
    """`x[index]`, or None if that is left to CuPy."""
    if not (is_int64(index) and is_plain(x, "biuf") and x.size and index.size):
        return None
    function = kernel_for(x.itemsize)
    if function is None:
        return None
    taken = cupy.empty(index.size, x.dtype)
    _cupy.call(function, [taken.data.ptr, x.data.ptr, index.data.ptr, x.size, index.size])
    return taken


def carry(layout: Any, index: Any, allow_lazy: bool) -> Any:
    taken = take(layout._data, index.data)
    if taken is None:
        return their_carry(layout, index, allow_lazy)
    return NumpyArray(taken, parameters=layout._parameters, backend=layout._backend)


def checking_positions(shortcuts: Shortcuts) -> Callable[..., Any]:
    """A user's positions are refused as on the CPU. Awkward's own back end lets them wrap."""
    their_item = Content._getitem

    def item(layout: Any, where: Any, *arguments: Any, **options: Any) -> Any:
        if (
            type(where) is NumpyArray
            and layout.backend is cuda
            and where.backend is cuda
            and where.dtype.kind in "iu"
        ):
            (index,), length = maybe_materialize(where.data), layout.length
            if index.size and not shortcuts.are_positions(index, length):
                index = index.astype("int64")
                if index.min().item() < -length or index.max().item() >= length:
                    raise index_error(layout, where, "index out of range")
        return their_item(layout, where, *arguments, **options)

    return item
