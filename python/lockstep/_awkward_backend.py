"""What takes the place of parts of Awkward's `cuda` backend. It knows one release's internals."""

import contextlib
import functools
from typing import Any

import cupy
from awkward import _do, _slicing
from awkward._backends.backend import Backend
from awkward._backends.cupy import CupyBackend
from awkward._connect.cuda import _listoffset_boundary as boundary
from awkward.contents import Content, NumpyArray
from awkward.index import Index

from lockstep import _awkward_arrays, _awkward_bounds, _awkward_take, _cupy
from lockstep._awkward_kernel import REGULAR_SIZE, Kernel, Notice

undo = contextlib.ExitStack()


def replace(owner: object, name: str, ours: object) -> None:
    if name in vars(owner):
        undo.callback(setattr, owner, name, vars(owner)[name])
    else:
        undo.callback(delattr, owner, name)
    setattr(owner, name, ours)


def regular_shape(backend: Any, offsets: Any) -> tuple[int, int, int]:
    """The lists' one size, and where their content starts and stops."""
    size = cupy.empty(1, dtype="int64")
    kernel = backend[REGULAR_SIZE, size.dtype.type, offsets.dtype.type]
    backend.maybe_kernel_error(kernel(size, offsets.data, offsets.length))
    return size.item(), offsets.data[0].item(), offsets.data[-1].item()


def install(notice: Notice) -> None:
    _cupy.library()
    backend = CupyBackend.instance()
    replace(backend, "_new_kernel", functools.partial(Kernel, notice=notice))
    # These two of theirs import cuda.compute, and compile on first use.
    replace(backend, "validate_carry", functools.partial(Backend.validate_carry, backend))
    replace(boundary, "regular_shape", regular_shape)

    shortcuts = _awkward_arrays.Shortcuts(notice)
    if shortcuts.are_built:
        for name in ["any", "all", "nonzero", "array_equal", "repeat"]:
            replace(backend.nplike, name, getattr(shortcuts, name))
        for name in ["apply_ufunc", "full"]:
            replace(backend.nplike, name, getattr(_awkward_arrays, name))
        replace(backend.nplike, "asarray", _awkward_bounds.asarray)
        replace(backend, "validate_carry", shortcuts.validate_carry)
        replace(_slicing, "_normalise_item_bool_to_int", shortcuts.positions)
        replace(Index, "__getitem__", _awkward_bounds.index_item)
        replace(NumpyArray, "_carry", _awkward_take.carry)
        replace(Content, "_getitem", _awkward_take.checking_positions(shortcuts))
        for name in ["reduce", "sort", "argsort", "local_index"]:
            replace(_do, name, _awkward_bounds.remembering(getattr(_do, name)))
    backend._kernels = {}  # a new one, and last, since another thread may be filling the old


def remove() -> None:
    undo.close()
    CupyBackend.instance()._kernels = {}
