"""One line of a concordance, opened: its neighbouring sentences, and what each token is."""

from typing import NamedTuple

import numpy as np

from dmhr.api.tags import explain_tag
from dmhr.core.text import lemma_of
from dmhr.errors import InputError
from dmhr.index.concordance import Line, lines_of
from dmhr.index.query.spans import Spans
from dmhr.index.reader import Index


class AnnotatedToken(NamedTuple):
    form: str
    lemma: str
    tag: str
    explained: str  # the tag in words
    deprel: str
    in_hit: bool


def opened_line(
    index: Index, start: int, end: int, context: int
) -> tuple[Line, list[AnnotatedToken]]:
    """`start` and `end` are one of a concordance's `spans`. The tokens are of that sentence."""
    if not 0 <= start < len(index.token) or not start < end <= index.sentence_around(start)[1]:
        raise InputError(f"no line starts at token {start} and ends at token {end}")
    (line,) = lines_of(index, Spans(np.array([start]), np.array([end])), context)
    places = np.arange(*index.sentence_around(start))
    tokens = zip(
        places.tolist(),
        index.forms.take(index.type_at(places)).to_pylist(),
        index.words.take(index.word_at(places)).to_pylist(),
        _values(index, "tag", places),
        _values(index, "deprel", places),
        strict=True,
    )
    return line, [
        AnnotatedToken(form, lemma_of(word), tag, explain_tag(tag), deprel, start <= place < end)
        for place, form, word, tag, deprel in tokens
    ]


def _values(index: Index, name: str, places: np.ndarray) -> list[str]:
    column = index.column(name)
    if column.is_empty:
        return [""] * len(places)
    return column.values.take(column.codes[places]).to_pylist()
