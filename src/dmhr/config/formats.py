"""What a file's name says about its content, and which files of a folder or archive are corpus."""

import re
from fnmatch import fnmatch
from pathlib import PurePosixPath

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
_FORMATS = {f".{end}": name for name, endings in _ENDINGS.items() for end in endings.split()}
TABLES = {"csv", "xlsx"}
RECORDS = {"json", "jsonl", "parquet", *TABLES}
# Their sentences take a way of their own, so an archive cannot mix them with other formats.
PREPARED = {"conll", "vertical", "tokenised"}
_UNREADABLE = re.compile(r"\.(doc|rtf|xls|ods|7z|rar|db|gif|jpe?g|png|mp[34]|bak)$")
_PAPERWORK = re.compile(r"(00)?readme|licen[cs]e|copying|.*-meta(-en)?\.tsv$|decisions\.tsv$")
_PACKING = re.compile(r"(\.(tar|tgz|zip|gz|bz2|xz|zst))+$")


def named_format(name: str) -> str | None:
    """The format that the last known extension stands for, as in `a.jsonl.gz`."""
    return next((_FORMATS[end] for end in reversed(suffixes(name)) if end in _FORMATS), None)


def format_of(name: str, setting: str | None) -> str:
    if _UNREADABLE.search(name.lower()):
        raise InputError(f"{name}: this kind of file cannot be read. Save it as plain text")
    found = setting or named_format(name)
    # An archive's members say what they are, and a name without an extension is plain text's.
    if not found and not archive_kind(name) and suffixes(_PACKING.sub("", name.lower())):
        raise InputError(f"{name}: the name does not tell its format. Set the source's `format`")
    return found or "text"


def is_corpus(name: str, setting: str | None) -> bool:
    """For a file that was found in a folder or an archive, and not named by the user."""
    if _PAPERWORK.match(PurePosixPath(name.lower()).name):
        return False
    try:
        format_of(name, setting)
    except InputError:
        return False
    # Any line-based format may be saved as .txt, and the web corpora's as .xml.
    alike = {None, setting} | ({"text"} if setting != "tei" else set())
    alike |= {"tei"} if setting in ("vertical", "prevertical") else set()
    alike |= {"json", "jsonl"} if setting in ("json", "jsonl") else set()
    return not setting or named_format(name) in alike


def is_member(name: str, setting: str | None, pattern: str | None) -> bool:
    """`pattern` is the source's `members`."""
    if pattern:
        return fnmatch(name, pattern)
    parts = PurePosixPath(name.lower()).parts
    hidden = any(part.startswith((".", "__macosx", "~$")) and part != ".." for part in parts)
    return not hidden and not archive_kind(name) and is_corpus(name, setting)
