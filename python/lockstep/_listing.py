"""What `lockstep list` says of some kernels."""

import json
import subprocess
from collections.abc import Sequence
from typing import Any

from lockstep._prefix import prefix


def specializations(names: Sequence[str], suite: str | None = None) -> list[dict[str, Any]]:
    """Each has its `symbol` and its `arguments`, and the name of its `kernel`."""
    words = [str(prefix() / "bin/lockstep"), "list", "--json"]
    words += ["--suite", suite] if suite else []
    done = subprocess.run([*words, "--", *names], capture_output=True, check=False)
    if done.returncode != 0:
        raise ValueError(done.stderr.decode(errors="replace").strip())
    return [
        {**specialization, "kernel": kernel["name"]}
        for kernel in json.loads(done.stdout)["kernels"]
        for specialization in kernel["specializations"]
    ]
