"""From the folders and patterns of each source to its corpus files."""

import glob
import os
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from dmhr.config.fingerprints import digest
from dmhr.config.formats import PREPARED, TABLES, is_corpus, named_format
from dmhr.config.home import CACHE
from dmhr.config.settings import Settings
from dmhr.config.sources import Source
from dmhr.config.specs import FileSpec, Local, files_in
from dmhr.errors import InputError

# What editors and file managers leave in folders.
_LITTER = ("Thumbs.db", "desktop.ini", "__MACOSX")
# Snakemake takes braces for wildcards, and cannot log a name that is not UTF-8.
_AWKWARD = re.compile("[{}\ud800-\udfff]")
_EXAMPLES_SHOWN = 5


def with_expanded_sources(settings: Settings, origin: Path) -> Settings:
    """Folders and patterns give way to their corpus files, and the rest is listed as skipped."""
    left_out = _never_corpus(settings)
    expanded = [_expanded(source, left_out, origin) for source in settings.sources.values()]
    _refuse_repeats((spec for source in expanded for spec in source.files), origin)
    sources = {}
    for source in expanded:
        files = [_with_plain_name(spec) for spec in source.files]
        sources[source.name] = source.model_copy(update={"files": files})
    return settings.model_copy(update={"sources": sources})


def _never_corpus(settings: Settings) -> set[str]:
    """The real paths of what a run writes, and of the files that other settings name."""
    paths = ["results", CACHE]
    for key, spec in files_in(settings):
        if isinstance(spec, Local) and not key.startswith("sources."):
            paths.append(spec.path)
    return set(map(os.path.realpath, paths))


def _expanded(source: Source, left_out: set[str], origin: Path) -> Source:
    files: list[FileSpec] = []
    searched: list[str] = []
    skipped = [_AWKWARD.sub("_", spec.path) for spec in source.exclude]
    left_out = left_out | {os.path.realpath(spec.path) for spec in source.exclude}
    changes: dict[str, object] = {"files": files}
    for spec in source.files:
        if not isinstance(spec, Local) or os.path.isfile(spec.path):
            files.append(spec)
            continue
        matches = _files_at(spec.path, left_out)
        corpus = _corpus_among(matches, source)
        skipped += [_AWKWARD.sub("_", path) for path in sorted(set(matches) - set(corpus))]
        if not corpus:
            problem = f"{origin}: source `{source.name}`: no file at {spec.path}"
            if matches:
                examples = ", ".join(skipped[:_EXAMPLES_SHOWN])
                problem += f" that is corpus text, only {examples}. Set its `format`"
            raise InputError(problem)
        files += map(Local, corpus)
        searched.append(spec.path)
    if searched:
        changes |= {"gathered": True, "searched": searched}
    if skipped:
        changes["skipped"] = skipped
    return source.model_copy(update=changes)


def _refuse_repeats(specs: Iterable[FileSpec], origin: Path) -> None:
    seen: set[object] = set()
    for spec in specs:
        identity = os.path.realpath(spec.path) if isinstance(spec, Local) else spec
        if identity in seen:
            raise InputError(f"{origin}: {spec.model_dump()} is in the corpus twice")
        seen.add(identity)


def _corpus_among(paths: list[str], source: Source) -> list[str]:
    corpus = [path for path in paths if is_corpus(path, source.format)]
    # Beside prepared corpora, tables hold their metadata.
    is_prepared = any(named_format(path) in PREPARED | {"tei"} for path in corpus)
    if is_prepared and not source.text_field:
        return [path for path in corpus if named_format(path) not in TABLES]
    return corpus


def _files_at(pattern: str, left_out: set[str]) -> list[str]:
    # The part that exists is taken literally, even if it is named `x[2024]`.
    base = next(path for path in [Path(pattern), *Path(pattern).parents] if path.exists())
    escaped = Path(glob.escape(str(base)), Path(pattern).relative_to(base))
    files = []
    for match in glob.glob(str(escaped), recursive=True):
        if os.path.isfile(match):
            files.append(match)
        for folder, subfolders, names in os.walk(match, followlinks=True):
            subfolders[:] = [name for name in subfolders if _is_content(folder, name, left_out)]
            kept = [name for name in names if _is_content(folder, name, left_out)]
            files += [os.path.join(folder, name) for name in kept]
    wanted = {os.path.normpath(path) for path in files if os.path.realpath(path) not in left_out}
    return sorted(wanted)


def _is_content(folder: str, name: str, left_out: set[str]) -> bool:
    is_litter = name.startswith((".", "~$")) or name.endswith("~") or name in _LITTER
    return not is_litter and os.path.realpath(os.path.join(folder, name)) not in left_out


def _with_plain_name(spec: FileSpec) -> FileSpec:
    """A file whose path Snakemake cannot handle is reached through a link in the cache."""
    if not isinstance(spec, Local) or not _AWKWARD.search(spec.path):
        return spec
    plain_name = _AWKWARD.sub("_", Path(spec.path).name)
    link = Path(CACHE, "links", digest(ascii(spec.path), 8), plain_name)
    link.parent.mkdir(parents=True, exist_ok=True)
    with suppress(FileExistsError):
        link.symlink_to(os.path.relpath(os.path.realpath(spec.path), link.parent.resolve()))
    return Local(str(link))
