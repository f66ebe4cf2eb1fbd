"""Which words each written form stands for, and how often."""

from collections.abc import Iterable

import pyarrow as pa
import pyarrow.compute as pc

from dmhr.tokens.table import pair_counts
from dmhr.tokens.vocabulary.tally import tally
from dmhr.tokens.vocabulary.words import Vocabulary


def count_forms(batches: Iterable[pa.Table], vocabulary: Vocabulary) -> pa.Table:
    """The columns form (lower-cased), word and count, sorted by form."""
    tables = (_form_counts(batch, vocabulary) for batch in batches)
    total = tally(tables, form=pa.string(), word=pa.string())
    return total.sort_by([("form", "ascending"), ("word", "ascending")])


def _form_counts(batch: pa.Table, vocabulary: Vocabulary) -> pa.Table:
    pairs = pair_counts(batch, "form", vocabulary.column)
    words = pairs[vocabulary.column].combine_chunks()
    counts = pa.table(
        {"form": pc.utf8_lower(pairs["form"]), "word": words, "count": pairs["count"]}
    )
    return counts.filter(vocabulary.rows(words) >= 0)
