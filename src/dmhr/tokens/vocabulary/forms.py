"""Which words each written form stands for, and how often."""

from collections.abc import Iterable

import pyarrow as pa
import pyarrow.compute as pc

from dmhr.tokens.table import coded
from dmhr.tokens.vocabulary.tally import tally
from dmhr.tokens.vocabulary.words import Vocabulary


def count_forms(counts: Iterable[pa.Table], vocabulary: Vocabulary) -> pa.Table:
    """From the tables of `counts.py` to form (lower-cased), word and count, sorted by form."""
    tables = (_form_counts(table, vocabulary) for table in counts)
    # The vocabulary is sorted, so its rows sort as its words do.
    total = tally(tables, form=pa.string(), row=pa.int32())
    total = total.sort_by([("form", "ascending"), ("row", "ascending")])
    words = pa.array(vocabulary.words, pa.string()).take(total["row"])
    return pa.table({"form": total["form"], "word": words, "count": total["count"]})


def _form_counts(counts: pa.Table, vocabulary: Vocabulary) -> pa.Table:
    words, word_code = coded(counts, vocabulary.column)
    forms, form_code = coded(counts, "form")
    rows = vocabulary.rows(words)[word_code]
    is_listed = rows >= 0
    columns = {
        "form": pc.utf8_lower(forms.take(form_code[is_listed])),
        "row": rows[is_listed],
        "count": counts["count"].filter(is_listed).cast(pa.int64()),
    }
    return pa.table(columns)
