"""Dividing packed CoNLL among shards. It can be read only from its start, so one job cuts it up."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO, NamedTuple

import zstandard

from dmhr.config.sources import ReadOptions
from dmhr.core.files import StrPath, atomic, read_json, write_json
from dmhr.core.progress import Tell, log
from dmhr.core.streams import Member, reading
from dmhr.tokens.conll.spans import Span, last_sentence_end

_TEXT_FILE, _INDEX_FILE = "text.zst", "index.json"
_LAST_NEWDOC = re.compile(rb"(?s:.*)^#[ \t]*newdoc\b", re.MULTILINE)
_LAST_NEWPAR = re.compile(rb"(?s:.*)^#[ \t]*newpar\b", re.MULTILINE)


class _IndexRow(NamedTuple):
    """How the index describes a piece."""

    shard: int
    label: str
    start: int  # in bytes of the unpacked text
    end: int
    member: str
    where: str
    earlier_lines: int
    frames: list[tuple[int, int]]  # the offset and length of each, in the file of frames


@dataclass(frozen=True)
class Piece(Span):
    """A run of whole documents of one text, stored as zstd frames of whole sentences."""

    member: str = ""
    where: str = ""
    earlier_lines: int = 0
    frames: Sequence[tuple[int, int]] = ()

    def lines_before(self) -> int:
        return self.earlier_lines

    def texts(
        self, options: ReadOptions, on_skipped: Callable[[str], object], tell: Tell
    ) -> Iterator[tuple[Member, Iterator[bytes]]]:
        with self.path.open("rb") as file, reading(self.path):
            tell(file)
            frames = (os.pread(file.fileno(), length, offset) for offset, length in self.frames)
            yield Member(self.member, self.where, file), map(zstandard.decompress, frames)


def pieces_of_shard(folder: StrPath, shard: int) -> list[Span]:
    index = map(_IndexRow._make, read_json(Path(folder, _INDEX_FILE)))
    return [
        Piece(
            path=Path(folder, _TEXT_FILE),
            label=row.label,
            bounds=(row.start, row.end),
            member=row.member,
            where=row.where,
            earlier_lines=row.earlier_lines,
            frames=row.frames,
        )
        for row in index
        if row.shard == shard
    ]


def divide(
    paths: Sequence[StrPath],
    labels: Sequence[str],
    options: ReadOptions,
    shards: int,
    folder: StrPath,
) -> None:
    """Cut the files into pieces in `folder`, so that shards get about as many packed bytes."""
    with atomic(folder) as partial:
        partial.mkdir()
        with (partial / _TEXT_FILE).open("wb") as out:
            divider = _Divider(out, shards, packed_bytes=sum(map(os.path.getsize, paths)))
            for path, label in zip(paths, labels, strict=True):
                divider.add_file(Span(Path(path), label), options)
        write_json(partial / _INDEX_FILE, divider.index)


class _Divider:
    def __init__(self, out: IO[bytes], shards: int, packed_bytes: int) -> None:
        self.index: list[_IndexRow] = []
        self._out = out
        self._compress = zstandard.ZstdCompressor(level=1, write_checksum=True).compress
        self._shards = shards
        self._packed_bytes = packed_bytes
        self._bytes_of_earlier_files = 0
        self._shard = 0  # the one being filled
        # How much of the present text has been stored.
        self._text_bytes = self._text_lines = 0

    def add_file(self, file: Span, options: ReadOptions) -> None:
        for member, batches in file.texts(options, _warn_of_skipped, self._follow):
            self._add_text(file.label, member, batches)
        self._bytes_of_earlier_files += file.size

    def _follow(self, packed_stream: IO[bytes]) -> None:
        self._packed_stream = packed_stream

    def _due_shard(self) -> int:
        """The shard that the present place in the packed bytes stands for."""
        bytes_read = self._bytes_of_earlier_files + self._packed_stream.tell()
        return min(bytes_read * self._shards // (self._packed_bytes + 1), self._shards - 1)

    def _add_text(self, label: str, member: Member, batches: Iterator[bytes]) -> None:
        self._text_bytes = self._text_lines = 0
        marker = None
        for number, batch in enumerate(batches):
            due_shard = self._due_shard()
            if number == 0:
                self._open_piece(max(self._shard, due_shard), label, member)
            marker = _largest_unit_marker(batch, marker)
            if due_shard > self._shard and (cut := _place_to_cut(batch, marker)) is not None:
                self._store(batch[:cut])
                self._open_piece(due_shard, label, member)
                batch = batch[cut:]
            self._store(batch)

    def _open_piece(self, shard: int, label: str, member: Member) -> None:
        self._shard = shard
        row = _IndexRow(
            shard=shard,
            label=label,
            start=self._text_bytes,
            end=self._text_bytes,
            member=member.name,
            where=member.where,
            earlier_lines=self._text_lines,
            frames=[],
        )
        self.index.append(row)

    def _store(self, text: bytes) -> None:
        """Add a frame to the open piece."""
        if not text:
            return
        offset = self._out.tell()
        length = self._out.write(self._compress(text))
        self._text_bytes += len(text)
        self._text_lines += text.count(b"\n")
        self.index[-1].frames.append((offset, length))
        self.index[-1] = self.index[-1]._replace(end=self._text_bytes)


def _largest_unit_marker(
    batch: bytes, earlier: re.Pattern[bytes] | None
) -> re.Pattern[bytes] | None:
    """The marker of documents, once the text has shown one; until then, that of paragraphs."""
    for marker in (_LAST_NEWDOC, _LAST_NEWPAR):
        if marker is earlier or marker.match(batch):
            return marker
    return None


def _place_to_cut(batch: bytes, marker: re.Pattern[bytes] | None) -> int | None:
    """Before the batch's last marker; None if it has none. An unmarked text is cut anywhere."""
    if marker is None:
        return 0
    last_marker = marker.match(batch)
    return last_sentence_end(batch, last_marker.end()) if last_marker else None


def _warn_of_skipped(name: str) -> None:
    log.warning("Skipped %s, which is not a corpus file", name)
