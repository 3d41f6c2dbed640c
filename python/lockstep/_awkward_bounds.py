"""Reading single offsets, which Awkward does several times in each operation.

Each read waits for the device. A reduction, a sort or `local_index` changes neither its input's
offsets nor the pair that it makes around all the lists, so while one runs, these are read at most
once.
"""

import functools
import threading
from collections.abc import Callable
from typing import Any

import cupy
from awkward._nplikes.cupy import Cupy
from awkward.contents import ListOffsetArray
from awkward.index import Index

from lockstep import _cupy
from lockstep._awkward_arrays import INT64, cuda, is_plain
from lockstep._awkward_take import take

their_index_item = Index.__getitem__


class Operation(threading.local):
    known: tuple[tuple[Any, dict[int, int]], ...] = ()  # arrays, and their values by position
    awaits_pair = False
    on_the_way: Any = None  # the offsets whose two ends are being read


current = Operation()


def remembering(operation: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(operation)
    def run(layout: Any, *arguments: Any, **options: Any) -> Any:
        outer = current.known, current.awaits_pair
        has_lists = isinstance(layout, ListOffsetArray) and is_plain(layout.offsets.data, "iu")
        current.known = ((layout.offsets.data, {}),) if has_lists else ()
        current.awaits_pair = has_lists
        if has_lists:  # Awkward has other work to do meanwhile
            offsets = current.on_the_way = layout.offsets.data
            _cupy.start_reading(offsets, 0, 1)
            _cupy.start_reading(offsets, offsets.size - 1, 2)
        try:
            return operation(layout, *arguments, **options)
        finally:
            current.known, current.awaits_pair = outer
            if current.on_the_way is not None:  # it might arrive after a read on another stream
                _cupy.finish_reading(current.on_the_way)
                current.on_the_way = None

    return run


def asarray(x: Any, *, dtype: Any = None, copy: bool | None = None) -> Any:
    if type(x) is cupy.ndarray and not copy and (dtype is None or x.dtype == dtype):
        return x
    if current.awaits_pair and type(x) is list:
        current.awaits_pair = False
        if dtype == INT64 and [type(n) for n in x] == [int, int] and x[0] == 0:
            pair = _cupy.constant(x)
            current.known += ((pair, dict(enumerate(x))),)
            return pair
    return Cupy.asarray(cuda.nplike, x, dtype=dtype, copy=copy)


def start_alike(a: Any, b: Any) -> bool:
    return bool(a.data.ptr == b.data.ptr and a.dtype == b.dtype)


def index_item(index: Any, where: Any) -> Any:
    data = index._data
    if type(where) is cupy.ndarray and (taken := take(data, where)) is not None:
        return type(index)(taken, metadata=index._metadata, nplike=index._nplike)
    if not (type(where) is int and is_plain(data, "iu") and -data.size <= where < data.size):
        return their_index_item(index, where)
    position = where % data.size
    array, values = next((each for each in current.known if start_alike(each[0], data)), (data, {}))
    if array is current.on_the_way:
        values[0], values[array.size - 1] = _cupy.finish_reading(array, 1, 2)
        current.on_the_way = None
    if position not in values:
        values[position] = _cupy.read(data, position)
    return values[position]
