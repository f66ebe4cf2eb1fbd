"""Reading a model of headwords by the papers' words, and the other way round."""

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from dmhr.core.spill import release_pages
from dmhr.core.text import is_name
from dmhr.models.model import Model
from dmhr.models.neighbours import among
from dmhr.tokens.vocabulary.words import Vocabulary

if TYPE_CHECKING:  # a look-up that needs no map must not wait for Arrow
    from dmhr.tokens.headwords.word_map import WordMap


def in_column(model: Model, vocabulary: Vocabulary, word_map: "WordMap | None") -> Model:
    """The model under the vocabulary's words, each with the vector of its commonest counterpart.

    Words with the same counterpart share one row, which the commonest of them names. So no word
    has its own other spelling as a neighbour, or as a rival of its synonyms.
    """
    if model.column == vocabulary.column:
        return model
    assert word_map, "a run that has models of both columns has their map"
    row_of = _counterpart_rows(model, vocabulary, word_map)
    rarest_first = sorted(row_of, key=lambda word: (vocabulary.count_of(word), word))
    word_of_row = {row_of[word]: word for word in rarest_first}
    words = sorted(word_of_row.values())
    rows = np.array([row_of[word] for word in words], np.int64)
    renamed = Model(
        words, model.matrix[rows], model.norms[rows], model.similarity, vocabulary.column
    )
    for word, row in row_of.items():
        renamed.index[word] = renamed.index[word_of_row[row]]
    return renamed


def among_in_column(
    model: Model, words: list[str], vocabulary: Vocabulary, word_map: "WordMap | None"
) -> Model:
    """`among(in_column(model), words)`, without a copy of the other words' vectors."""
    numbered = replace(model, matrix=np.arange(len(model.words)))
    chosen = among(in_column(numbered, vocabulary, word_map), words)
    matrix = model.matrix[chosen.matrix]
    release_pages()
    return replace(chosen, matrix=matrix)


def _counterpart_rows(model: Model, vocabulary: Vocabulary, word_map: "WordMap") -> dict[str, int]:
    """A name is taken only where the model has no common word, so `most_N` stays the bridge."""
    table = word_map.table
    table = table.filter(vocabulary.rows(table[vocabulary.column].combine_chunks()) >= 0)
    table = table.sort_by([("count", "descending"), (model.column, "ascending")])
    pairs = zip(table[vocabulary.column].to_pylist(), table[model.column].to_pylist(), strict=True)
    row_of: dict[str, int] = {}
    for word, counterpart in sorted(pairs, key=lambda pair: is_name(pair[1])):
        if counterpart in model.index:
            row_of.setdefault(word, model.index[counterpart])
    return row_of
