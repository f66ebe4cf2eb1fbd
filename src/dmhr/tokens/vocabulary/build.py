"""From token tables to the vocabulary and the stream, in two passes and bounded memory."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from dmhr.core.arrays import run_starts
from dmhr.core.files import StrPath, atomic
from dmhr.core.progress import log
from dmhr.errors import InputError
from dmhr.tokens.summary import ShardSummary
from dmhr.tokens.table import coded
from dmhr.tokens.vocabulary.names import NameCounter
from dmhr.tokens.vocabulary.stream import Chunk, rechunk, write_chunk
from dmhr.tokens.vocabulary.tally import tally
from dmhr.tokens.vocabulary.words import Vocabulary

# Reads these columns of the corpus once more, for the named task.
Batches = Callable[[list[str], str], Iterable[pa.Table]]
_COLUMNS = ["word", "position", "document", "paragraph", "form", "tag"]


def build_vocabulary(
    batches: Batches, stream_folder: StrPath, min_count: int, lacks: dict[str, str]
) -> Vocabulary:
    counted = tally(map(_word_counts, batches(["word"], "Counting words")), word=pa.string())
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
    names = NameCounter(vocabulary)

    def numbered() -> Iterator[Chunk]:
        for batch in batches(_COLUMNS, "Numbering words"):
            names.add(batch)
            yield _number_words(batch, vocabulary)

    with atomic(stream_folder) as folder:
        folder.mkdir()
        for number, chunk in enumerate(rechunk(numbered())):
            write_chunk(folder, number, chunk)
            totals["words"] += len(chunk.words)
            totals["sentences"] += len(chunk.lengths)
            for unit in ("documents", "paragraphs"):
                ids = getattr(chunk, unit)
                totals[unit] += int(np.count_nonzero(ids[run_starts(ids)]))
            words = chunk.count_by("documents", len(kept))[2]
            document_counts += np.bincount(words, minlength=len(kept))
    vocabulary.names = names.names()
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
