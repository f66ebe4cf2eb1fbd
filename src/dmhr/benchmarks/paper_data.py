"""Generated counts with the shapes that the papers report. No text lies behind them."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dmhr.benchmarks.setting import SEED
from dmhr.core.arrays import offsets
from dmhr.core.hashing import mix
from dmhr.core.parquet import parquet_writer
from dmhr.dictionary.model import Dictionary
from dmhr.models.contexts.counts import CountBatch, write_counts
from dmhr.tensor.links.count import COUNTS
from dmhr.tokens.vocabulary.words import Vocabulary

WORDS, DOCUMENTS, PARAGRAPHS = 215_499, 5_647_652, 29_763_686
LEMMAS, LINKS = 2_400_000, 83_000
_PARAGRAPH_WORDS, _TOPICS = 45, 3000
_TOPIC_WORDS = 256
_BATCH_PARAGRAPHS = 50_000
# Picking from a pool of ready draws is faster than drawing each word.
_GENERAL_POOL, _TOPICAL_POOL = 2**20, 2**16
_FAVOURITES = 4096  # contexts of each pair of synonyms
_PAPER_QUESTIONS = 11_276
_SHARDS, _SHARD_TUPLES = 40, 2_050_000


def lemma_names(count: int) -> list[str]:
    """By falling frequency. Hashed spellings are unrelated in form."""
    hashes = mix(np.arange(count, dtype=np.uint64)).tolist()
    names = []
    for rank, spelling in enumerate(hashes):
        pos = "NNAV"[rank // 2 % 4]  # the same for both words of a planted pair
        names.append(f"{spelling >> 16:012x}_{pos}")
    return names


def _zipf(quantiles: np.ndarray, size: int, shift: float) -> np.ndarray:
    """Ranks below `size`, with probabilities in proportion to 1 / (rank + shift)."""
    return (shift * ((size / shift + 1) ** quantiles - 1)).astype(np.int64).clip(max=size - 1)


def _favourite(owner: np.ndarray, choice: np.ndarray) -> np.ndarray:
    """A quantile that depends only on who chooses and which of its favourites it picks."""
    return (mix((owner * _FAVOURITES + choice).astype(np.uint64)) >> np.uint64(11)) / 2.0**53


def write_vocabulary(path: Path, scale: float) -> Vocabulary:
    names = np.array(lemma_names(int(WORDS * scale)))
    order = np.argsort(names)
    share = 1 / (order + 2.0) / np.log(len(names) / 2)
    counts = np.maximum(share * PARAGRAPHS * _PARAGRAPH_WORDS, 50).astype(np.int64)
    with_word = np.ceil(DOCUMENTS * -np.expm1(-counts / DOCUMENTS)).astype(np.int64)
    vocabulary = Vocabulary(names[order].tolist(), counts, with_word, {"documents": DOCUMENTS}, {})
    vocabulary.save(path)
    return vocabulary


def write_paragraphs(path: Path, vocabulary: Vocabulary, scale: float) -> None:
    """A third of a paragraph's words come from its topic; topics' sizes are Zipfian too."""
    size, random = len(vocabulary), np.random.default_rng(SEED)
    row_of_rank = vocabulary.rows(lemma_names(size))
    general = row_of_rank[_zipf(random.random(_GENERAL_POOL), size, 2)]
    topical = row_of_rank[_zipf(random.random((_TOPICS, _TOPIC_WORDS)), size, 100)]
    choice = _zipf(random.random(_TOPICAL_POOL), _TOPIC_WORDS, 3)

    def batches() -> Iterator[CountBatch]:
        total, from_topic = int(PARAGRAPHS * scale), _PARAGRAPH_WORDS // 3
        for first in range(0, total, _BATCH_PARAGRAPHS):
            count = min(_BATCH_PARAGRAPHS, total - first)
            topic = _zipf(random.random((count, 1)), _TOPICS, 30)
            words = general[
                random.integers(_GENERAL_POOL, size=(count, _PARAGRAPH_WORDS), dtype=np.int32)
            ]
            picks = choice[random.integers(_TOPICAL_POOL, size=(count, from_topic))]
            words[:, :from_topic] = topical[topic, picks]
            words.sort(axis=1)
            new = np.diff(words, prepend=-1) != 0
            counts = np.diff(np.flatnonzero(new), append=new.size)
            ids = np.arange(first, first + count, dtype=np.uint64)
            yield CountBatch(ids, offsets(new.sum(axis=1)), words[new], counts)

    write_counts(batches(), path, size)


def write_tuple_shards(folder: Path, scale: float) -> list[str]:
    """Words 2k and 2k + 1 share their favourite contexts, and are synonyms in the dictionary."""
    lemmas, links = int(LEMMAS * scale), int(LINKS * scale)
    words, random = pa.array(lemma_names(lemmas)), np.random.default_rng(SEED)
    link_names = pa.array([f"link{number}" for number in range(links)])
    folder.mkdir(parents=True, exist_ok=True)

    def column(names: pa.Array, codes: np.ndarray) -> pa.Array:
        coded = pa.array(codes).dictionary_encode()
        return pa.DictionaryArray.from_arrays(coded.indices, pc.take(names, coded.dictionary))

    for shard in range(_SHARDS):
        size = int(_SHARD_TUPLES * scale)
        head, choice = (
            _zipf(random.random(size), lemmas, 30),
            _zipf(random.random(size), _FAVOURITES, 5),
        )
        liked = random.random(size) < 0.5
        pair = head // 2 + 1
        link_quantile = np.where(liked, _favourite(pair, choice), random.random(size))
        dependent_quantile = np.where(liked, _favourite(-pair, choice), random.random(size))
        link = _zipf(link_quantile**4, links, 3)
        dependent = _zipf(dependent_quantile, lemmas, 30)
        columns = [column(words, head), column(link_names, link), column(words, dependent)]
        kind = column(pa.array(["Atr"]), np.zeros(size, np.int64))
        with parquet_writer(folder / f"{shard}.parquet", COUNTS) as writer:
            writer.write_table(
                pa.table([*columns, kind, random.geometric(0.4, size)], schema=COUNTS)
            )
    return [str(folder / f"{shard}.parquet") for shard in range(_SHARDS)]


def planted_dictionary(scale: float) -> Dictionary:
    """As many pairs as Karan et al. had questions."""
    words = lemma_names(2 * int(_PAPER_QUESTIONS * scale))
    pairs = sorted((min(pair), max(pair)) for pair in zip(words[::2], words[1::2], strict=True))
    return Dictionary(pairs=pairs, senses=dict.fromkeys(words, 1), synsets={}, skipped={})
