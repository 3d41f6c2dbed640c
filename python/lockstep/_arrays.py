"""The arrays that a kernel is given."""

import ctypes
import sys
from dataclasses import dataclass
from typing import Any

# Each type's name in the array interfaces, and in ctypes.
TYPES: dict[str, tuple[str, Any]] = {
    "bool": ("|b1", ctypes.c_bool),
    "float16": ("=f2", ctypes.c_uint16),
    "bfloat16": ("=u2", ctypes.c_uint16),  # the interfaces have no name for it
    "float32": ("=f4", ctypes.c_float),
    "float64": ("=f8", ctypes.c_double),
    **{
        f"{name}{8 * size}": (f"={name[0]}{size}", getattr(ctypes, f"c_{name}{8 * size}"))
        for name in ("int", "uint")
        for size in (1, 2, 4, 8)
    },
}


@dataclass(frozen=True)
class _Array:
    address: int
    length: int
    type: str

    def __len__(self) -> int:
        return self.length

    def _interface(self, address: int) -> dict[str, object]:
        return {
            "version": 3,
            "shape": (self.length,),
            "typestr": TYPES[self.type][0].replace("=", "<" if sys.byteorder == "little" else ">"),
            "data": (address, False),
        }


class HostArray(_Array):
    """The harness's own memory, which `numpy.asarray` views. It lasts for one call."""

    @property
    def __array_interface__(self) -> dict[str, object]:
        return self._interface(self.address)


class DeviceArray(_Array):
    """The same on the GPU, for `cupy.asarray` or `numba.cuda.as_cuda_array`."""

    @property
    def __cuda_array_interface__(self) -> dict[str, object]:
        return self._interface(self.address if self.length else 0)
