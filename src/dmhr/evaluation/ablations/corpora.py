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
from dmhr.tokens.table import SCHEMA, coded
from dmhr.tokens.words import describe


def write_tokens(batches: Iterable[pa.Table], path: StrPath) -> None:
    with parquet_writer(path, SCHEMA) as writer:
        for batch in filter(len, batches):
            writer.write_table(batch, row_group_size=len(batch))


def share_of(batches: Iterable[pa.Table], percent: int, seed: int) -> Iterator[pa.Table]:
    """Random whole documents, or sentences where there are none. Smaller shares nest in larger."""
    sentences = np.uint64(0)
    for batch in batches:
        sentence = sentences + np.cumsum(batch["position"].to_numpy() == 1, dtype=np.uint64)
        sentences, document = sentence[-1], batch["document"].to_numpy()
        lots = mix(np.where(document > 0, document, sentence), seed) % np.uint64(100)
        yield batch.filter(lots < percent)


def readings_in(lexicon: StrPath, treebank: StrPath) -> dict[str, list[str]]:
    """Each form's words, spelled as the tagger's own are."""
    entries = harmonise(read_lexicon(lexicon), read_treebank(treebank))
    described = describe(pa.array([f"{form}\t{lemma}\t_\t{msd}" for form, lemma, msd in entries]))
    readings = defaultdict(set)
    for form, word in zip(*(described[name].to_pylist() for name in ("form", "word")), strict=True):
        readings[form.lower()].add(word)
    return {form: sorted(words) for form, words in readings.items()}


def lexicon_readings() -> Callable[[str], list[str]]:
    """The same from the lexicon that the lemmas are chosen with."""
    lexicon = Lexicon.load()
    return cache(
        lambda form: [make_word(*own.word) for own in lexicon.readings(form) if not own.rare]
    )


def with_every_lemma(
    batches: Iterable[pa.Table], readings: Callable[[str], list[str] | None]
) -> Iterator[pa.Table]:
    """Karan et al.'s way: a token counts once for each word that its form could be.

    The tagger's word always counts. Trees and windows lose their meaning; paragraphs keep it.
    """
    for batch in batches:
        (forms, form), (words, word) = coded(batch, "form"), coded(batch, "word")
        pairs, pair_of = np.unique(form.astype(np.int64) << 32 | word, return_inverse=True)
        spelled = pc.utf8_lower(forms.take(pairs >> 32)).to_pylist()
        tagged = words.take(pairs & 0xFFFFFFFF).to_pylist()
        options = [sorted({w, *(readings(f) or ())}) for f, w in zip(spelled, tagged, strict=True)]
        expanded = pa.array(options).take(pair_of)
        rows = pc.list_parent_indices(expanded).to_numpy()
        table = batch.take(rows)
        # Only a token's first reading may start a sentence.
        later = np.arange(len(rows)) - offsets(np.bincount(rows))[rows] > 0
        position = pa.array(table["position"].to_numpy() + later, pa.int32())
        changed = {"word": expanded.flatten().dictionary_encode(), "position": position}
        yield pa.table([changed.get(name, table[name]) for name in SCHEMA.names], schema=SCHEMA)
