"""Content hashes of code and data, so that jobs rerun on content and not on timestamps."""

import hashlib
import json
import os
import re
from functools import cache
from pathlib import Path
from typing import Any

PACKAGE = Path(__file__).resolve().parents[1]
# These cannot change a result.
_PLUMBING = {"dmhr", "dmhr.errors", "dmhr.core.files", "dmhr.runner.job", "dmhr.core.progress"}
_IMPORT = re.compile(
    r"^\s*(?:from (dmhr[\w.]*) import (\([^)]*\)|.*)|import (dmhr[\w.]*))", re.MULTILINE
)


def digest(value: Any, length: int = 12) -> str:
    """A short hash of any JSON value."""
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:length]


@cache
def code_digest(script: Path, *modules: str) -> str:
    """Hash a script, the named modules, all that they import, and their packages' data files."""
    seen: set[Path] = set()
    waiting = [script, *(file for name in modules for file in _module_files(name))]
    while waiting:
        file = waiting.pop()
        if file not in seen:
            seen.add(file)
            waiting += _imported_files(file)
    packages = {file.parent for file in seen if PACKAGE in file.parent.parents}
    data = {file for package in packages for file in _data_files(package)}
    return digest(sorted(_content_hash(file) for file in seen | data))


@cache
def _content_hash(file: Path) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest()


@cache
def _imported_files(file: Path) -> list[Path]:
    names = []
    for package, members, module in _IMPORT.findall(file.read_text(encoding="utf-8")):
        names += [package or module, *(f"{package}.{m}" for m in re.findall(r"\w+", members))]
    return [found for name in names for found in _module_files(name)]


def _module_files(name: str) -> list[Path]:
    base = PACKAGE.parent.joinpath(*name.split("."))
    candidates = [] if name in _PLUMBING else [base.with_suffix(".py"), base / "__init__.py"]
    return [file for file in candidates if file.is_file()]


@cache
def _data_files(package: Path) -> list[Path]:
    return [
        file
        for file in package.rglob("*")
        if file.is_file()
        and file.suffix != ".py"
        and "__pycache__" not in file.parts
        and not file.name.startswith(".")
    ]


class FileHashes:
    """SHA-256 of local files, remembered by size and timestamps so that each is read once."""

    def __init__(self, memory: Path) -> None:
        self.memory = memory
        self.known = json.loads(memory.read_text(encoding="utf-8")) if memory.exists() else {}
        self.changed = False

    def of(self, path: str) -> str:
        if os.path.isdir(path):
            files = sorted(file for file in Path(path).rglob("*") if file.is_file())
            return digest([[str(file.relative_to(path)), self.of(str(file))] for file in files], 64)
        status = os.stat(path)
        # The change time catches an edit that put the old modification time back.
        key, stamp = os.path.abspath(path), [status.st_size, status.st_mtime_ns, status.st_ctime_ns]
        if self.known.get(key, [None])[0] != stamp:
            with open(path, "rb") as file:
                self.known[key] = [stamp, hashlib.file_digest(file, "sha256").hexdigest()]
            self.changed = True
        return self.known[key][1]

    def save(self) -> None:
        if self.changed:
            self.memory.parent.mkdir(parents=True, exist_ok=True)
            # Cluster jobs may save at the same time, so each writes under its own name.
            partial = self.memory.with_suffix(f".{os.getpid()}")
            partial.write_text(json.dumps(self.known), encoding="utf-8")
            partial.replace(self.memory)
            self.changed = False
