"""Identifiers of documents and paragraphs that do not depend on how the input is sharded.

An identifier is a 64-bit hash. 0 means that the input marks no such unit.
"""

from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from xxhash import xxh3_64_intdigest

from dmhr.core.arrays import offsets
from dmhr.core.hashing import STRIDE, mix
from dmhr.tokens.conll.lines import Lines
from dmhr.tokens.conll.sentences import Sentences
from dmhr.tokens.words import forms_of, normal_forms

_MARKER_START = r"^#[ \t]*new(?P<unit>doc|par)\b"
_MARKER = _MARKER_START + r"(?:[ \t_]*id)?[ \t]*=?[ \t]*(?P<id>[^\r]*)"


class Markers(NamedTuple):
    """Some of a batch's `# newdoc` or `# newpar` comments."""

    names: pa.Array  # the id that each gives; empty if it gives none
    sentences: np.ndarray  # the number of the sentence that each opens

    def where(self, mask: np.ndarray) -> "Markers":
        return Markers(self.names.filter(mask), self.sentences[mask])


class Boundaries:
    """Follows `# newdoc` and `# newpar` through the batches of one file."""

    def __init__(self, file_key: str, unique_ids: bool) -> None:
        self._file_key = file_key
        self._unique_ids = unique_ids
        # What the last batch left open.
        self._document = np.uint64(0)
        self._paragraph = np.uint64(0)
        self._paragraph_number = 0  # within its document, from 1

    def identify(
        self,
        lines: Lines,
        sentences: Sentences,
        newdoc: Markers,
        newpar: Markers,
        batch_offset: int,
    ) -> tuple[np.ndarray, np.ndarray]:
        """Each sentence's document and paragraph. `batch_offset` is in bytes, within the file."""
        byte_offsets = batch_offset + lines.start[sentences.first_line].astype(np.int64)

        document_hashes = self._hashes(newdoc, sentences, byte_offsets)
        opens_document = document_hashes > 0
        document = _carried_forward(document_hashes, opens_document, self._document)

        opens_paragraph = np.zeros(sentences.count, bool)
        opens_paragraph[newpar.sentences] = True
        number = self._paragraph_numbers(opens_paragraph, opens_document)
        id_from_number = np.where(number > 0, _numbered_paragraph_ids(document, number), 0)

        # Inside a document a paragraph goes by its number, since its id is often just that.
        goes_by_number = (document > 0) & (not self._unique_ids)
        named = newpar.where(~goes_by_number[newpar.sentences])
        id_from_name = _carried_forward(
            self._hashes(named, sentences, byte_offsets),
            opens_paragraph | opens_document,
            self._paragraph,
        )
        paragraph = np.where(goes_by_number, id_from_number, id_from_name)

        self._document = document[-1]
        self._paragraph = paragraph[-1]
        self._paragraph_number = number[-1]
        return document, paragraph

    def _hashes(
        self, markers: Markers, sentences: Sentences, byte_offsets: np.ndarray
    ) -> np.ndarray:
        """For each sentence, the identifier of the unit that it opens, or 0."""
        names = markers.names.to_pylist()
        # A name is hashed with its opening sentence. That tells repeated names apart, which a
        # shard could otherwise do only by reading all the shards before it.
        if self._unique_ids:
            openings = [""] * len(names)
        else:
            openings = sentence_texts(sentences, markers.sentences)
        places = byte_offsets[markers.sentences].tolist()
        keys = [
            f"{name}\n{opening}" if name else f"{self._file_key}\n{place}"
            for name, opening, place in zip(names, openings, places, strict=True)
        ]
        hashes = np.zeros(sentences.count, np.uint64)
        hashes[markers.sentences] = [_hash(key) for key in keys]
        return hashes

    def _paragraph_numbers(
        self, opens_paragraph: np.ndarray, opens_document: np.ndarray
    ) -> np.ndarray:
        """For each sentence, how many paragraphs its document has opened so far."""
        in_batch = np.cumsum(opens_paragraph)
        before_sentence = in_batch - opens_paragraph
        before_document = _carried_forward(before_sentence, opens_document, -self._paragraph_number)
        return in_batch - before_document


def markers_of(lines: Lines, sentences: Sentences) -> tuple[Markers, Markers]:
    """The markers of documents, and those of paragraphs."""
    comments = np.flatnonzero(lines.comment)
    comments = comments[comments < sentences.last_line[-1]]
    marker_lines = comments[lines.match(comments, _MARKER_START)]
    parts = pc.extract_regex(lines.whole(marker_lines), _MARKER)
    markers = Markers(parts.field("id"), np.searchsorted(sentences.last_line, marker_lines))
    is_document = pc.equal(parts.field("unit"), "doc").to_numpy(zero_copy_only=False)
    return markers.where(is_document), markers.where(~is_document)


def sentence_texts(sentences: Sentences, numbers: np.ndarray) -> list[str]:
    """The forms of each of the sentences with these numbers, joined by spaces."""
    first_token = np.searchsorted(sentences.sentence_of_token, numbers)
    lengths = np.searchsorted(sentences.sentence_of_token, numbers, side="right") - first_token
    bounds = offsets(lengths)
    tokens = np.arange(bounds[-1]) + np.repeat(first_token - bounds[:-1], lengths)
    entries = sentences.entries.take(sentences.tokens["entry"].to_numpy()[tokens])
    forms = normal_forms(forms_of(entries))
    return pc.binary_join(pa.ListArray.from_arrays(bounds, forms), " ").to_pylist()


def _hash(key: str) -> int:
    return xxh3_64_intdigest(key.encode(errors="surrogateescape")) or 1


def _numbered_paragraph_ids(document: np.ndarray, number: np.ndarray) -> np.ndarray:
    """The `number`-th output of SplitMix64, seeded with the document. Never 0."""
    return np.maximum(mix(document + (number - 1).astype(np.uint64) * np.uint64(STRIDE)), 1)


def _carried_forward(
    values: np.ndarray, marked: np.ndarray, initial: int | np.uint64
) -> np.ndarray:
    """At each place, the value at the latest marked place; `initial` before the first."""
    marked_values = np.concatenate([np.array([initial], values.dtype), values[marked]])
    return marked_values[np.cumsum(marked)]
