"""Runs Awkward Array's `cuda` backend on Lockstep's kernels.

import lockstep.awkward
lockstep.awkward.enable()
"""

import threading
import warnings
from importlib.metadata import version

# Another release may give a kernel other arguments, or another meaning, under the same name.
CHECKED = ("2.16.0", "60")  # awkward and awkward-cpp

_lock = threading.RLock()
_is_enabled = False
_noticed: set[str] = set()


class FallbackWarning(UserWarning):
    """A kernel, or all of a release of Awkward, keeps Awkward's own code."""


def _notice(message: str) -> None:
    with _lock:
        is_new = message not in _noticed
        _noticed.add(message)
    if is_new:
        warnings.warn(message, FallbackWarning, stacklevel=3)


def enable() -> bool:
    """Switches every thread to Lockstep's kernels, and returns whether it did.

    With a release of Awkward that has not been checked, it warns once and changes nothing.
    """
    global _is_enabled
    import awkward

    found = (awkward.__version__, version("awkward-cpp"))
    if found != CHECKED:
        _notice(
            "Awkward {} with awkward-cpp {} keeps its own GPU kernels: ".format(*found)
            + "Lockstep's are for {} with {}".format(*CHECKED)
        )
        return False
    from lockstep import _awkward_backend

    with _lock:
        if not _is_enabled:
            _awkward_backend.install(_notice)
            _is_enabled = True
    return True


def disable() -> None:
    """Gives Awkward its own kernels back."""
    global _is_enabled
    with _lock:
        if _is_enabled:
            from lockstep import _awkward_backend

            _awkward_backend.remove()
            _is_enabled = False
