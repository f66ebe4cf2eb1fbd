"""Benchmarks rewrite their generated data, so they first make sure that it is theirs."""

import os
from pathlib import Path

from dmhr.errors import InputError


def claimed(path: Path) -> Path:
    """The path, if it is free or a benchmark made it. A hidden file beside it remembers that."""
    mark = path.with_name(f".{path.name}.made-by-benchmarks")
    if os.path.lexists(path) and not mark.exists():
        raise InputError(
            f"{path} is not marked as a benchmark's, and would be replaced: "
            "move it away, or choose another folder for the generated data"
        )
    mark.parent.mkdir(parents=True, exist_ok=True)
    mark.touch()
    return path
