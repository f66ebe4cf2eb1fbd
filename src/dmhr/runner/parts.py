"""Divide the sources into parts: each is one filter job, and one or more parsing jobs."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from dmhr.config.fingerprints import digest
from dmhr.config.formats import RECORDS, format_of
from dmhr.config.sources import ReadOptions, Source
from dmhr.config.specs import FileSpec, Local
from dmhr.core.filenames import archive_kind, expansion
from dmhr.errors import InputError

_MEGABYTE = 2**20
# A job takes seconds to start, so many small files share a few parts.
_SMALL_BYTES = 8 * _MEGABYTE
_MOST_SMALL_PARTS = 32
_GROUPS_OF_SMALL_FILES = 16
# A bucket of a regrouped source is sorted in memory.
_BUCKET_BYTES = 256 * _MEGABYTE
_LONGEST_NAME = 80

# The settings that only some formats have.
ONLY_FOR = {
    "layout": {"text"},
    "lines_per_document": {"text"},
    "columns": {"vertical"},
    "text_field": RECORDS,
    "fields": RECORDS | {"vertical", "prevertical"},
    "cut_short": {"tei"},
}
_TAGGED_FORMATS = {"vertical", "conll"}


@dataclass(frozen=True)
class CorpusPart:
    name: str
    source: str
    format: str
    files: list[FileSpec]
    labels: list[str]  # each file's name within its source
    reading: ReadOptions
    annotate: bool  # needs the parser
    shards: int
    bucket: int = 0  # of `buckets`, when the files are regrouped by URL
    buckets: int = 0

    @property
    def parsed(self) -> bool:
        return self.format == "conll"

    @property
    def shard_names(self) -> list[str]:
        return [f"{self.name}/{shard}-of-{self.shards}" for shard in range(self.shards)]


def plan_parts(sources: Iterable[Source], shard_mb: float) -> dict[str, CorpusPart]:
    """The parts by name, in an order that depends only on the sources."""
    parts = [part for source in sources for part in _SourceDivider(source, shard_mb).parts()]
    return {part.name: part for part in sorted(parts, key=lambda part: part.name)}


class _SourceDivider:
    """Files are known by their labels, and their sizes are estimates after unpacking."""

    def __init__(self, source: Source, shard_mb: float) -> None:
        self._source, self._reading = source, source.reading
        self._shard_bytes = shard_mb * _MEGABYTE
        self._files = dict(zip(_labels(source.files), source.files, strict=True))
        self._sizes = {label: spec.bytes * expansion(label) for label, spec in self._files.items()}

    def parts(self) -> Iterator[CorpusPart]:
        labels_by_format = defaultdict(list)
        for label in sorted(self._files):
            labels_by_format[format_of(label, self._source.format)].append(label)
        _check_source(self._source, set(labels_by_format))
        for format, labels in labels_by_format.items():
            if format == "vertical":
                yield from self._buckets(labels)
            else:
                for title, group in self._groups(format, labels).items():
                    yield self._part(title, format, group)

    def _buckets(self, labels: list[str]) -> Iterator[CorpusPart]:
        """Each bucket takes a share of the URLs from all the files."""
        buckets = 1
        while buckets * _BUCKET_BYTES < self._size_of(labels):
            buckets *= 2  # a power of two, so that the count seldom changes as a source grows
        for bucket in range(buckets):
            yield self._part(f".urls{bucket:04}", "vertical", labels, bucket, buckets)

    def _groups(self, format: str, labels: list[str]) -> dict[str, list[str]]:
        small = {label for label in labels if self._sizes[label] < _SMALL_BYTES}
        groups = defaultdict(list)
        for label in labels:
            if label in small and len(small) > _MOST_SMALL_PARTS:
                group = int(digest(label), 16) % _GROUPS_OF_SMALL_FILES
                # No file's safe name starts with a dot.
                groups[f".{format}{group:02}"].append(label)
            else:
                groups[safe_name(label)].append(label)
        return groups

    def _size_of(self, labels: list[str]) -> float:
        return sum(self._sizes[label] for label in labels)

    def _part(
        self, title: str, format: str, labels: list[str], bucket: int = 0, buckets: int = 0
    ) -> CorpusPart:
        size = self._size_of(labels) / max(buckets, 1)
        return CorpusPart(
            name=f"{safe_name(self._source.name, dots=False)}.{title}",
            source=self._source.name,
            format=format,
            files=[self._files[label] for label in labels],
            labels=labels,
            reading=self._reading,
            annotate=format != "conll" and self._source.annotate is not False,
            shards=max(1, math.ceil(size / self._shard_bytes)),
            bucket=bucket,
            buckets=buckets,
        )


def _check_source(source: Source, formats: set[str]) -> None:
    if problem := _idle_setting(source, formats) or _contradiction(source, formats):
        raise InputError(f"source `{source.name}`: {problem}")


def _idle_setting(source: Source, formats: set[str]) -> str | None:
    has_archive = any(archive_kind(spec.components[-1]) for spec in source.files)
    possible = formats | RECORDS if has_archive else formats  # an archive may hold records
    for key, needed in ONLY_FOR.items():
        if getattr(source, key) and not needed & possible:
            return f"`{key}` is only for the format `{'`, `'.join(sorted(needed))}`"
    return None


def _contradiction(source: Source, formats: set[str]) -> str | None:
    if source.unique_sentences and formats & _TAGGED_FORMATS:
        return "`unique_sentences` is not for `vertical` or `conll` files"
    if source.layout and source.lines_per_document:
        return "set `layout` or `lines_per_document`, not both"
    if source.annotate is False and formats - _TAGGED_FORMATS:
        return (
            "`annotate: false` needs lemmas and tags, "
            "which only the formats `vertical` and `conll` have"
        )
    if source.annotate is False and source.columns and not {"lemma", "msd"} <= set(source.columns):
        return "`annotate: false` needs `lemma` and `msd` in `columns`"
    if source.annotate and "conll" in formats:
        return "`conll` files are used as they are: remove `annotate`"
    return None


def safe_name(text: str, dots: bool = True) -> str:
    """`text` as a wildcard value; a hash keeps altered names apart."""
    unsafe = r"^\.|[^A-Za-z0-9_.-]" if dots else r"[^A-Za-z0-9_-]"
    safe = re.sub(unsafe, "_", text)[-_LONGEST_NAME:]
    return safe if safe == text else f"{safe.lstrip('.')}-{digest(text, 8)}"


def _labels(specs: list[FileSpec]) -> list[str]:
    """Each file's name, with only as many of its folders as tell it from the others."""
    endings_by_file = [_endings(spec.components) for spec in specs]
    uses = Counter(ending.lower() for endings in endings_by_file for ending in endings)
    labels = []
    for endings in endings_by_file:
        unique = [ending for ending in endings if uses[ending.lower()] == 1]
        labels.append(unique[0] if unique else endings[-1])
    for label, count in Counter(labels).items():
        if count > 1:
            raise InputError(f"{label} is in the corpus twice")
    return labels


def _endings(components: tuple[str, ...]) -> list[str]:
    """For a/b/c they are c, b/c and a/b/c."""
    return ["/".join(components[-depth:]) for depth in range(1, len(components) + 1)]


def lasting_names(source: Source) -> dict[str, str]:
    """For each label, a name that stays the same when files are added, which a label does not.

    It is the file's path within the folder in which it was found, or else its bare name. If an
    earlier file of the source has that name, the later one takes as many folders as it needs.
    """
    folders = [_folder_searched(path) for path in source.searched]
    names: dict[str, str] = {}
    taken = set()
    for label, spec in zip(_labels(source.files), source.files, strict=True):
        components = spec.components
        around = (folder for folder in folders if components[: len(folder)] == folder)
        folders_left_off = len(next(around, components[:-1]))
        endings = _endings(components)[len(components) - folders_left_off - 1 :]
        names[label] = next((name for name in endings if name not in taken), label)
        taken.add(names[label])
    return names


def _folder_searched(pattern: str) -> tuple[str, ...]:
    """The part of a pattern's path that has no wildcards."""
    folder = next(path for path in [Path(pattern), *Path(pattern).parents] if path.is_dir())
    return Local(str(folder)).components
