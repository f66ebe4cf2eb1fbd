"""Dividing packed CoNLL among shards. It can be read only from its start, so one job cuts it up."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO

import zstandard

from dmhr.config.sources import ReadOptions
from dmhr.core.files import StrPath, atomic, read_json, write_json
from dmhr.core.progress import Tell, log
from dmhr.core.streams import Member, reading
from dmhr.tokens.conll.spans import Span, last_sentence_end

_UNITS = [
    re.compile(rb"(?s:.*)^#[ \t]*new" + unit + rb"\b", re.MULTILINE) for unit in (b"doc", b"par")
]


@dataclass(frozen=True)
class Piece(Span):
    """A run of whole documents of one text, stored as zstd frames of whole sentences."""

    member: str = ""
    where: str = ""
    lines: int = 0
    frames: tuple[tuple[int, int], ...] = ()

    def lines_before(self) -> int:
        return self.lines

    def texts(
        self, how: ReadOptions, skipped: Callable[[str], object], tell: Tell
    ) -> Iterator[tuple[Member, Iterator[bytes]]]:
        with self.path.open("rb") as file, reading(self.path):
            tell(file)
            frames = (os.pread(file.fileno(), length, offset) for offset, length in self.frames)
            yield Member(self.member, self.where, file), map(zstandard.decompress, frames)


def pieces_of_shard(folder: StrPath, shard: int) -> list[Span]:
    return [
        Piece(Path(folder, "text.zst"), label, (start, end), *rest)
        for own, label, start, end, *rest in read_json(Path(folder, "index.json"))
        if own == shard
    ]


def divide(
    paths: Sequence[StrPath], labels: Sequence[str], how: ReadOptions, shards: int, folder: StrPath
) -> None:
    """A batch goes to the shard that its place in the packed bytes stands for."""
    total, before, shard = sum(map(os.path.getsize, paths)), 0, 0
    index: list[list] = []
    opened: list[IO[bytes]] = []
    compress = zstandard.ZstdCompressor(level=1, write_checksum=True).compress

    def store(text: bytes, out: IO[bytes]) -> int:
        if text:
            index[-1][-1].append((out.tell(), out.write(compress(text))))
            index[-1][3] += len(text)
        return text.count(b"\n")

    with atomic(folder) as partial:
        partial.mkdir()
        with (partial / "text.zst").open("wb") as out:
            for path, label in zip(paths, labels, strict=True):
                for member, batches in Span(Path(path), label).texts(how, _skipped, opened.append):
                    lines, unit = 0, None
                    for number, batch in enumerate(batches):
                        due = min((before + opened[-1].tell()) * shards // (total + 1), shards - 1)
                        if not number:
                            shard = max(shard, due)
                            index.append([shard, label, 0, 0, member.name, member.where, 0, []])
                        unit = next((u for u in _UNITS if u is unit or u.match(batch)), None)
                        if due > shard and (cut := _cut(batch, unit)) is not None:
                            lines += store(batch[:cut], out)
                            shard, start, batch = due, index[-1][3], batch[cut:]
                            index.append([shard, label, start, start, *index[-1][4:6], lines, []])
                        lines += store(batch, out)
                before += os.path.getsize(path)
        write_json(partial / "index.json", index)


def _cut(batch: bytes, unit: re.Pattern[bytes] | None) -> int | None:
    """Before the last document or, in a text without any, paragraph; else before the batch."""
    if unit is None:
        return 0
    found = unit.match(batch)
    return last_sentence_end(batch, found.end()) if found else None


def _skipped(name: str) -> None:
    log.warning("Skipped %s, which is not a corpus file", name)
