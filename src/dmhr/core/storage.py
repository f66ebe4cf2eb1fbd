"""The stored form of tensors, models and counts: a folder of open files with a manifest.

`manifest.json` holds the kind, the format version and a checksum of every file. Arrays are
`.npy` files, and lists of strings are UTF-8 `.txt` files with one string a line.
"""

import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import xxhash

from dmhr.core.files import StrPath, atomic, read_json, write_json
from dmhr.core.progress import log
from dmhr.core.spill import release_pages, watched
from dmhr.errors import InputError, Unavailable

FORMAT_VERSION = 1
MANIFEST = "manifest.json"
# A fingerprint covers all of a file up to the first size, and the end of a larger one.
_WHOLE_BYTES = 2**20
_END_BYTES = 2**16
_BLOCK_BYTES = 2**19
# A larger file is read whole again only if the file system says that it has been touched.
_ALWAYS_CHECKED_BYTES = 2**25
_CHECKED = ".checked"
_SNAKEMAKES_MARK = ".snakemake_timestamp"
Loaded = TypeVar("Loaded")


class Writer:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.facts: dict[str, Any] = {}

    def array(self, name: str, array: np.ndarray) -> None:
        np.save(self.folder / f"{name}.npy", array, allow_pickle=False)
        release_pages()

    def strings(self, name: str, strings: list[str]) -> None:
        text = "".join(f"{string}\n" for string in strings)
        (self.folder / f"{name}.txt").write_bytes(text.encode())


@contextmanager
def writing(path: StrPath, kind: str) -> Iterator[Writer]:
    _require_replaceable(Path(path))
    with atomic(path) as folder:
        folder.mkdir()
        writer = Writer(folder)
        yield writer
        checksums = {file.name: _checksum(file) for file in sorted(folder.iterdir())}
        manifest = {
            "kind": kind,
            "version": FORMAT_VERSION,
            "facts": writer.facts,
            "xxh3_64": checksums,
        }
        write_json(folder / MANIFEST, manifest | {"seal": _seal(manifest)})
        if states := _states(folder, checksums):
            (folder / _CHECKED).write_text("\n".join(states.values()))


def _require_replaceable(folder: Path) -> None:
    """Only what an earlier `writing` stored may be replaced, as by `model.save("texts")`."""
    if not folder.is_dir():
        return
    ours = {_CHECKED, _SNAKEMAKES_MARK}
    with suppress(InputError):
        ours |= {MANIFEST, *_manifest(folder)["xxh3_64"]}
    if others := sorted({path.name for path in folder.iterdir()} - ours):
        raise InputError(
            f"{folder} holds {others[0]}, which dmhr did not store there: choose another folder"
        )


@contextmanager
def skippable(path: StrPath) -> Iterator[None]:
    """If the corpus cannot give this artefact, store the reason in its place."""
    try:
        yield
    except Unavailable as reason:
        log.warning("%s is skipped: %s", Path(path).name, reason)
        with writing(path, "skipped") as writer:
            writer.facts["reason"] = str(reason)


def skip_reason(path: StrPath) -> str | None:
    manifest = _manifest(Path(path))
    return manifest["facts"]["reason"] if manifest["kind"] == "skipped" else None


def available(paths: Iterable[StrPath], load: Callable[[StrPath], Loaded]) -> dict[str, Loaded]:
    """Those that were not skipped, by name. If all were, the first one's reason is raised."""
    reasons = {path: skip_reason(path) for path in paths}
    if all(reasons.values()):
        raise Unavailable(next(iter(reasons.values())))
    for path, reason in reasons.items():
        if reason:
            log.warning("Going on without %s: %s", Path(path).name, reason)
    return {Path(path).name: load(path) for path, reason in reasons.items() if not reason}


class Stored:
    """A stored folder, checked whole on opening. Its arrays are memory-mapped."""

    def __init__(self, path: StrPath, kind: str) -> None:
        self.folder = Path(path)
        manifest = _manifest(self.folder)
        self.facts: dict[str, Any] = manifest["facts"]
        if manifest["kind"] == "skipped":
            raise Unavailable(self.facts["reason"])
        if manifest["kind"] != kind:
            raise InputError(f"{path}: expected a {kind}, found a {manifest['kind']}")
        self.files: dict[str, str] = manifest["xxh3_64"]
        self._verify()

    def _verify(self) -> None:
        states = _states(self.folder, self.files)
        checked_states = []
        with suppress(OSError, ValueError):
            checked_states = (self.folder / _CHECKED).read_text().splitlines()
        for name, expected in self.files.items():
            if states.get(name) in checked_states:
                continue
            file = self.folder / name
            if not file.is_file() or _checksum(file) != expected:
                raise InputError(
                    f"{file} is missing or corrupt: delete {self.folder} and run again"
                )
        if set(states.values()) - set(checked_states):
            with suppress(OSError):  # others' results may be read-only
                (self.folder / _CHECKED).write_text("\n".join(states.values()))

    def has(self, name: str) -> bool:
        return f"{name}.npy" in self.files

    def array(self, name: str) -> np.ndarray:
        return watched(np.load(self.folder / f"{name}.npy", mmap_mode="r", allow_pickle=False))

    def strings(self, name: str) -> list[str]:
        return (self.folder / f"{name}.txt").read_bytes().decode().split("\n")[:-1]


def fingerprint(path: StrPath) -> str | None:
    """Tells one version of an artefact from another, quickly at any size. None if it is absent.

    A stored folder goes by its manifest, and a large file by its size and its end.
    """
    path = Path(path)
    if (path / MANIFEST).is_file():
        path /= MANIFEST
    if path.is_dir():
        parts = [(file.name, fingerprint(file)) for file in sorted(path.glob("[!.]*"))]
        return xxhash.xxh3_64_hexdigest(repr(parts).encode())
    if not path.exists():
        return None
    size = path.stat().st_size
    with path.open("rb") as file:
        file.seek(0 if size <= _WHOLE_BYTES else size - _END_BYTES)
        return xxhash.xxh3_64_hexdigest(file.read(), size)


def _manifest(folder: Path) -> dict[str, Any]:
    file = folder / MANIFEST
    corrupt = InputError(f"{file} is missing or corrupt: delete {folder} and run again")
    try:
        manifest = read_json(file)
        version = manifest["version"]
    except (FileNotFoundError, NotADirectoryError, ValueError, KeyError, TypeError) as error:
        raise corrupt from error
    if version != FORMAT_VERSION:
        raise InputError(
            f"{folder} has format version {version}, and this dmhr reads {FORMAT_VERSION}: "
            "upgrade dmhr"
        )
    if manifest.pop("seal", None) != _seal(manifest):
        raise corrupt
    return manifest


def _states(folder: Path, checksums: dict[str, str]) -> dict[str, str]:
    """For each large file, a line that any write, copy or other checksum would change."""
    states = {}
    for name, checksum in checksums.items():
        file = folder / name
        if file.is_file() and (status := file.stat()).st_size > _ALWAYS_CHECKED_BYTES:
            times = f"{status.st_mtime_ns} {status.st_ctime_ns}"
            states[name] = f"{checksum} {status.st_ino} {status.st_size} {times} ok"
    return states


def _seal(manifest: dict[str, Any]) -> str:
    return xxhash.xxh3_64_hexdigest(json.dumps(manifest, sort_keys=True).encode())


def _checksum(file: Path) -> str:
    state = xxhash.xxh3_64()
    with file.open("rb", buffering=0) as stream:
        while block := stream.read(_BLOCK_BYTES):
            state.update(block)
    return state.hexdigest()
