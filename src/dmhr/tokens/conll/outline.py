"""Where the files and documents of a shard begin, and where sentences are missing."""

from urllib.parse import unquote

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dmhr.corpus.blocks import FROM_FILE, LEFT_OUT_BEFORE
from dmhr.tokens.conll.boundaries import Markers
from dmhr.tokens.conll.lines import Lines
from dmhr.tokens.conll.marks import marks_of
from dmhr.tokens.conll.sentences import Sentences
from dmhr.tokens.whole_text import OUTLINE_SCHEMA


class Outliner:
    """Follows the batches of one file, or of a shard's span of it."""

    def __init__(self, file: str, is_filtered: bool) -> None:
        """Filtered text names its true files in comments."""
        self._file = file.encode(errors="replace").decode()
        self._is_filtered = is_filtered
        self._has_begun = False

    def outline(
        self, lines: Lines, sentences: Sentences, newdoc: Markers, places: np.ndarray
    ) -> pa.Table:
        """`places` has, for each sentence, the shard's searchable tokens before it."""
        # Of several markers before one sentence, the last holds.
        documents = dict(zip(newdoc.sentences.tolist(), newdoc.names.to_pylist(), strict=True))
        files = self._named_files(lines, sentences)
        left_out = _left_out(lines, sentences)
        noted = documents.keys() | files.keys() | set(np.flatnonzero(left_out).tolist())
        if not self._has_begun:
            noted.add(0)
            self._has_begun = True
        rows = sorted(noted)
        file_of_row = []
        for sentence in rows:
            self._file = files.get(sentence, self._file)
            file_of_row.append(self._file)
        columns = {
            "place": places[rows],
            "file": file_of_row,
            "document": [documents.get(sentence) for sentence in rows],
            "is_filtered": np.full(len(rows), self._is_filtered),
            "left_out": left_out[rows],
        }
        return pa.table(columns, schema=OUTLINE_SCHEMA)

    def _named_files(self, lines: Lines, sentences: Sentences) -> dict[int, str]:
        if not self._is_filtered:
            return {}
        marks = marks_of(lines, sentences, FROM_FILE)
        names = map(unquote, marks.values.to_pylist())
        return dict(zip(marks.sentences.tolist(), names, strict=True))


def _left_out(lines: Lines, sentences: Sentences) -> np.ndarray:
    """For each sentence, those that are missing before it, and itself if it is malformed."""
    left_out = np.zeros(sentences.count, np.int64)
    marks = marks_of(lines, sentences, LEFT_OUT_BEFORE)
    is_number = pc.match_substring_regex(marks.values, r"^\d{1,9}$")
    counts = pc.if_else(is_number, marks.values, "0").cast(pa.int64())
    np.add.at(left_out, marks.sentences, counts.to_numpy())
    left_out[list(sentences.faults)] += 1
    return left_out
