#!/usr/bin/env python3
"""pick.yml in NumPy, with the faults that $FAULT names."""

import os
import sys
import time
from typing import Any

import numpy as np

import lockstep

FAULTS = os.environ["FAULT"].split()
DATA = np.ones(2200 << 20 if "holds-data" in FAULTS else 0, np.uint8)


def start() -> None:
    if "cannot-start" in FAULTS:
        raise ImportError("no such library")


trial = lockstep.Trial("pick", convert=np.asarray, start=start, vague_failures="vague" in FAULTS)


@trial.kernel("pick")
def pick(result: Any, table: list[Any], rows: int, width: int, row: int, fill: float) -> None:
    assert len(table) == rows and len(result) == width
    if DATA.size > 0 and DATA[0] == 1:  # one call is long enough for its memory to be measured
        DATA[0] = 0
        time.sleep(0.3)
    if row >= rows and "accepts" in FAULTS:
        return
    if row >= rows and "no-position" in FAULTS:
        raise lockstep.Failure("something is wrong")
    if row >= rows and "raises" not in FAULTS:
        raise lockstep.Failure("no such row", attempt=row)
    if isinstance(fill, float) and result.dtype == np.uint16:  # the bits of a bfloat16
        fill = int(np.float32(fill).view(np.uint32)) >> 16
    result[:] = table[row] if row >= 0 else 0 if "ignores-fill" in FAULTS else fill


sys.exit(trial.run())
