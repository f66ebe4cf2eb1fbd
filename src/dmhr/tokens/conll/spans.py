"""Which bytes of which files make up a shard, and those bytes in batches of whole sentences."""

import codecs
import io
import mmap
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO

import pyarrow as pa

from dmhr.config.formats import is_member
from dmhr.config.sources import ReadOptions
from dmhr.core.filenames import is_packed
from dmhr.core.progress import Tell
from dmhr.core.streams import Member, members, reading
from dmhr.errors import InputError
from dmhr.tokens.conll.dialects import declared_columns, with_usual_columns, with_usual_ends

# Large enough for words to repeat within a batch; larger ones only cost memory.
BATCH_BYTES = 8 << 20
MAX_SENTENCE_BYTES = 32 << 20
# How far a shard looks, back from its edge and into the file's head, for signs of documents.
LOOK_BYTES = 16 << 20
_DECLARATION_BYTES = 1000  # enough for the line that declares a file's columns
# The last `# newdoc` of a text, and its last `# newpar`. Either may follow a byte-order mark.
_LAST_MARKERS = (
    re.compile(rb"(?s:.*)^(?:\xef\xbb\xbf)?#[ \t]*newdoc\b", re.MULTILINE),
    re.compile(rb"(?s:.*)^(?:\xef\xbb\xbf)?#[ \t]*newpar\b", re.MULTILINE),
)
# The last blank line that follows a token line. Comments stay with the sentence after them.
_LAST_SENTENCE_END = re.compile(rb"(?s:.*)^[0-9][^\n]*\n[ \t\r]*\n", re.MULTILINE)


@dataclass(frozen=True)
class Span:
    """A whole file, or a byte range of an uncompressed UTF-8 file."""

    path: Path
    label: str  # tells it from the other files of its source
    bounds: tuple[int, int] | None = None

    @property
    def start(self) -> int:
        return self.bounds[0] if self.bounds else 0

    @property
    def size(self) -> int:
        return self.bounds[1] - self.start if self.bounds else _size(self.path)

    def lines_before(self) -> int:
        """Counted only when a message needs a line number."""
        with self.path.open("rb") as stream:
            chunks = _chunks(stream, self.start)
            return sum(chunk.count(b"\n") for chunk in chunks)

    def texts(
        self, options: ReadOptions, on_skipped: Callable[[str], object], tell: Tell
    ) -> Iterator[tuple[Member, Iterator[bytes]]]:
        """The file, or each text in an archive, with its batches in UTF-8."""
        if self.bounds:
            with self.path.open("rb") as stream:
                stream.seek(self.start)
                tell(stream)
                chunks = _chunks(stream, self.size)
                yield Member("", str(self.path), stream), _batches(chunks, str(self.path))
        else:
            wanted = partial(is_member, setting="conll", pattern=options.members)
            for member in members(self.path, wanted, on_skipped, tell):
                chunks = _as_utf8(member.stream, options.codec)
                yield member, with_usual_columns(_batches(chunks, member.where))


def spans_of_shard(
    paths: Sequence[Path], labels: Sequence[str], encoding: str, shard: int, shards: int
) -> list[Span]:
    """Shards divide the files' bytes evenly. A file that cannot be cut goes where it starts."""
    sizes = [_size(path) for path in paths]
    # The shard's edges, in bytes from the start of the file in hand.
    low = sum(sizes) * shard // shards
    high = sum(sizes) * (shard + 1) // shards
    spans = []
    for path, label, size in zip(paths, labels, sizes, strict=True):
        if _can_be_cut(path, encoding):
            overlaps_shard = size > 0 and low < size and high > 0
            if overlaps_shard:
                bounds = _cut_near(path, low, size), _cut_near(path, high, size)
                spans.append(Span(path, label, None if bounds == (0, size) else bounds))
        elif low <= 0 < high:
            spans.append(Span(path, label))
        low -= size
        high -= size
    return spans


def _can_be_cut(path: Path, encoding: str) -> bool:
    """Whether a shard could read the file from its middle."""
    if not _is_utf8(encoding) or is_packed(path.name):
        return False
    with path.open("rb") as file:
        return not declared_columns(file.read(_DECLARATION_BYTES))


def _size(path: Path) -> int:
    try:
        return path.stat().st_size
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None


def _cut_near(path: Path, offset: int, size: int) -> int:
    """The last start of a document before `offset`; else of a paragraph; else of a sentence."""
    if offset <= 0:
        return 0
    if offset >= size:
        return size
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as text:
        return last_sentence_end(text, _back_to_marker(text, offset))


def _back_to_marker(text: mmap.mmap, offset: int) -> int:
    """The end of the last marker before `offset`, or `offset` itself in a text without any."""
    for last_marker in _LAST_MARKERS:
        marker = last_marker.match(text, max(offset - LOOK_BYTES, 0), offset)
        # A search of everything is slow, so it is made only if the file's head has such markers.
        if not marker and last_marker.match(text, 0, min(LOOK_BYTES, offset)):
            marker = last_marker.match(text, 0, offset)
        if marker:
            return marker.end()
    return offset


def last_sentence_end(text: bytes | mmap.mmap, before: int) -> int:
    """Where the last whole sentence of `text[:before]` ends; 0 if there is none."""
    sentences = _LAST_SENTENCE_END.match(text, 0, before)
    return sentences.end() if sentences else 0


def _is_utf8(encoding: str) -> bool:
    try:
        return codecs.lookup(encoding).name in ("utf-8", "utf-8-sig")
    except LookupError:
        raise InputError(f"The `encoding` setting names no known encoding: {encoding}") from None


def _chunks(stream: IO[bytes], size: int) -> Iterator[bytes]:
    while chunk := stream.read(min(BATCH_BYTES, size)):
        size -= len(chunk)
        yield chunk


def _as_utf8(stream: IO[bytes], encoding: str) -> Iterator[bytes]:
    if _is_utf8(encoding):
        return iter(lambda: stream.read(BATCH_BYTES), b"")
    text = io.TextIOWrapper(stream, encoding, newline="")
    return iter(lambda: text.read(BATCH_BYTES).encode(), b"")


def _batches(chunks: Iterator[bytes], name: str) -> Iterator[bytes]:
    """The same bytes, cut at the ends of sentences."""
    rest = b""
    with reading(name):
        for chunk in with_usual_ends(chunks):
            rest += chunk
            if end := last_sentence_end(rest, len(rest)):
                yield _checked_utf8(rest[:end])
                rest = rest[end:]
            if len(rest) > MAX_SENTENCE_BYTES:
                _checked_utf8(
                    rest[: rest.rfind(b"\n") + 1]
                )  # a wrong encoding is the likelier cause
                raise InputError(f"{name}: not CoNLL: no sentence ends in {len(rest) >> 20} MB")
        if rest:
            yield _checked_utf8(rest + b"\n")


def _checked_utf8(batch: bytes) -> bytes:
    """Raise unless the batch is UTF-8, which the later steps take on trust."""
    try:
        bounds = pa.array([0, len(batch)], pa.int32()).buffers()[1]
        pa.StringArray.from_buffers(1, bounds, pa.py_buffer(batch)).validate(full=True)
    except pa.ArrowInvalid:
        raise UnicodeDecodeError("utf-8", b"", 0, 0, "invalid bytes") from None
    return batch
