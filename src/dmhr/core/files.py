"""Atomic outputs: a file or folder is either whole or absent."""

import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

StrPath = str | os.PathLike[str]


@contextmanager
def atomic(path: StrPath) -> Iterator[Path]:
    """Yield a hidden path to write a file or folder to; it becomes `path` on success.

    This replaces what is at `path`, so a path that the user names must be checked first.
    """
    final = Path(path)
    if final.is_symlink() and final.is_file():
        final = final.resolve()  # the link is the user's, as to a table that colleagues share
    final.parent.mkdir(parents=True, exist_ok=True)
    # A fixed name lets a rerun clear what a killed job left. The suffix stays last.
    partial = final.with_name(f".partial.{final.name}")
    _remove(partial)
    try:
        yield partial
        if final.is_file() and partial.is_file():
            with suppress(OSError):  # some shared drives have no permissions
                shutil.copymode(final, partial)
        # Only a folder takes a folder's place: a file that is sent there fails instead.
        if final.is_dir() and partial.is_dir():
            shutil.rmtree(final)
        partial.replace(final)
    finally:
        _remove(partial)


def _remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


def write_text(path: StrPath, text: str) -> None:
    with atomic(path) as partial:
        partial.write_text(text, encoding="utf-8", newline="\n")


def write_json(path: StrPath, value: Any) -> None:
    write_text(path, json.dumps(value, ensure_ascii=False, indent=1) + "\n")


def read_json(path: StrPath) -> Any:
    return json.loads(Path(path).read_text(encoding="utf-8"))


@contextmanager
def scratch_beside(output: StrPath) -> Iterator[Path]:
    """A working folder on the output's disk, since /tmp is often small. Its name is fixed too."""
    folder = Path(output).with_name(f".scratch.{Path(output).name}")
    _remove(folder)
    folder.mkdir(parents=True)
    try:
        yield folder
    finally:
        _remove(folder)
