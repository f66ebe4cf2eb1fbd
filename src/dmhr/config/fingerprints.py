"""Content hashes of settings and files, so that jobs rerun on content and not on timestamps."""

import dataclasses
import hashlib
import json
import os
import uuid
from pathlib import Path
from typing import Any, NamedTuple


def digest(value: Any, length: int = 12) -> str:
    """A short hash of any JSON value, which may hold dataclasses and sections of the settings."""
    text = json.dumps(value, sort_keys=True, default=_fields_of)
    return hashlib.sha256(text.encode()).hexdigest()[:length]


def _fields_of(record: Any) -> Any:
    if hasattr(record, "model_dump"):  # asked this way, since look-ups must not import pydantic
        return record.model_dump()
    return dataclasses.asdict(record)


class _Remembered(NamedTuple):
    size_and_times: list[int]
    sha256: str


class FileHashes:
    """SHA-256 of local files, remembered by size and timestamps so that each is read once."""

    def __init__(self, memory: Path) -> None:
        self._memory = memory
        self._changed = False
        try:
            stored = json.loads(memory.read_bytes())
            self._known = {path: _Remembered(*entry) for path, entry in stored.items()}
        except (FileNotFoundError, ValueError, TypeError, AttributeError):
            self._known = {}  # the memory only saves time

    def of(self, path: str) -> str:
        return self._of_folder(path) if os.path.isdir(path) else self._of_file(path)

    def _of_folder(self, folder: str) -> str:
        files = sorted(file for file in Path(folder).rglob("*") if file.is_file())
        listing = [[str(file.relative_to(folder)), self._of_file(str(file))] for file in files]
        return digest(listing, 64)

    def _of_file(self, path: str) -> str:
        status = os.stat(path)
        # The change time catches an edit that put the old modification time back.
        size_and_times = [status.st_size, status.st_mtime_ns, status.st_ctime_ns]
        key = os.path.abspath(path)
        if key not in self._known or self._known[key].size_and_times != size_and_times:
            with open(path, "rb") as file:
                sha256 = hashlib.file_digest(file, "sha256").hexdigest()
            self._known[key] = _Remembered(size_and_times, sha256)
            self._changed = True
        return self._known[key].sha256

    def save(self) -> None:
        if self._changed:
            self._memory.parent.mkdir(parents=True, exist_ok=True)
            # Jobs on several machines may save at the same time, so each writes under its own name.
            partial = self._memory.with_suffix(f".{uuid.uuid4().hex}")
            partial.write_text(json.dumps(self._known), encoding="utf-8")
            partial.replace(self._memory)
            self._changed = False
