"""A column of NumPy or Arrow, taken apart into the flat arrays that kernels take."""

from dataclasses import dataclass
from typing import Any

import numpy as np


@dataclass
class Column:
    values: Any
    valid: Any  # a bool for each value
    offsets: Any = None  # from 0; None unless it is of lists
    list_valid: Any = None

    def parts(self) -> dict[str, Any]:
        parts = {
            "values": self.values,
            "length": len(self.values),
            "valid": self.valid,
            "bitmap": np.packbits(self.valid, bitorder="little"),
        }
        if self.offsets is not None:
            parts |= {
                "offsets": self.offsets,
                "starts": self.offsets[:-1],
                "stops": self.offsets[1:],
                "lists": len(self.offsets) - 1,
                "list_valid": self.list_valid,
                "list_bitmap": np.packbits(self.list_valid, bitorder="little"),
            }
        return parts


def is_arrow(data: object) -> bool:
    return hasattr(data, "__arrow_c_array__") or hasattr(data, "__arrow_c_stream__")


def column_of(data: Any) -> Column:
    if is_arrow(data):
        return _from_arrow(data)
    if isinstance(data, list) and data and np.ndim(data[0]) == 1:  # lists of any lengths
        rows = [column_of(row) for row in data if len(row)] or [column_of(data[0])]
        column = _joined(rows)
        column.offsets = np.cumsum([0, *map(len, data)], dtype=np.int64)
        column.list_valid = np.ones(len(data), bool)
        return column
    array = np.ma.asarray(data)
    if array.ndim not in (1, 2):
        raise ValueError(f"expected an array of one or two dimensions, not {array.ndim}")
    column = Column(np.asarray(array.data).ravel(), ~np.ma.getmaskarray(array).ravel())
    if array.ndim == 2:
        column.offsets = np.arange(len(array) + 1, dtype=np.int64) * array.shape[1]
        column.list_valid = np.ones(len(array), bool)
    return column


def _joined(parts: list[Column]) -> Column:
    return Column(
        np.concatenate([part.values for part in parts]),
        np.concatenate([part.valid for part in parts]),
    )


def _from_arrow(data: Any) -> Column:
    import pyarrow as pa

    whole = pa.chunked_array(data if hasattr(data, "__arrow_c_stream__") else [pa.array(data)])
    # An empty chunk may have no buffers, not even its one offset.
    chunks = [_from_chunk(chunk) for chunk in whole.chunks if len(chunk) > 0]
    chunks = chunks or [_from_chunk(pa.nulls(0, whole.type))]
    column = _joined(chunks)
    if chunks[0].offsets is not None:
        lengths = np.concatenate([[0], *(np.diff(chunk.offsets) for chunk in chunks)])
        offsets = np.cumsum(lengths, dtype=np.int64)
        own_type = chunks[0].offsets.dtype
        column.offsets = offsets.astype(own_type if offsets[-1] < 2**31 else np.int64)
        column.list_valid = np.concatenate([chunk.list_valid for chunk in chunks])
    return column


def _plain(array: Any) -> Any:
    """In the layouts that have offsets and values."""
    import pyarrow as pa

    kind = array.type
    if isinstance(kind, pa.BaseExtensionType):
        return _plain(array.storage)
    if pa.types.is_dictionary(kind):
        return _plain(array.dictionary_decode())
    if pa.types.is_string_view(kind) or pa.types.is_binary_view(kind):
        return array.cast(pa.large_binary())
    return array


def _from_chunk(array: Any) -> Column:
    import pyarrow as pa

    array = _plain(array)
    kind = array.type
    if pa.types.is_string(kind) or pa.types.is_binary(kind):
        offsets, content = _of_text(array, np.int32)
    elif pa.types.is_large_string(kind) or pa.types.is_large_binary(kind):
        offsets, content = _of_text(array, np.int64)
    elif pa.types.is_list(kind) or pa.types.is_large_list(kind):
        offsets, content = array.offsets.to_numpy(), array.values
    elif pa.types.is_fixed_size_list(kind):
        rows = np.arange(array.offset, array.offset + len(array) + 1, dtype=np.int64)
        offsets, content = rows * kind.list_size, array.values
    elif pa.types.is_list_view(kind) or pa.types.is_large_list_view(kind):
        sizes = array.value_lengths().fill_null(0).to_numpy()
        offsets, content = np.concatenate([[0], np.cumsum(sizes)]), array.flatten()
    else:
        return Column(_numbers(array), _validity(array))
    # A slice shares all of its parent's content.
    content = _plain(content.slice(int(offsets[0]), int(offsets[-1] - offsets[0])))
    return Column(_numbers(content), _validity(content), offsets - offsets[0], _validity(array))


def _of_text(array: Any, offset_type: Any) -> tuple[Any, Any]:
    import pyarrow as pa

    _, offsets, text = array.buffers()
    offsets = np.frombuffer(offsets, offset_type, array.offset + len(array) + 1)[array.offset :]
    return offsets, pa.array(np.frombuffer(text or b"", np.uint8))


def _validity(array: Any) -> Any:
    return array.is_valid().to_numpy(zero_copy_only=False)


def _numbers(array: Any) -> Any:
    """From the buffer itself, since pyarrow would turn integers with nulls into floats."""
    import pyarrow as pa

    kind = array.type
    if pa.types.is_boolean(kind):
        return array.fill_null(False).to_numpy(zero_copy_only=False)
    if pa.types.is_floating(kind):
        letter = "f"
    elif pa.types.is_integer(kind) or (pa.types.is_temporal(kind) and kind.bit_width <= 64):
        letter = "u" if pa.types.is_unsigned_integer(kind) else "i"
    else:
        raise ValueError(f"expected numbers, text, or lists of numbers, but it holds {kind}")
    count = array.offset + len(array) if len(array) else 0
    numbers = np.frombuffer(array.buffers()[1] or b"", f"{letter}{kind.byte_width}", count)
    return numbers[array.offset :]
