"""What a file's name says about how it is packed."""

from pathlib import PurePosixPath

# Rough sizes of Croatian text after unpacking, for one byte of a packed file.
_EXPANSION = {".gz": 3.5, ".tgz": 3.5, ".zip": 3.5, ".zst": 3.5, ".bz2": 4.5, ".xz": 4.5}


def suffixes(name: str) -> list[str]:
    return PurePosixPath(name.lower()).suffixes


def _last_suffix(name: str) -> str:
    return PurePosixPath(name.lower()).suffix


def expansion(name: str) -> float:
    return _EXPANSION.get(_last_suffix(name), 1)


def is_compressed(name: str) -> bool:
    return expansion(name) > 1


def archive_kind(name: str) -> str | None:
    if _last_suffix(name) == ".zip":
        return "zip"
    if _last_suffix(name) == ".tgz" or ".tar" in suffixes(name)[-2:]:
        return "tar"
    return None


def is_packed(name: str) -> bool:
    return is_compressed(name) or archive_kind(name) is not None
