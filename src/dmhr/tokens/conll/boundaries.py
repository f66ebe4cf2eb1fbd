"""Identifiers of documents and paragraphs that do not depend on how the input is sharded."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from xxhash import xxh3_64_intdigest

from dmhr.core.hashing import STRIDE, mix
from dmhr.tokens.conll.lines import Lines
from dmhr.tokens.conll.sentences import Sentences

_MARKER = r"^#[ \t]*new(?P<unit>doc|par)\b(?:[ \t_]*id)?[ \t]*=?[ \t]*(?P<id>[^\r]*)"


class Boundaries:
    """Follows `# newdoc` and `# newpar` through the batches of one file."""

    def __init__(self, file_key: str, unique_ids: bool) -> None:
        self.file_key, self.unique_ids = file_key, unique_ids
        # What the last batch left open.
        self.document = self.paragraph = np.uint64(0)
        self.ordinal = 0

    def identify(
        self, lines: Lines, found: Sentences, offset: int
    ) -> tuple[np.ndarray, np.ndarray]:
        """Each sentence's document and paragraph. `offset` is the batch's place in the file."""
        count = len(found.first_line)
        comments = np.flatnonzero(lines.comment)
        comments = comments[comments < found.last_line[-1]]
        comments = comments[lines.match(comments, r"^#[ \t]*new(doc|par)\b")]
        markers = pc.extract_regex(lines.whole(comments), _MARKER)
        is_document = pc.equal(markers.field("unit"), "doc").to_numpy(zero_copy_only=False)
        opened = np.searchsorted(found.last_line, comments)
        places = offset + lines.start[found.first_line].astype(np.int64)

        def hashes(chosen: np.ndarray) -> np.ndarray:
            by_sentence = np.zeros(count, np.uint64)
            ids, first = markers.field("id").filter(chosen).to_pylist(), opened[chosen]
            # An id is hashed with its opening sentence. That tells repeated ids apart, which a
            # shard could otherwise do only by reading all the shards before it.
            texts = [""] * len(ids) if self.unique_ids else sentence_texts(found, first)
            by_sentence[first] = [
                _hash(f"{id_}\n{text}" if id_ else f"{self.file_key}\n{place}")
                for id_, text, place in zip(ids, texts, places[first].tolist(), strict=True)
            ]
            return by_sentence

        document = hashes(is_document)
        new_document = document > 0
        document = _carry(document, new_document, self.document)

        # Inside a document a paragraph goes by its number, since its id is often just that.
        by_number = (document > 0) & (not self.unique_ids)
        new_paragraph = np.zeros(count, bool)
        new_paragraph[opened[~is_document]] = True
        seen = np.cumsum(new_paragraph)
        ordinal = seen - _carry(seen - new_paragraph, new_document, -self.ordinal)
        numbered = np.where(ordinal > 0, _paragraph_ids(document, ordinal), 0)
        named = hashes(~is_document & ~by_number[opened])
        named = _carry(named, new_paragraph | new_document, self.paragraph)
        paragraph = np.where(by_number, numbered, named)

        self.document, self.paragraph, self.ordinal = document[-1], paragraph[-1], ordinal[-1]
        return document, paragraph


def sentence_texts(found: Sentences, numbers: np.ndarray) -> list[str]:
    """The forms of these sentences, joined."""
    start = np.searchsorted(found.sentence, numbers)
    lengths = np.searchsorted(found.sentence, numbers, side="right") - start
    offsets = np.r_[0, np.cumsum(lengths)]
    rows = np.arange(offsets[-1]) + np.repeat(start - offsets[:-1], lengths)
    forms = found.tokens["form"].combine_chunks().take(rows).dictionary_decode()
    return pc.binary_join(pa.ListArray.from_arrays(offsets, forms), " ").to_pylist()


def document_id(name: str) -> int:
    """That of a document that we filtered, and so named uniquely."""
    return _hash(f"{name}\n")


def _hash(key: str) -> int:
    return xxh3_64_intdigest(key.encode(errors="surrogateescape")) or 1


def _paragraph_ids(document: np.ndarray, ordinal: np.ndarray) -> np.ndarray:
    """SplitMix64's output number `ordinal`, seeded with the document. Never 0, which means none."""
    return np.maximum(mix(document + (ordinal - 1).astype(np.uint64) * np.uint64(STRIDE)), 1)


def _carry(values: np.ndarray, marked: np.ndarray, before: int | np.uint64) -> np.ndarray:
    """At each place, the value at the latest mark."""
    return np.concatenate([np.array([before], values.dtype), values[marked]])[np.cumsum(marked)]
