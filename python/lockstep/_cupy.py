"""Calls the generated CUDA on CuPy's current device and stream, with CuPy's memory."""

import ctypes as c
import functools
import sys
import threading
import weakref
from typing import Any

import cupy

from lockstep._abi import COULD_NOT_RUN, Error
from lockstep._prefix import prefix

LIBRARY = "lib/liblockstep-cuda.so"
CONTEXTS_PER_THREAD = 16  # each keeps its stream alive

Allocate = c.CFUNCTYPE(None, c.c_void_p, c.POINTER(c.c_void_p), c.c_size_t, c.c_void_p)
Release = c.CFUNCTYPE(None, c.c_void_p, c.c_void_p, c.c_size_t, c.c_void_p)


class Allocator(c.Structure):
    _fields_ = (("allocate", Allocate), ("release", Release), ("user", c.c_void_p))


class ThreadState(threading.local):
    def __init__(self) -> None:
        self.contexts: dict[tuple[int, int], Context] = {}  # the last used comes last
        self.external_contexts: dict[tuple[int, int], Context] = {}
        self.scratch: dict[int, object] = {}  # of the call in progress, by address
        self.refusal: BaseException | None = None  # what CuPy's allocator raised in that call
        self.pinned: Any = None

    @property
    def slots(self) -> int:
        """The address of three pinned words."""
        if self.pinned is None:
            self.pinned = cupy.cuda.alloc_pinned_memory(3 * 8)
        return int(self.pinned.ptr)


this_thread = ThreadState()


def allocate(_user: int, memory: Any, size: int, _stream: int) -> None:
    try:
        block = cupy.cuda.alloc(size)
        this_thread.scratch[block.ptr] = block
        memory[0] = block.ptr
    except BaseException as refusal:  # ctypes would only print it
        this_thread.refusal = refusal


def release(_user: int, memory: int, _size: int, _stream: int) -> None:
    # CuPy's pool hands a block out again only on the stream that it was taken on.
    del this_thread.scratch[memory]


ALLOCATOR = Allocator(Allocate(allocate), Release(release))


@functools.cache
def library() -> c.CDLL:
    path = prefix() / LIBRARY
    if not path.exists():
        raise OSError(f"there is no {path}; install Lockstep again with LOCKSTEP_CUDA=ON")
    loaded = c.CDLL(str(path))
    loaded.lockstep_cuda_context_create.restype = Error
    loaded.lockstep_cuda_context_set_allocator.restype = Error
    loaded.lockstep_cuda_context_destroy.restype = None
    return loaded


def require_ran(error: Any, name: str) -> None:
    if error.filename == COULD_NOT_RUN:
        raise RuntimeError(f"Lockstep could not run {name}: {error.str.decode()}")


def destroy(handle: c.c_void_p, _stream: object) -> None:
    library().lockstep_cuda_context_destroy(handle)


class Context:
    """A lockstep_cuda_context on the current device."""

    def __init__(self, stream: Any) -> None:
        self.handle = c.c_void_p()
        self.last_constant: tuple[list[int], Any] | None = None
        error = library().lockstep_cuda_context_create(c.byref(self.handle), c.c_void_p(stream.ptr))
        require_ran(error, "on this stream")
        if not isinstance(stream, cupy.cuda.ExternalStream):
            weakref.finalize(self, destroy, self.handle, stream).atexit = False
        error = library().lockstep_cuda_context_set_allocator(self.handle, c.byref(ALLOCATOR))
        require_ran(error, "on this stream")


def current_context() -> Context:
    stream = cupy.cuda.get_current_stream()
    key = (cupy.cuda.runtime.getDevice(), stream.ptr)
    # Destroying waits for the stream, and another library's may be gone by then. So its context is
    # kept, for any stream that comes to have that address.
    is_external = isinstance(stream, cupy.cuda.ExternalStream)
    contexts = this_thread.external_contexts if is_external else this_thread.contexts
    context = contexts[key] = contexts.pop(key) if key in contexts else Context(stream)
    if not is_external and len(contexts) > CONTEXTS_PER_THREAD:
        del contexts[next(iter(contexts))]
    return context


def start_reading(array: Any, position: int, slot: int) -> None:
    """One integer of a contiguous array on the current device, into one of this thread's slots."""
    runtime, stream = cupy.cuda.runtime, cupy.cuda.get_current_stream().ptr
    size = array.itemsize
    source = array.data.ptr + position * size
    runtime.memcpyAsync(
        this_thread.slots + 8 * slot, source, size, runtime.memcpyDeviceToHost, stream
    )


def finish_reading(array: Any, *slots: int) -> list[int]:
    cupy.cuda.runtime.streamSynchronize(cupy.cuda.get_current_stream().ptr)
    start, is_signed = this_thread.slots, array.dtype.kind == "i"
    return [
        int.from_bytes(
            c.string_at(start + 8 * slot, array.itemsize), sys.byteorder, signed=is_signed
        )
        for slot in slots
    ]


def read(array: Any, position: int) -> int:
    """CuPy's `item` is slower."""
    start_reading(array, position, 0)
    return finish_reading(array, 0)[0]


def constant(values: list[int]) -> Any:
    """A few, as int64, which nobody may change. The last are kept, since columns share a length."""
    context = current_context()
    if context.last_constant is None or context.last_constant[0] != values:
        context.last_constant = (list(values), from_integers(values))
    return context.last_constant[1]


def from_integers(values: list[int]) -> Any:
    """CuPy's `asarray` is slower."""
    array, packed = cupy.empty(len(values), "int64"), (c.c_int64 * len(values))(*values)
    runtime, stream = cupy.cuda.runtime, cupy.cuda.get_current_stream().ptr
    # The driver has taken what is not pinned by the time that this returns.
    runtime.memcpyAsync(
        array.data.ptr, c.addressof(packed), c.sizeof(packed), runtime.memcpyHostToDevice, stream
    )
    return array


def call(function: Any, arguments: list[object]) -> Any:
    """Returns the kernel's own error, or None. A call that could not run raises."""
    state = this_thread
    try:
        error = function(current_context().handle, *arguments)
        # A refusal need not be fatal: the call may have asked again for less.
        if state.refusal and (
            error.filename == COULD_NOT_RUN or not isinstance(state.refusal, Exception)
        ):
            raise state.refusal
    finally:
        state.refusal = None
        state.scratch.clear()
    if error.str is None:
        return None
    require_ran(error, function.__name__)
    return error
