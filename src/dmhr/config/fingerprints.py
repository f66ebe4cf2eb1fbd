"""Content hashes of settings and files, so that jobs rerun on content and not on timestamps."""

import dataclasses
import hashlib
import json
import os
from pathlib import Path
from typing import Any


def digest(value: Any, length: int = 12) -> str:
    """A short hash of any JSON value, which may hold dataclasses and sections of the settings."""
    text = json.dumps(value, sort_keys=True, default=_fields_of)
    return hashlib.sha256(text.encode()).hexdigest()[:length]


def _fields_of(record: Any) -> Any:
    return (
        dataclasses.asdict(record)
        if dataclasses.is_dataclass(type(record))
        else record.model_dump()
    )


class FileHashes:
    """SHA-256 of local files, remembered by size and timestamps so that each is read once."""

    def __init__(self, memory: Path) -> None:
        self.memory, self.changed = memory, False
        try:
            remembered = json.loads(memory.read_bytes())
            self.known = {path: (stamp, sha256) for path, (stamp, sha256) in remembered.items()}
        except (FileNotFoundError, ValueError, TypeError, AttributeError):
            self.known = {}  # it only saves time

    def of(self, path: str) -> str:
        if os.path.isdir(path):
            files = sorted(file for file in Path(path).rglob("*") if file.is_file())
            return digest([[str(file.relative_to(path)), self.of(str(file))] for file in files], 64)
        status = os.stat(path)
        # The change time catches an edit that put the old modification time back.
        key, stamp = os.path.abspath(path), [status.st_size, status.st_mtime_ns, status.st_ctime_ns]
        if self.known.get(key, [None])[0] != stamp:
            with open(path, "rb") as file:
                self.known[key] = stamp, hashlib.file_digest(file, "sha256").hexdigest()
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
