"""Fits a caller's arrays to a kernel's inputs, and writes them as a saved case."""

import json
import tempfile
from pathlib import Path
from typing import Any

import numpy as np

from lockstep._columns import column_of, is_arrow
from lockstep._command import ask, is_spec_path, specializations

HEADING = "format: 1\ntests:\n"
# The parts of a column that carry its nulls.
NULLS = {"values": ("valid", "bitmap"), "lists": ("list_valid", "list_bitmap")}


class Misfit(ValueError):
    """A value that one specialization's type cannot hold."""


def save(path: str, kernel: str, column: Any, given: dict[str, Any]) -> list[str]:
    if Path(path).exists() and not Path(path).read_bytes().startswith(HEADING.encode()):
        raise FileExistsError(f"{path} is not a saved case, so it will not be replaced")
    candidates = specializations([kernel])
    if len({candidate["kernel"] for candidate in candidates}) > 1:
        raise ValueError(f"`{kernel}` names more than one kernel")
    ranks = {argument["name"]: argument["rank"] for argument in _inputs(candidates[0])}
    named = _choose_parts(list(ranks), column, given)
    values = {name: _as_arrays(name, ranks[name], named[name]) for name in ranks}

    misfits = []
    cases: dict[str, dict[str, list[Any]]] = {}
    distances = [_distance(candidate, values) for candidate in candidates]
    for distance in sorted(set(distances)):
        for candidate in (
            x for x, own in zip(candidates, distances, strict=True) if own == distance
        ):
            try:
                cases[candidate["symbol"]] = {
                    argument["name"]: [_convert(x, argument) for x in values[argument["name"]]]
                    for argument in _inputs(candidate)
                }
            except Misfit as misfit:
                misfits.append(f"in {candidate['symbol']}, {misfit}")
        if cases:
            _write(Path(path), kernel, _files(Path(path), cases, ranks))
            return list(cases)
    raise ValueError(f"no specialization can hold this case: {misfits[0]}")


def _inputs(specialization: dict[str, Any]) -> list[dict[str, Any]]:
    return [x for x in specialization["arguments"] if x["role"] in ("in", "inout")]


def _choose_parts(names: list[str], column: Any, given: dict[str, Any]) -> dict[str, Any]:
    for name in given.keys() - names:
        raise ValueError(f"the kernel has no input `{name}`; it has {', '.join(names)}")
    parts = {} if column is None else column_of(column).parts()
    chosen = {name: given.get(name, name) for name in names}
    used = {name: part for name, part in chosen.items() if isinstance(part, str)}
    for name, part in used.items():
        if part not in parts:
            choices = f", or one of the column's parts: {', '.join(parts)}" if parts else ""
            raise ValueError(f"`{name}` needs a value{choices}")
    for level, (flags, bitmap) in NULLS.items():
        if not np.all(parts.get(flags, True)) and not {flags, bitmap} & set(used.values()):
            raise ValueError(
                f"some of the column's {level} are null; give an input the part "
                f"`{flags}` or `{bitmap}`, or fill or drop the nulls"
            )
    return chosen | {name: parts[part] for name, part in used.items()}


def _as_arrays(name: str, rank: int, value: Any) -> list[Any]:
    """A table's rows, or else the one array or scalar."""
    if rank == 2:
        rows = [row.values for row in value] if is_arrow(value) else value
        return [_as_arrays(name, 1, row)[0] for row in rows]
    if rank == 0:
        array = np.asarray(value.as_py() if hasattr(value, "as_py") else value)
        if array.ndim != 0:
            raise ValueError(f"`{name}` is a scalar, but was given an array")
        return [array]
    try:
        column = column_of(value)
    except ValueError as error:
        raise ValueError(f"`{name}`: {error}") from None
    if column.offsets is not None and not isinstance(value, np.ndarray):
        raise ValueError(f"`{name}` is a flat array; give lists as the column, before the inputs")
    if not column.valid.all():
        raise ValueError(f"`{name}` has nulls; give it as the column, or fill or drop them")
    return [column.values]


def _distance(specialization: dict[str, Any], values: dict[str, list[Any]]) -> tuple[int, int]:
    """How many arrays would change their kind of number, and how many their type."""
    pairs = [
        (array.dtype.name, argument["type"])
        for argument in _inputs(specialization)
        for array in values[argument["name"]]
        if argument["rank"] > 0
    ]
    kinds = sum(("float" in own) != ("float" in wanted) for own, wanted in pairs)
    return kinds, sum(own != wanted for own, wanted in pairs)


def _convert(array: Any, argument: dict[str, Any]) -> Any:
    """An array keeps every value. A float scalar is rounded, as a written one is."""
    name, wanted = argument["name"], argument["type"]
    if array.dtype.name == "bfloat16":
        array = array.astype(np.float32)
    elif array.dtype.kind in "mM":
        array = array.astype(np.int64)
    if array.dtype.kind not in "biuf":
        raise ValueError(f"`{name}` holds {array.dtype}, and not real numbers")
    if array.ndim == 0 and "float" in wanted:
        return array.astype(np.float64)
    with np.errstate(all="ignore"):
        converted = array.astype(np.float32 if wanted == "bfloat16" else wanted, copy=False)
        if converted.dtype != array.dtype:
            # Long doubles hold every integer of 64 bits.
            before, after = array.astype(np.longdouble), converted.astype(np.longdouble)
            changed = (before != after) & ~(np.isnan(before) & np.isnan(after))
            if changed.any():
                raise Misfit(f"{array[changed][0]} does not fit `{name}`, which is {wanted}")
    if wanted == "bfloat16":
        bits = np.ascontiguousarray(converted).view(np.uint32)
        if (bits & 0xFFFF).any():
            raise Misfit(f"{array[bits & 0xFFFF != 0][0]} does not fit `{name}`, which is bfloat16")
        return (bits >> 16).astype("<u2").tobytes()  # NumPy's format has no such type
    return converted


def _files(
    path: Path, cases: dict[str, dict[str, list[Any]]], ranks: dict[str, int]
) -> dict[str, Any]:
    files: dict[str, Any] = {}

    def listing(label: str, array: Any) -> str:
        if not isinstance(array, bytes) and array.ndim == 0:
            return str(array.item()).lower()
        ending = "bfloat16.bin" if isinstance(array, bytes) else f"{array.dtype.name}.npy"
        name = f"{path.stem}.{label}.{ending}"
        files[name] = array
        return f"{{file: {json.dumps(name, ensure_ascii=False)}}}"

    lines = HEADING.splitlines()
    for symbol, inputs in cases.items():
        lines += [f"- symbol: {json.dumps(symbol)}", "  inputs:" if inputs else "  inputs: {}"]
        for name, arrays in inputs.items():
            if ranks[name] == 2:
                rows = (listing(f"{name}.{row}", array) for row, array in enumerate(arrays))
                lines.append(f"    {name}: [{', '.join(rows)}]")
            else:
                lines.append(f"    {name}: {listing(name, arrays[0])}")
    files[path.name] = "\n".join([*lines, ""]).encode()
    return files


def _expect_legal(draft: Path, kernel: str) -> None:
    """Or a later run would blame the spec for an array that is too short, or a broken promise."""
    report = draft.with_name(f"{draft.name}.json")
    spec = ["--spec", kernel] if is_spec_path(kernel) else []
    done = ask("replay", *spec, "--only", "reference", "--json", str(report), "--", str(draft))
    if done.returncode == 0:
        return
    results = json.loads(report.read_text()).get("results", []) if report.exists() else []
    details = [finding["detail"] for result in results for finding in result["findings"]]
    why = details[0] if details else (done.stdout + done.stderr).strip()
    raise ValueError(f"the spec does not admit these inputs: {why}")


def _write(path: Path, kernel: str, files: dict[str, Any]) -> None:
    """An earlier case of this name is replaced only once all of the new one is written."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent) as drafts:
        for name, content in files.items():
            if isinstance(content, bytes):
                Path(drafts, name).write_bytes(content)
            else:
                np.save(Path(drafts, name), np.ascontiguousarray(content))
        _expect_legal(Path(drafts, path.name), kernel)
        for name in files:
            Path(drafts, name).replace(path.with_name(name))
