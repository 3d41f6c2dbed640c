"""Finds the installed tree that goes with this module."""

import os
import shutil
import sys
from pathlib import Path


def prefix() -> Path:
    """The folder that holds Lockstep's `bin`, `include` and `lib`.

    It is that of the command named by $LOCKSTEP, or else the one installed with this module, or
    else that of the `lockstep` on the PATH.
    """
    named = os.environ.get("LOCKSTEP")
    # An editable installation has the package in two folders.
    own = [Path(folder, "prefix") for folder in sys.modules["lockstep"].__path__]
    own.append(Path(__file__).resolve().parent / "../../../..")
    command = shutil.which(named or "lockstep")
    if named and not command:
        raise OSError(f"LOCKSTEP is {named}, which is not a command")
    beside = []
    if command:
        root = Path(command).resolve().parent.parent
        beside = [root, *root.glob("lib*/*/*-packages/lockstep/prefix"), root / "lockstep/prefix"]
    for folder in beside if named else own + beside:
        if (folder / "lib/liblockstep.so").exists():
            return folder.resolve()
    raise OSError(
        f"LOCKSTEP is {named}, which has no liblockstep.so"
        if named
        else "put the lockstep command on the PATH, or set LOCKSTEP to it"
    )
