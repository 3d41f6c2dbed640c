"""A digest of the code and data that kernels can reach.

A file that is imported again need not give the kernels that its caller now has: a test may have
patched a function or set a flag. Equal digests say that it has not. Installed packages are not
entered, since their caches always differ. A function that was patched into one still shows, and so
does a number that the caller's code names.
"""

import gc
import hashlib
import os
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import suppress
from types import BuiltinFunctionType, CodeType, FunctionType, ModuleType
from typing import Any

PLAIN = (type(None), int, float, complex, str, bytes)
STANDARD_LIBRARY = sysconfig.get_path("stdlib")
OF_THREADS = {"_queue", "_thread", "concurrent", "multiprocessing", "queue", "threading"}
OF_THE_PROCESS = {"_io", "logging", "os"}


class State:
    def __init__(self, root: object) -> None:
        self.needs_threads = False  # it reaches a lock, a queue, a pool or the like
        self._hash = hashlib.sha256()
        seen: dict[int, object] = {}  # holds each, so that no id is used again
        waiting = [root, sorted(_patches())]
        while waiting:
            value = waiting.pop()
            if isinstance(value, PLAIN):
                self._add(hex(value) if isinstance(value, int) else repr(value))
            elif id(value) not in seen:
                seen[id(value)] = value
                self._add(type(value).__qualname__)
                waiting.extend(self._parts(value))
        self.digest = self._hash.hexdigest()

    def _add(self, text: str) -> None:
        self._hash.update(text.encode(errors="replace") + b"\0")

    def _parts(self, value: Any) -> Iterator[object]:
        package = str(type(value).__module__).partition(".")[0]
        if isinstance(value, FunctionType):
            yield from _parts_of_function(value)
        elif isinstance(value, type):
            yield value.__qualname__
            if not _is_installed(sys.modules.get(value.__module__)):
                yield value.__bases__
                yield [part for name, part in vars(value).items() if name != "__module__"]
        elif isinstance(value, BuiltinFunctionType):
            yield value.__qualname__
            yield value.__self__
        elif isinstance(value, ModuleType) or package in OF_THE_PROCESS:
            return
        elif package in OF_THREADS:
            self.needs_threads = True
        elif isinstance(value, dict):
            yield from value.items()
        elif isinstance(value, set | frozenset):
            yield from sorted(value, key=repr)
        else:
            with suppress(TypeError, ValueError, BufferError):  # unless it is an array
                view = memoryview(value)
                self._add(f"{view.format} {view.shape}")
                self._hash.update(view if view.c_contiguous else view.tobytes())
            attributes = getattr(value, "__dict__", {})  # first, as it changes the referents
            if package in sys.stdlib_module_names or not _is_installed(sys.modules.get(package)):
                yield from gc.get_referents(value)
            else:  # a NumPy function, or what a decorator such as Numba's made
                yield attributes.get("__wrapped__")
                yield getattr(value, "__name__", None)


def _is_installed(module: object) -> bool:
    """Whether it is of the standard library or an installed package. A script's is not."""
    if getattr(module, "__name__", "").partition(".")[0] in sys.stdlib_module_names:
        return True
    return _is_installed_file(getattr(module, "__file__", None) or "")


def _is_installed_file(path: str) -> bool:
    return "-packages/" in path or path.startswith((STANDARD_LIBRARY, "<frozen"))


def _names_in(code: CodeType) -> set[str]:
    """But for those that pytest adds as it rewrites an assertion."""
    inner = (_names_in(part) for part in code.co_consts if isinstance(part, CodeType))
    return {name for name in code.co_names if name.isidentifier()}.union(*inner)


def _parts_of_function(function: FunctionType) -> Iterator[object]:
    code = function.__code__
    yield f"{os.path.realpath(code.co_filename)}:{code.co_firstlineno}:{code.co_name}"
    yield function.__defaults__
    yield function.__kwdefaults__
    yield vars(function)
    reached = gc.get_referents(*function.__closure__ or ())
    yield reached
    if _is_installed_file(code.co_filename):
        return
    names = sorted(_names_in(code))
    values = [function.__globals__.get(name) for name in names]
    yield from (value for value in values if value is not None)
    modules = [x for x in (*values, *reached) if isinstance(x, ModuleType)]
    # What the function imports for itself.
    modules += [x for x in map(sys.modules.get, names) if x and not _is_installed(x)]
    for module in modules:  # which grows
        for value in (vars(module).get(name) for name in names):
            if isinstance(value, ModuleType):
                modules += [] if value in modules else [value]
            elif value is not None and (not _is_installed(module) or isinstance(value, PLAIN)):
                yield value
            elif callable(value):
                yield str(getattr(value, "__name__", None))


def _patches() -> Iterator[str]:
    """The mocks and the caller's own functions that lie in installed modules and their classes."""
    for module_name, module in list(sys.modules.items()):
        if type(module) is not ModuleType or not _is_installed(module):
            continue
        spaces = [vars(module).copy()]
        spaces += [vars(x).copy() for x in spaces[0].values() if issubclass(type(x), type)]
        for name, value in (item for space in spaces for item in space.items()):
            if type(value) is FunctionType:
                file = value.__code__.co_filename
                if not _is_installed_file(file) and not file.startswith("<"):
                    yield f"{module_name}.{name} is {file}:{value.__code__.co_firstlineno}"
            elif type(value).__module__ == "unittest.mock" and hasattr(value, "_mock_name"):
                yield f"{module_name}.{name} is a mock"
