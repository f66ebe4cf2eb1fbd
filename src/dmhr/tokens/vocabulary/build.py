"""From token tables to the vocabulary and the stream, in one pass and bounded memory."""

from collections import Counter
from collections.abc import Callable, Iterable

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from dmhr.core.arrays import run_starts
from dmhr.core.files import StrPath, atomic
from dmhr.core.progress import log
from dmhr.errors import InputError
from dmhr.tokens.counts import is_punctuation
from dmhr.tokens.summary import ShardSummary
from dmhr.tokens.table import coded
from dmhr.tokens.vocabulary import names
from dmhr.tokens.vocabulary.stream import Chunk, rechunk, write_chunk
from dmhr.tokens.vocabulary.tally import tally
from dmhr.tokens.vocabulary.words import Vocabulary

# Reads these columns of the whole corpus.
Tables = Callable[[list[str]], Iterable[pa.Table]]
_STREAM_COLUMNS = ["position", "document", "paragraph"]


def build_vocabulary(
    counts: Tables,
    tokens: Tables,
    stream_folder: StrPath,
    min_count: int,
    lacks: dict[str, str],
    column: str = "word",
) -> Vocabulary:
    """Sum the `counts` of `counts.py` by `column`, and write the `tokens` as the words' numbers."""
    vocabulary = _frequent_words(counts([column, "count"]), column, min_count, lacks)
    vocabulary.names = names.names_of(vocabulary, counts(names.COLUMNS))
    numbered = (_number_words(batch, vocabulary) for batch in tokens([column, *_STREAM_COLUMNS]))
    with atomic(stream_folder) as folder:
        folder.mkdir()
        for number, chunk in enumerate(rechunk(numbered)):
            write_chunk(folder, number, chunk)
            _add_to_totals(vocabulary, chunk)
    return vocabulary


def _frequent_words(
    counts: Iterable[pa.Table], column: str, min_count: int, lacks: dict[str, str]
) -> Vocabulary:
    """What only the stream shows is still zero."""
    counted = tally((_word_counts(table, column) for table in counts), word=pa.string())
    tokens = pc.sum(counted["count"], min_count=0).as_py()
    counted = counted.filter(~is_punctuation(counted["word"].combine_chunks()))
    kept = counted.filter(pc.field("count") >= min_count).sort_by("word")
    if not len(kept):
        raise InputError(
            f"no word of the corpus ({tokens:,} tokens) occurs {min_count} times: "
            "add text, or lower `vocabulary.min_count`"
        )
    totals = dict.fromkeys(("words", "sentences", "paragraphs", "documents"), 0)
    return Vocabulary(
        words=kept["word"].to_pylist(),
        counts=kept["count"].to_numpy(),
        document_counts=np.zeros(len(kept), np.int64),
        totals=totals | {"tokens": tokens, "lemmas": len(counted)},
        lacks=lacks,
        column=column,
    )


def _add_to_totals(vocabulary: Vocabulary, chunk: Chunk) -> None:
    vocabulary.totals["words"] += len(chunk.words)
    vocabulary.totals["sentences"] += len(chunk.lengths)
    vocabulary.totals["documents"] += _count_units(chunk.documents)
    vocabulary.totals["paragraphs"] += _count_units(chunk.paragraphs)
    by_document = chunk.count_by("documents", len(vocabulary))
    vocabulary.document_counts += np.bincount(by_document.words, minlength=len(vocabulary))


def _count_units(id_of_sentence: np.ndarray) -> int:
    """How many documents or paragraphs the sentences make up. The id 0 stands for none."""
    return int(np.count_nonzero(id_of_sentence[run_starts(id_of_sentence)]))


def _word_counts(counts: pa.Table, column: str) -> pa.Table:
    words, codes = coded(counts, column)
    sums = np.bincount(codes, counts["count"].to_numpy(), len(words)).astype(np.int64)
    return pa.table({"word": words, "count": sums}).filter(sums > 0)


def _number_words(batch: pa.Table, vocabulary: Vocabulary) -> Chunk:
    words, indices = coded(batch, vocabulary.column)
    is_word = ~is_punctuation(words)[indices]
    sentence_starts = np.flatnonzero(batch["position"].to_numpy() == 1)
    return Chunk(
        words=vocabulary.rows(words)[indices[is_word]],
        lengths=np.add.reduceat(is_word, sentence_starts, dtype=np.int32),
        documents=batch["document"].to_numpy()[sentence_starts],
        paragraphs=batch["paragraph"].to_numpy()[sentence_starts],
    )


def corpus_table(vocabulary: Vocabulary, summaries: list[ShardSummary]) -> pd.DataFrame:
    """The corpus's sizes, and how much was skipped. Examples of the latter go to the log."""
    skipped: Counter[str] = Counter()
    for summary in summaries:
        skipped.update(summary.skipped)
        for example in summary.skipped_examples:
            log.warning("Skipped %s", example)
    rows = [
        (unit, size) for unit, size in vocabulary.totals.items() if unit not in vocabulary.lacks
    ]
    rows.append(("vocabulary", len(vocabulary)))
    rows += [(f"sentences skipped: {reason}", skipped[reason]) for reason in sorted(skipped)]
    return pd.DataFrame(rows, columns=["measure", "value"])
