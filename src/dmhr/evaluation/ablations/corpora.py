"""Token tables derived from the experiment's own: a share of it, or every possible lemma."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dmhr.annotate.lemmas.lexicon import Lexicon
from dmhr.annotate.lexicon import harmonise, read_lexicon
from dmhr.annotate.treebank import read_treebank
from dmhr.core.arrays import offsets
from dmhr.core.files import StrPath
from dmhr.core.hashing import mix
from dmhr.core.parquet import parquet_writer
from dmhr.core.text import make_word
from dmhr.tokens.counts import COUNTS_SCHEMA, counts_of, counts_path
from dmhr.tokens.table import SCHEMA, coded
from dmhr.tokens.words import describe


def write_tokens(batches: Iterable[pa.Table], path: StrPath) -> None:
    with (
        parquet_writer(path, SCHEMA) as writer,
        parquet_writer(counts_path(path), COUNTS_SCHEMA) as counts_writer,
    ):
        for batch in filter(len, batches):
            writer.write_table(batch, row_group_size=len(batch))
            counts_writer.write_table(counts_of(batch))


def share_of(batches: Iterable[pa.Table], percent: int, seed: int) -> Iterator[pa.Table]:
    """Random whole documents, or sentences where there are none. Smaller shares nest in larger."""
    sentences_before = np.uint64(0)
    for batch in batches:
        starts_sentence = batch["position"].to_numpy() == 1
        sentence = sentences_before + np.cumsum(starts_sentence, dtype=np.uint64)
        sentences_before = sentence[-1]
        document = batch["document"].to_numpy()
        lots = mix(np.where(document > 0, document, sentence), seed) % np.uint64(100)
        yield batch.filter(lots < percent)


def readings_in(lexicon: StrPath, treebank: StrPath) -> dict[str, list[str]]:
    """Each form's words, spelled as the tagger's own are."""
    entries = harmonise(read_lexicon(lexicon), read_treebank(treebank))
    described = describe(pa.array([f"{form}\t{lemma}\t_\t{msd}" for form, lemma, msd in entries]))
    readings = defaultdict(set)
    forms, words = described["form"].to_pylist(), described["word"].to_pylist()
    for form, word in zip(forms, words, strict=True):
        readings[form.lower()].add(word)
    return {form: sorted(words) for form, words in readings.items()}


def lexicon_readings() -> Callable[[str], list[str]]:
    """A function from a form to its words, in the lexicon that the lemmas are chosen with."""
    lexicon = Lexicon.load()

    @cache
    def words_of(form: str) -> list[str]:
        return [make_word(*reading.word) for reading in lexicon.readings(form) if not reading.rare]

    return words_of


def with_every_lemma(
    batches: Iterable[pa.Table], readings: Callable[[str], list[str] | None]
) -> Iterator[pa.Table]:
    """Karan et al.'s way: a token counts once for each word that its form could be.

    The tagger's word always counts. Trees and windows lose their meaning; paragraphs keep it.
    """
    for batch in batches:
        possible = _possible_words(batch, readings)
        token_of_row = pc.list_parent_indices(possible).to_numpy()
        table = batch.take(token_of_row)
        first_row_of_token = offsets(np.bincount(token_of_row))[token_of_row]
        is_first_reading = np.arange(len(table)) == first_row_of_token
        # Position 1 starts a sentence, which only a token's first reading may do.
        position = table["position"].to_numpy()
        changed = {
            "word": possible.flatten().dictionary_encode(),
            "position": pa.array(np.where(is_first_reading, position, position + 1), pa.int32()),
        }
        yield pa.table([changed.get(name, table[name]) for name in SCHEMA.names], schema=SCHEMA)


def _possible_words(batch: pa.Table, readings: Callable[[str], list[str] | None]) -> pa.ListArray:
    """Each token's sorted words. Each distinct pair of a form and its word is looked up once."""
    forms, form_codes = coded(batch, "form")
    words, word_codes = coded(batch, "word")
    pair_codes = form_codes.astype(np.int64) * len(words) + word_codes
    pairs, pair_of_token = np.unique(pair_codes, return_inverse=True)
    pair_forms = pc.utf8_lower(forms.take(pairs // len(words))).to_pylist()
    pair_words = words.take(pairs % len(words)).to_pylist()
    possible = [
        sorted({word}.union(readings(form) or ()))
        for form, word in zip(pair_forms, pair_words, strict=True)
    ]
    return pa.array(possible).take(pair_of_token)
