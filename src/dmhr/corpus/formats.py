"""What a file's name says about its content."""

from pathlib import PurePosixPath

from dmhr.errors import InputError

# Rough sizes of Croatian text after unpacking, for one byte of a packed file.
EXPANSION = {".gz": 3.5, ".tgz": 3.5, ".zip": 3.5, ".zst": 3.5, ".bz2": 4.5, ".xz": 4.5}

_FORMATS = {
    ".txt": "text",
    ".xml": "tei",
    ".tei": "tei",
    ".vert": "vertical",
    ".vrt": "vertical",
    ".prevert": "prevertical",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".tok": "tokenised",
    ".conll": "conll",
    ".conllu": "conll",
    ".conllx": "conll",
}
_NOT_TEXT = frozenset(
    {".doc", ".docx", ".epub", ".htm", ".html", ".odt", ".pdf", ".rtf", ".xls", ".xlsx", ".ods"}
    | {".7z", ".rar", ".db", ".gif", ".jpeg", ".jpg", ".png", ".parquet"}
)


def suffixes(name: str) -> list[str]:
    return PurePosixPath(name.lower()).suffixes


def archive_kind(name: str) -> str | None:
    endings = suffixes(name)
    if endings[-1:] == [".zip"]:
        return "zip"
    return "tar" if ".tar" in endings[-2:] or endings[-1:] == [".tgz"] else None


def is_text(name: str) -> bool:
    return _NOT_TEXT.isdisjoint(suffixes(name)[-1:])


def named_format(name: str) -> str | None:
    """The format that the last known extension stands for, as in `a.jsonl.gz`."""
    return next((_FORMATS[end] for end in reversed(suffixes(name)) if end in _FORMATS), None)


def format_of(name: str, setting: str | None) -> str:
    if not is_text(name):
        raise InputError(f"{name}: this kind of file cannot be read. Save it as plain text")
    return setting or named_format(name) or "text"
