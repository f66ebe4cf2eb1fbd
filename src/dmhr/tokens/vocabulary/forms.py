"""Which words each written form stands for, and how often."""

from collections.abc import Iterable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dmhr.tokens.table import coded
from dmhr.tokens.vocabulary.tally import tally
from dmhr.tokens.vocabulary.words import Vocabulary


def count_forms(batches: Iterable[pa.Table], vocabulary: Vocabulary) -> pa.Table:
    """The columns form (lower-cased), word and count, sorted by form."""
    tables = (_form_counts(batch, vocabulary) for batch in batches)
    total = tally(tables, form=pa.string(), word=pa.string())
    return total.sort_by([("form", "ascending"), ("word", "ascending")])


def _form_counts(batch: pa.Table, vocabulary: Vocabulary) -> pa.Table:
    forms, form_of_token = coded(batch, "form")
    words, word_of_token = coded(batch, "word")
    in_vocabulary = vocabulary.rows(words)[word_of_token] >= 0
    # One integer for each pair of a form and a word, so that one sort counts them.
    pair_of_token = form_of_token.astype(np.int64) * len(words) + word_of_token
    pairs, counts = np.unique(pair_of_token[in_vocabulary], return_counts=True)
    form_of_pair, word_of_pair = np.divmod(pairs, len(words))
    return pa.table(
        {
            "form": pc.utf8_lower(forms).take(form_of_pair),
            "word": words.take(word_of_pair),
            "count": counts,
        }
    )
