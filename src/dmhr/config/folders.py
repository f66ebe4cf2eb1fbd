"""From the folders and patterns of each source to its corpus files."""

import glob
import os
import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from dmhr.config.fingerprints import digest
from dmhr.config.formats import PREPARED, TABLES, is_corpus, named_format
from dmhr.config.home import CACHE
from dmhr.config.specs import is_spec, other_files
from dmhr.errors import InputError

# What editors and file managers leave in folders.
_LITTER = ("Thumbs.db", "desktop.ini", "__MACOSX")
# Snakemake takes braces for wildcards, and cannot log a name that is not UTF-8.
_AWKWARD = re.compile("[{}\ud800-\udfff]")


def expand_sources(settings: dict[str, Any], origin: Path) -> None:
    """Replace folders and patterns by their corpus files, each once, and list the rest."""
    seen: set[str] = set()
    ours = other_files(settings) | {os.path.realpath(name) for name in ("results", CACHE)}
    for name, source in settings["sources"].items():
        listed = source["files"] if isinstance(source["files"], list) else [source["files"]]
        files, skipped = [], []
        for spec in listed:
            if is_spec(spec) or os.path.isfile(spec):
                files.append(spec)
                continue
            found = _files_at(spec, ours)
            own = _corpus_among(found, source)
            skipped += [_AWKWARD.sub("_", path) for path in sorted(set(found) - set(own))]
            if not own:
                seen_instead = (
                    f" that is corpus text, only {', '.join(skipped[:5])}. Set its `format`"
                    if found
                    else ""
                )
                raise InputError(f"{origin}: source `{name}`: no file at {spec}{seen_instead}")
            files += own
            source["gathered"] = True
        for spec in files:
            key = os.path.realpath(spec) if isinstance(spec, str) else repr(spec)
            if key in seen:
                raise InputError(f"{origin}: {spec} is in the corpus twice")
            seen.add(key)
        source["files"] = [spec if is_spec(spec) else _with_plain_name(spec) for spec in files]
        source |= {"skipped": skipped} if skipped else {}


def _corpus_among(paths: list[str], source: dict[str, Any]) -> list[str]:
    own = [path for path in paths if is_corpus(path, source.get("format"))]
    # Beside prepared corpora, tables hold their metadata.
    if not source.get("text_field") and {*PREPARED, "tei"} & set(map(named_format, own)):
        return [path for path in own if named_format(path) not in TABLES]
    return own


def _files_at(pattern: str, left_out: set[str]) -> list[str]:
    # The part that exists is taken literally, even if it is named `x[2024]`.
    base = next(path for path in [Path(pattern), *Path(pattern).parents] if path.exists())
    escaped = Path(glob.escape(str(base)), Path(pattern).relative_to(base))
    found = []
    for match in glob.glob(str(escaped), recursive=True):
        if os.path.isfile(match):
            found.append(match)
        for folder, folders, names in os.walk(match, followlinks=True):
            folders[:] = [name for name in folders if _is_content(folder, name, left_out)]
            found += [os.path.join(folder, n) for n in names if _is_content(folder, n, left_out)]
    return sorted(
        {os.path.normpath(path) for path in found if os.path.realpath(path) not in left_out}
    )


def _is_content(folder: str, name: str, left_out: set[str]) -> bool:
    litter = name.startswith((".", "~$")) or name.endswith("~") or name in _LITTER
    return not litter and os.path.realpath(os.path.join(folder, name)) not in left_out


def _with_plain_name(path: str) -> str:
    if not _AWKWARD.search(path):
        return path
    link = Path(CACHE, "links", digest(ascii(path), 8), _AWKWARD.sub("_", Path(path).name))
    link.parent.mkdir(parents=True, exist_ok=True)
    with suppress(FileExistsError):
        link.symlink_to(os.path.relpath(os.path.realpath(path), link.parent.resolve()))
    return str(link)
