"""The first pass of the corpus index: tokens, sentences and arcs as they come."""

from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from dmhr.core.numbering import Numbering
from dmhr.core.spill import Buckets, Growing
from dmhr.index.layout import ARRAYS, CODED, FLAG_BITS, GLUED, OPENS, pair_keys, split_keys
from dmhr.index.placed_arcs import PlacedArcs
from dmhr.index.plural_objects import CASES, PluralObjects
from dmhr.index.relations import NamedArcs, SketchRelation, find_relations, objects_in
from dmhr.tensor.links.tree import Arcs
from dmhr.tokens.schemes import label_counts, likeliest_scheme
from dmhr.tokens.table import coded
from dmhr.tokens.trees import Trees

COLUMNS = ["position", "form", "word", "headword", "tag", "head", "label", "glued"]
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
        self._plural_objects = PluralObjects(scratch)
        self.search_only = Growing(np.bool_, scratch)  # for each sentence
        self._batch_start = 0  # the place of the current batch's first token

    def add(self, batch: pa.Table) -> None:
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
            has_se = pc.ends_with(words, " se_V").to_numpy(zero_copy_only=False)[word_code]
            trees = Trees(batch)
            relations = find_relations(trees, scheme, np.append(has_se, False))
            self._add_arcs(trees, relations, word_numbers[word_code])
        self._batch_start += len(batch)

    def _add_tokens(self, batch: pa.Table, type_numbers: np.ndarray, type_code: np.ndarray) -> None:
        token = (type_numbers.view(np.uint32) << FLAG_BITS)[type_code]
        openers = np.flatnonzero(batch["position"].to_numpy() == 1)
        token[openers] |= OPENS
        token[np.flatnonzero(batch["glued"].to_numpy())] |= GLUED
        self.token.append(token)
        self.sentence_starts.append(self._batch_start + openers)
        self.search_only.append(batch["search_only"].to_numpy()[openers])

    def _add_annotation(self, batch: pa.Table) -> None:
        head, position = batch["head"].to_numpy(), batch["position"].to_numpy()
        self.head.append(np.where(head > 0, head - position, 0))
        for name, column in CODED.items():
            values, codes = coded(batch, column)
            self.codes[name].append(self.values[name].of(values)[codes])

    def _add_arcs(self, trees: Trees, named_arcs: NamedArcs, word_at: np.ndarray) -> None:
        is_plural = trees.tag("N..p")
        two_case_relations = [objects_in(case) for case in CASES]
        groups = []
        for relation, arcs in named_arcs:
            if relation in two_case_relations:
                singular = arcs.with_dependent(~is_plural)
                plural = self._placed(arcs.with_dependent(is_plural), word_at)
                case = two_case_relations.index(relation)
                self._plural_objects.add(plural, word_at[singular.head], case, len(self.words))
                arcs = singular
            groups.append((relation, self._placed(arcs, word_at)))
        self._store(groups)

    def _placed(self, arcs: Arcs, word_at: np.ndarray) -> PlacedArcs:
        return PlacedArcs(
            head=word_at[arcs.head],
            dependent=word_at[arcs.dependent],
            head_place=self._batch_start + arcs.head,
            dependent_place=self._batch_start + arcs.dependent,
            preposition_place=None if arcs.via is None else self._batch_start + arcs.via,
        )

    def finish(self) -> None:
        """Adds the arcs that had to wait for the whole corpus."""
        for case, arcs in self._plural_objects.decided():
            self._store([(objects_in(case), arcs)])

    def _store(self, groups: list[tuple[SketchRelation, PlacedArcs]]) -> None:
        """Each arc is kept twice: for its head's sketch, and for its dependent's."""
        parts = []
        for relation, arcs in groups:
            parts.append(self._arc_columns(arcs, relation.name, relation.link))
            if relation.name == relation.inverse:  # *dijete i dijete* is one pair in one sketch
                arcs = arcs.take(arcs.head != arcs.dependent)
            inverse_link = f"{relation.link}-1" if relation.link else ""
            parts.append(self._arc_columns(arcs.inverted(), relation.inverse, inverse_link))
        columns = [np.concatenate([part[name] for part in parts]) for name in _ARC_COLUMNS]
        words = columns[0]
        self.arcs.add(words % len(self.arcs), *columns)

    def _arc_columns(self, arcs: PlacedArcs, name: str, link: str) -> dict[str, np.ndarray]:
        via = arcs.head_place if arcs.preposition_place is None else arcs.preposition_place
        return {
            "word": arcs.head,
            "relation": np.full(len(arcs.head), self.relations[f"{name}\t{link}"], np.int32),
            "collocate": arcs.dependent,
            "place": arcs.head_place,
            "to_collocate": arcs.dependent_place - arcs.head_place,
            "to_preposition": via - arcs.head_place,
        }
