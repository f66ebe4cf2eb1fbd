"""Divide the sources into parts: each is one filter job, and one or more parsing jobs."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from dmhr.config.fingerprints import digest
from dmhr.config.formats import RECORDS, format_of
from dmhr.config.sources import ReadOptions, Source
from dmhr.config.specs import FileSpec
from dmhr.core.filenames import archive_kind, expansion
from dmhr.errors import InputError

# A job takes seconds to start, so many small files share a few parts.
_SMALL_BYTES = 8 * 2**20
_MOST_SMALL_PARTS = 32
_GROUPS = 16
# A bucket of a regrouped source is sorted in memory.
_BUCKET_BYTES = 256 * 2**20
# The settings that only some formats have.
ONLY_FOR = {"layout": {"text"}, "lines_per_document": {"text"}, "columns": {"vertical"}}
ONLY_FOR |= {"text_field": RECORDS, "fields": RECORDS, "cut_short": {"tei"}}
_TAGS = {"lemma", "msd"}


@dataclass(frozen=True)
class Part:
    name: str
    source: str
    format: str
    files: list[FileSpec]
    labels: list[str]  # each file's name within its source
    reading: ReadOptions
    annotate: bool  # needs the parser
    shards: int = 1
    bucket: int = 0  # of `buckets`, when the files are regrouped by URL
    buckets: int = 0

    @property
    def parsed(self) -> bool:
        return self.format == "conll"


def plan_parts(sources: list[Source], shard_mb: float) -> dict[str, Part]:
    """The parts by name, in an order that depends only on the sources."""
    parts = [
        replace(part, shards=max(1, math.ceil(size / (shard_mb * 2**20))))
        for source in sources
        for part, size in _parts_of(source)
    ]
    return {part.name: part for part in sorted(parts, key=lambda part: part.name)}


def _parts_of(source: Source) -> Iterator[tuple[Part, float]]:
    """Each part of a source, with its estimated size after unpacking."""
    name, reading = source.name, source.reading
    specs = dict(zip(_labels(source.files), source.files, strict=True))
    sizes = {label: spec.bytes * expansion(label) for label, spec in specs.items()}
    by_format = defaultdict(list)
    for label in sorted(specs):
        by_format[format_of(label, reading.format)].append(label)
    _check_settings(source, set(by_format))
    prefix = safe_name(name, dots=False)
    for kind, labels in by_format.items():
        annotate = kind != "conll" and source.annotate is not False
        total = sum(sizes[label] for label in labels)
        if kind == "vertical":
            # A power of two, so that the count seldom changes as a source grows.
            buckets = 1 << (max(1, math.ceil(total / _BUCKET_BYTES)) - 1).bit_length()
            files = [specs[label] for label in labels]
            for bucket in range(buckets):
                title = f"{prefix}..urls{bucket:04}"
                part = Part(title, name, kind, files, labels, reading, annotate, 1, bucket, buckets)
                yield part, total / buckets
        else:
            for title, group in _groups(kind, labels, sizes).items():
                files = [specs[label] for label in group]
                part = Part(f"{prefix}.{title}", name, kind, files, group, reading, annotate)
                yield part, sum(sizes[label] for label in group)


def _groups(kind: str, labels: list[str], sizes: dict[str, float]) -> dict[str, list[str]]:
    crowded = sum(sizes[label] < _SMALL_BYTES for label in labels) > _MOST_SMALL_PARTS
    groups = defaultdict(list)
    for label in labels:
        if crowded and sizes[label] < _SMALL_BYTES:
            # No file's safe name starts with a dot.
            groups[f".{kind}{int(digest(label), 16) % _GROUPS:02}"].append(label)
        else:
            groups[safe_name(label)].append(label)
    return groups


def _check_settings(source: Source, formats: set[str]) -> None:
    reading, where = source.reading, f"source `{source.name}`"
    packed = any(archive_kind(spec.components[-1]) for spec in source.files)
    for key, needed in ONLY_FOR.items():
        if getattr(reading, key) and not needed & formats and not (packed and needed == RECORDS):
            raise InputError(
                f"{where}: `{key}` is only for the format `{'`, `'.join(sorted(needed))}`"
            )
    try:
        re.compile(reading.remove or "")
    except re.error as error:
        raise InputError(f"{where}: `remove` is not a regular expression: {error}") from error
    if reading.unique_sentences and formats & {"vertical", "conll"}:
        raise InputError(f"{where}: `unique_sentences` is not for `vertical` or `conll` files")
    if reading.layout and reading.lines_per_document:
        raise InputError(f"{where}: set `layout` or `lines_per_document`, not both")
    if source.annotate is False and formats - {"vertical", "conll"}:
        raise InputError(
            f"{where}: `annotate: false` needs lemmas and tags, "
            "which only the formats `vertical` and `conll` have"
        )
    if source.annotate is False and _TAGS - set(reading.columns or _TAGS):
        raise InputError(f"{where}: `annotate: false` needs `lemma` and `msd` in `columns`")
    if source.annotate and "conll" in formats:
        raise InputError(f"{where}: `conll` files are used as they are: remove `annotate`")


def safe_name(text: str, dots: bool = True) -> str:
    """`text` as a wildcard value; a hash keeps altered names apart."""
    safe = re.sub(r"^\.|[^A-Za-z0-9_.-]" if dots else r"[^A-Za-z0-9_-]", "_", text)[-80:]
    return safe if safe == text else f"{safe.lstrip('.')}-{digest(text, 8)}"


def _labels(specs: list[FileSpec]) -> list[str]:
    """Each file's name, with only as many of its folders as tell it from the others."""
    paths = [spec.components for spec in specs]
    endings = Counter(
        tuple(map(str.lower, path[-depth:])) for path in paths for depth in range(1, len(path) + 1)
    )
    labels = []
    for path in paths:
        depths = range(1, len(path) + 1)
        unique = (depth for depth in depths if endings[tuple(map(str.lower, path[-depth:]))] == 1)
        labels.append("/".join(path[-next(unique, len(path)) :]))
    for label, count in Counter(labels).items():
        if count > 1:
            raise InputError(f"{label} is in the corpus twice")
    return labels
