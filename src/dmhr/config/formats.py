"""What a file's name says about its content, and which files of a folder or archive are corpus."""

import re
from collections.abc import Sequence
from fnmatch import fnmatch
from pathlib import PurePosixPath
from typing import TYPE_CHECKING, Literal

from dmhr.core.filenames import archive_kind, suffixes
from dmhr.errors import InputError

_ENDINGS = {
    "text": "txt text",
    "tokenised": "tok",
    "tei": "xml tei",
    "vertical": "vert vrt",
    "prevertical": "prevert",
    "conll": "conll conllu conllx conllup",
    "docx": "docx",
    "odt": "odt",
    "pdf": "pdf",
    "epub": "epub",
    "html": "html htm xhtml",
    "markdown": "md markdown",
    "subtitles": "srt vtt ass ssa",
    "json": "json",
    "jsonl": "jsonl ndjson",
    "csv": "csv tsv",
    "xlsx": "xlsx",
    "parquet": "parquet",
}
_FORMAT_OF_SUFFIX = {
    f".{ending}": format for format, endings in _ENDINGS.items() for ending in endings.split()
}
# The setting `format` is checked against the table above, which a type checker cannot follow.
if TYPE_CHECKING:
    Format = str
else:
    Format = Literal[tuple(_ENDINGS)]

TABLES = {"csv", "xlsx"}
RECORDS = {"json", "jsonl", "parquet"} | TABLES
# These are already cut into sentences, so an archive cannot mix them with other formats.
PREPARED = {"conll", "vertical", "tokenised"}

_UNREADABLE = re.compile(r"\.(doc|rtf|xls|ods|7z|rar|db|gif|jpe?g|png|mp[34]|bak)$")
_PAPERWORK = re.compile(r"(00)?readme|licen[cs]e|copying|.*-meta(-en)?\.tsv$|decisions\.tsv$")
_PACKING = re.compile(r"(\.(tar|tgz|zip|gz|bz2|xz|zst))+$")


def named_format(name: str) -> str | None:
    """The format that the last known extension stands for, as in `a.jsonl.gz`."""
    for suffix in reversed(suffixes(name)):
        if suffix in _FORMAT_OF_SUFFIX:
            return _FORMAT_OF_SUFFIX[suffix]
    return None


def format_of(name: str, setting: str | None) -> str:
    """`setting` is the source's `format`, here and below."""
    if _UNREADABLE.search(name.lower()):
        raise InputError(f"{name}: this kind of file cannot be read. Save it as plain text")
    if format := setting or named_format(name):
        return format
    # An archive's members say what they are, and a name without an extension is plain text's.
    has_extension = bool(suffixes(_PACKING.sub("", name.lower())))
    if has_extension and not archive_kind(name):
        raise InputError(f"{name}: the name does not tell its format. Set the source's `format`")
    return "text"


def is_corpus(name: str, setting: str | None) -> bool:
    """For a file that was found in a folder or an archive, and not named by the user."""
    if _PAPERWORK.match(PurePosixPath(name.lower()).name):
        return False
    try:
        format_of(name, setting)
    except InputError:
        return False
    return not setting or _may_be_named(setting, named_format(name))


def _may_be_named(format: str, named: str | None) -> bool:
    """Whether a file in `format` may have a name that stands for the format `named`."""
    match named:
        case None:
            return True
        case "text":  # any line-based format may be saved as .txt
            return format != "tei"
        case "tei":  # the web corpora are saved as .xml
            return format in ("tei", "vertical", "prevertical")
        case "json" | "jsonl":
            return format in ("json", "jsonl")
    return format == named


def is_member(name: str, setting: str | None, pattern: str | Sequence[str] | None) -> bool:
    """Whether a file of an archive is read. `pattern` is the source's `members`: one or more."""
    if pattern:
        alternatives = [pattern] if isinstance(pattern, str) else pattern
        return any(fnmatch(name, alternative) for alternative in alternatives)
    parts = PurePosixPath(name.lower()).parts
    hidden = any(part.startswith((".", "__macosx", "~$")) and part != ".." for part in parts)
    return not hidden and not archive_kind(name) and is_corpus(name, setting)
