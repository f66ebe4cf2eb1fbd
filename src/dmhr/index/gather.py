"""The first pass of the corpus index: tokens, sentences, documents and arcs as they come."""

from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from dmhr.core.arrays import run_starts
from dmhr.core.numbering import Numbering
from dmhr.core.spill import Buckets, Growing
from dmhr.index.layout import ARRAYS, CODED, FLAG_BITS, GLUED, OPENS, pair_keys, split_keys
from dmhr.index.relations import find_relations
from dmhr.tokens.schemes import label_counts, likeliest_scheme
from dmhr.tokens.table import coded
from dmhr.tokens.trees import Trees

COLUMNS = ["document", "position", "form", "word", "headword", "tag", "head", "label", "glued"]
_ARC_COLUMNS = {
    "word": "i4",
    "relation": "i4",
    "collocate": "i4",
    "place": "u4",
    "to_collocate": "i2",
    "to_preposition": "i2",
}


class Gathered:
    """Types are `headword<TAB>form`, and relations `name<TAB>link`. All are numbered as they come.

    Within a batch, a token's `code` is the row of its word or form in that batch's own list.
    """

    def __init__(self, scratch: Path, tokens: int) -> None:
        self.types, self.words, self.relations = Numbering(), Numbering(), Numbering()
        self.token = Growing(ARRAYS["token"], scratch)
        self.sentence_starts = Growing(ARRAYS["sentence_starts"], scratch)
        self.head = Growing(ARRAYS["head"], scratch)
        self.values = {name: Numbering() for name in CODED}
        self.codes = {name: Growing(np.int32, scratch) for name in CODED}
        self.arcs = Buckets.for_rows(tokens, scratch, **_ARC_COLUMNS)
        self.documents: list[pd.DataFrame] = []
        self._batch_start = 0  # the place of the current batch's first token

    def add(self, batch: pa.Table, source: str, file: str) -> None:
        forms, form_code = coded(batch, "form")
        words, word_code = coded(batch, "headword")
        scheme = likeliest_scheme(label_counts(batch))  # None for text without a parse

        type_code, type_keys = pd.factorize(pair_keys(word_code, form_code))
        type_word, type_form = split_keys(type_keys)
        types = pc.binary_join_element_wise(words.take(type_word), forms.take(type_form), "\t")
        self._add_tokens(batch, self.types.of(types), type_code)
        self._add_annotation(batch)

        used = np.flatnonzero(np.bincount(type_word))
        word_numbers = np.zeros(len(words), np.int32)
        word_numbers[used] = self.words.of(words.take(used))
        if scheme:
            self._add_arcs(Trees(batch), scheme, word_numbers[word_code])
        self._add_documents(batch, source, file)
        self._batch_start += len(batch)

    def _add_tokens(self, batch: pa.Table, type_numbers: np.ndarray, type_code: np.ndarray) -> None:
        token = (type_numbers.view(np.uint32) << FLAG_BITS)[type_code]
        openers = np.flatnonzero(batch["position"].to_numpy() == 1)
        token[openers] |= OPENS
        token[np.flatnonzero(batch["glued"].to_numpy())] |= GLUED
        self.token.append(token)
        self.sentence_starts.append(self._batch_start + openers)

    def _add_annotation(self, batch: pa.Table) -> None:
        head, position = batch["head"].to_numpy(), batch["position"].to_numpy()
        self.head.append(np.where(head > 0, head - position, 0))
        for name, column in CODED.items():
            values, codes = coded(batch, column)
            self.codes[name].append(self.values[name].of(values)[codes])

    def _add_arcs(self, trees: Trees, scheme: str, word_at: np.ndarray) -> None:
        """Each arc is kept twice: for its head's sketch, and for its dependent's."""
        starts, ends, prepositions, relations = [], [], [], []

        def add(start: np.ndarray, end: np.ndarray, via: np.ndarray | None, label: str) -> None:
            starts.append(start)
            ends.append(end)
            prepositions.append(start if via is None else via)
            relations.append(np.full(len(start), self.relations[label], np.int32))

        for relation, arcs in find_relations(trees, scheme):
            inverse_link = f"{relation.link}-1" if relation.link else ""
            add(arcs.head, arcs.dependent, arcs.via, f"{relation.name}\t{relation.link}")
            add(arcs.dependent, arcs.head, arcs.via, f"{relation.inverse}\t{inverse_link}")

        start, end = np.concatenate(starts), np.concatenate(ends)
        word = word_at[start]
        bucket = word % len(self.arcs)
        self.arcs.add(
            bucket,
            word,
            np.concatenate(relations),
            word_at[end],
            self._batch_start + start.astype(np.int64),
            end - start,
            np.concatenate(prepositions) - start,
        )

    def _add_documents(self, batch: pa.Table, source: str, file: str) -> None:
        document = batch["document"].to_numpy()
        starts = run_starts(document)
        runs = pd.DataFrame({"start": self._batch_start + starts, "id": document[starts]})
        self.documents.append(runs.assign(source=source, file=file))
