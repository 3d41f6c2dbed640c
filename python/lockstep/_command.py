"""Questions to the lockstep command."""

import json
import subprocess
from collections.abc import Sequence
from typing import Any

from lockstep._prefix import prefix


def is_spec_path(name: str) -> bool:
    return "/" in name or name.lower().endswith((".yml", ".yaml"))


def ask(*words: str) -> "subprocess.CompletedProcess[str]":
    command = [str(prefix() / "bin/lockstep"), *words]
    return subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)


def specializations(names: Sequence[str], suite: str | None = None) -> list[dict[str, Any]]:
    """Each has its `symbol` and its `arguments`, and the name of its `kernel`."""
    done = ask("list", "--json", *(["--suite", suite] if suite else []), "--", *names)
    if done.returncode != 0:
        raise ValueError(done.stderr.strip())
    return [
        {**specialization, "kernel": kernel["name"]}
        for kernel in json.loads(done.stdout)["kernels"]
        for specialization in kernel["specializations"]
    ]
