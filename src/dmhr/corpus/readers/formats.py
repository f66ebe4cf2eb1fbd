"""What a file's name says about its content."""

from dmhr.core.filenames import is_text, suffixes
from dmhr.errors import InputError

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


def named_format(name: str) -> str | None:
    """The format that the last known extension stands for, as in `a.jsonl.gz`."""
    return next((_FORMATS[end] for end in reversed(suffixes(name)) if end in _FORMATS), None)


def format_of(name: str, setting: str | None) -> str:
    if not is_text(name):
        raise InputError(f"{name}: this kind of file cannot be read. Save it as plain text")
    return setting or named_format(name) or "text"
