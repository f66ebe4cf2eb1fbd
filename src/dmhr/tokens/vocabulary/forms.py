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
    (forms, form), (words, word) = coded(batch, "form"), coded(batch, "word")
    known = vocabulary.rows(words)[word] >= 0
    pairs, counts = np.unique((form.astype(np.int64) << 32 | word)[known], return_counts=True)
    columns = pc.utf8_lower(forms).take(pairs >> 32), words.take(pairs & 0xFFFFFFFF), counts
    return pa.table(columns, names=["form", "word", "count"])
