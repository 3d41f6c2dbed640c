"""Saves arrays as a case. NumPy is imported only when one is saved."""

import os
from typing import Any


def save_case(
    path: str | os.PathLike[str],
    kernel: str | os.PathLike[str],
    column: Any = None,
    /,
    **inputs: Any,
) -> list[str]:
    """Writes a file for `replay` and `--case`, with its arrays beside it, and gives its symbols.

    `kernel` is a spec file, a kernel or a symbol. The case is of each specialization that suits the
    arrays' types best. Each of its inputs is a number, an array of NumPy or Arrow, or the name of a
    part of `column`. An input that is left out takes the part of its own name.

    Any column has `values`, their `length`, and their nulls as `valid` (bools) and `bitmap`. One
    of lists also has `offsets`, `starts`, `stops`, `lists`, `list_valid` and `list_bitmap`.
    """
    from lockstep._saving import save

    return save(os.fspath(path), os.fspath(kernel), column, inputs)
