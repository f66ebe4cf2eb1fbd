"""From token tables to the vocabulary and the stream, in two passes and bounded memory."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from dmhr.core.arrays import run_starts
from dmhr.core.files import StrPath, atomic
from dmhr.core.progress import Progress, log
from dmhr.errors import InputError
from dmhr.tokens.summary import ShardSummary
from dmhr.tokens.table import read_batches, token_count
from dmhr.tokens.vocabulary.stream import Chunk, rechunk, write_chunk
from dmhr.tokens.vocabulary.tally import tally
from dmhr.tokens.vocabulary.words import Vocabulary

# Reads the corpus once more, for the named task.
Batches = Callable[[str], Iterable[pa.Table]]
COLUMNS = ["word", "position", "document", "paragraph"]


def batches_of(
    tables: Sequence[StrPath], columns: list[str] = COLUMNS, task: str = "Reading"
) -> Iterator[pa.Table]:
    progress = Progress(task, "tokens", sum(map(token_count, tables)))
    for table in tables:
        for batch in filter(len, read_batches(table, columns)):
            yield batch
            progress.advance(len(batch))


def coded(batch: pa.Table, column: str) -> tuple[pa.Array, np.ndarray]:
    """A dictionary column as its distinct strings and each token's index into them."""
    array = batch[column].combine_chunks()
    return array.dictionary.cast(pa.string()), array.indices.to_numpy()


def build_vocabulary(
    batches: Batches, stream_folder: StrPath, min_count: int, lacks: dict[str, str]
) -> Vocabulary:
    counted = tally(map(_word_counts, batches("Counting words")), word=pa.string())
    tokens = pc.sum(counted["count"], min_count=0).as_py()
    counted = counted.filter(~_is_punctuation(counted["word"].combine_chunks()))
    kept = counted.filter(pc.field("count") >= min_count).sort_by("word")
    if not len(kept):
        raise InputError(
            f"no word of the corpus ({tokens:,} tokens) occurs {min_count} times: "
            "add text, or lower `vocabulary.min_count`"
        )
    totals = dict.fromkeys(("words", "sentences", "paragraphs", "documents"), 0)
    totals |= {"tokens": tokens, "lemmas": len(counted)}
    document_counts = np.zeros(len(kept), np.int64)
    vocabulary = Vocabulary(
        kept["word"].to_pylist(), kept["count"].to_numpy(), document_counts, totals, lacks
    )
    with atomic(stream_folder) as folder:
        folder.mkdir()
        chunks = (_number_words(batch, vocabulary) for batch in batches("Numbering words"))
        for number, chunk in enumerate(rechunk(chunks)):
            write_chunk(folder, number, chunk)
            totals["words"] += len(chunk.words)
            totals["sentences"] += len(chunk.lengths)
            for unit in ("documents", "paragraphs"):
                ids = getattr(chunk, unit)
                totals[unit] += int(np.count_nonzero(ids[run_starts(ids)]))
            words = chunk.count_by("documents", len(kept))[2]
            document_counts += np.bincount(words, minlength=len(kept))
    return vocabulary


def _is_punctuation(words: pa.Array) -> np.ndarray:
    return pc.ends_with(words, "_Z").to_numpy(zero_copy_only=False)


def _word_counts(batch: pa.Table) -> pa.Table:
    words, indices = coded(batch, "word")
    counts = np.bincount(indices, minlength=len(words))
    return pa.table({"word": words, "count": counts}).filter(counts > 0)


def _number_words(batch: pa.Table, vocabulary: Vocabulary) -> Chunk:
    words, indices = coded(batch, "word")
    is_word = ~_is_punctuation(words)[indices]
    starts = np.flatnonzero(batch["position"].to_numpy() == 1)
    return Chunk(
        vocabulary.rows(words)[indices[is_word]],
        np.add.reduceat(is_word, starts, dtype=np.int32),
        batch["document"].to_numpy()[starts],
        batch["paragraph"].to_numpy()[starts],
    )


def corpus_table(vocabulary: Vocabulary, summaries: list[ShardSummary]) -> pd.DataFrame:
    sizes = {name: n for name, n in vocabulary.totals.items() if name not in vocabulary.lacks}
    skipped: Counter[str] = Counter()
    for summary in summaries:
        skipped.update({f"sentences skipped: {why}": n for why, n in summary.skipped.items()})
        for example in summary.skipped_examples:
            log.warning("Skipped %s", example)
    rows = sizes | {"vocabulary": len(vocabulary)} | dict(sorted(skipped.items()))
    return pd.DataFrame(list(rows.items()), columns=["measure", "value"])
