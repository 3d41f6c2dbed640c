#!/usr/bin/env python3
"""pick.yml in NumPy, with the faults that $FAULT names."""

import os
import sys
from typing import Any

import numpy as np

import lockstep

FAULTS = os.environ["FAULT"].split()


def start() -> None:
    if "cannot-start" in FAULTS:
        raise ImportError("no such library")


trial = lockstep.Trial("pick", convert=np.asarray, start=start, vague_failures="vague" in FAULTS)


@trial.kernel("pick")
def pick(result: Any, table: list[Any], rows: int, width: int, row: int, fill: float) -> None:
    assert len(table) == rows and len(result) == width
    if row >= rows and "accepts" in FAULTS:
        return
    if row >= rows and "no-position" in FAULTS:
        raise lockstep.Failure("something is wrong")
    if row >= rows and "raises" not in FAULTS:
        raise lockstep.Failure("no such row", attempt=row)
    result[:] = table[row] if row >= 0 else 0 if "ignores-fill" in FAULTS else fill


sys.exit(trial.run())
