"""The comments that the filters leave on sentences: see `corpus/blocks.py`."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dmhr.corpus.blocks import SEARCH_ONLY
from dmhr.tokens.conll.lines import Lines
from dmhr.tokens.conll.sentences import Sentences


class Marks(NamedTuple):
    values: pa.Array
    sentences: np.ndarray  # the number of the sentence that each stands before


def marks_of(lines: Lines, sentences: Sentences, opening: str) -> Marks:
    """The comments that begin with `opening`, each with the rest of its line."""
    marked = _comments_with(lines, opening)
    marked = marked[marked < sentences.last_line[-1]]
    values = pc.utf8_trim_whitespace(pc.utf8_slice_codeunits(lines.whole(marked), len(opening)))
    return Marks(values, np.searchsorted(sentences.last_line, marked))


def search_only_lines(lines: Lines) -> np.ndarray:
    """For each line, whether it belongs to a sentence that the models do not learn from."""
    marked = _comments_with(lines, SEARCH_ONLY)
    if not len(marked):
        return np.zeros(len(lines.blank), bool)
    blanks_before = np.cumsum(lines.blank)
    is_marked = np.zeros(len(blanks_before) + 1, bool)
    is_marked[blanks_before[marked]] = True
    return is_marked[blanks_before]


def _comments_with(lines: Lines, opening: str) -> np.ndarray:
    comments = np.flatnonzero(lines.comment)
    fitting = pc.starts_with(lines.whole(comments), opening)
    return comments[fitting.to_numpy(zero_copy_only=False)]
