"""From the arcs of each batch to the index's collocations, sorted through files."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dmhr.core.arrays import offsets, run_starts, stable_order
from dmhr.core.numbering import Numbering
from dmhr.core.spill import Buckets
from dmhr.index.files import IndexFiles
from dmhr.index.layout import code_type, factorized
from dmhr.index.placed_arcs import PlacedArcs
from dmhr.index.plural_objects import CASES, PluralObjects
from dmhr.index.relations import SketchRelation, find_relations, objects_in
from dmhr.tensor.links.tree import Arcs
from dmhr.tokens.schemes import label_counts, likeliest_scheme
from dmhr.tokens.trees import Trees

# Few kinds of arc occur, so a kind's number stands for all three in the files that are sorted.
_KIND = np.dtype([("relation", "i4"), ("to_collocate", "i2"), ("to_preposition", "i2")])
# Small buckets are sorted in the processor's cache, and by shorter keys.
_FINER_BUCKETS = 16


class _Side(NamedTuple):
    """Arcs of one relation, as their heads' sketches have them."""

    arcs: PlacedArcs
    relation: int

    def kinds(self) -> np.ndarray:
        arcs = self.arcs
        kinds = np.zeros(len(arcs.head), _KIND)
        kinds["relation"] = self.relation
        kinds["to_collocate"] = arcs.dependent_place - arcs.head_place
        if arcs.preposition_place is not None:
            kinds["to_preposition"] = arcs.preposition_place - arcs.head_place
        return kinds.view(np.int64)


class CollocationWriter:
    """Relations are `name<TAB>link`. They and the kinds of arc are numbered as they come."""

    def __init__(self, scratch: Path, words: pa.Array, word_counts: np.ndarray) -> None:
        self._is_reflexive = pc.ends_with(words, " se_V").to_numpy(zero_copy_only=False)
        self._relations = Numbering()
        self._kinds: dict[int, int] = {}
        self._plural_objects = PluralObjects(scratch, len(words))
        rows = _FINER_BUCKETS * int(word_counts.sum())
        self._buckets = Buckets.for_rows(
            rows, scratch, word="i4", collocate="i4", kind="i4", place="u4"
        )
        self._bucket_of_word = self._buckets.by_ranges(word_counts)

    def add(self, batch: pa.Table, word_at: np.ndarray, first_place: int) -> None:
        """`word_at` has the number of each token's word."""

        def placed(arcs: Arcs) -> PlacedArcs:
            return PlacedArcs(
                head=word_at.take(arcs.head),
                dependent=word_at.take(arcs.dependent),
                head_place=first_place + arcs.head,
                dependent_place=first_place + arcs.dependent,
                preposition_place=None if arcs.via is None else first_place + arcs.via,
            )

        scheme = likeliest_scheme(label_counts(batch))
        if not scheme:  # text without a parse
            return
        trees, is_reflexive = Trees(batch), np.append(self._is_reflexive.take(word_at), False)
        is_plural = trees.tag("N..p")
        two_case_relations = [objects_in(case) for case in CASES]
        groups = []
        for relation, arcs in find_relations(trees, scheme, is_reflexive):
            if relation in two_case_relations:
                singular, plural = arcs.with_dependent(~is_plural), arcs.with_dependent(is_plural)
                case = two_case_relations.index(relation)
                self._plural_objects.add(placed(plural), word_at[singular.head], case)
                arcs = singular
            groups.append((relation, placed(arcs)))
        self._store(groups)

    def _store(self, groups: list[tuple[SketchRelation, PlacedArcs]]) -> None:
        """Each arc is kept twice: for its head's sketch, and for its dependent's."""
        sides = []
        for relation, arcs in groups:
            sides.append(_Side(arcs, self._relations[f"{relation.name}\t{relation.link}"]))
            if relation.name == relation.inverse:  # *dijete i dijete* is one pair in one sketch
                arcs = arcs.take(arcs.head != arcs.dependent)
            link = f"{relation.link}-1" if relation.link else ""
            sides.append(_Side(arcs.inverted(), self._relations[f"{relation.inverse}\t{link}"]))
        words = np.concatenate([side.arcs.head for side in sides])
        self._buckets.add(
            self._bucket_of_word.take(words),
            words,
            np.concatenate([side.arcs.dependent for side in sides]),
            self._kind_numbers(np.concatenate([side.kinds() for side in sides])),
            np.concatenate([side.arcs.head_place for side in sides]),
        )

    def _kind_numbers(self, kinds: np.ndarray) -> np.ndarray:
        codes, distinct = factorized(kinds)
        numbers = [self._kinds.setdefault(kind, len(self._kinds)) for kind in distinct.tolist()]
        return np.array(numbers, np.int32).take(codes)

    def write(self, files: IndexFiles) -> list[list[str]]:
        """Returns the name and the link of each relation."""
        for case, arcs in self._plural_objects.decided():
            self._store([(objects_in(case), arcs)])
        relations, final_relation = self._relations.finished()
        kinds = np.array(list(self._kinds), np.int64).view(_KIND)
        distances = np.column_stack([kinds["to_collocate"], kinds["to_preposition"]])
        shapes, shape_of_kind = np.unique(distances, axis=0, return_inverse=True)
        files.append(shapes=shapes)
        self._write_sorted(
            files,
            final_relation[kinds["relation"]].astype(code_type(len(relations))),
            shape_of_kind.astype(code_type(len(shapes))),
        )
        return [text.split("\t") for text in relations.to_pylist()]

    def _write_sorted(
        self, files: IndexFiles, relation_of_kind: np.ndarray, shape_of_kind: np.ndarray
    ) -> None:
        """All arcs of a word are in one bucket, and the buckets come in the order of the words."""
        rows_of_word, arcs_of_word = np.zeros((2, len(self._bucket_of_word)), np.int64)
        for word, collocate, kind, place in self._buckets.drain():
            relation = relation_of_kind.take(kind)
            order = stable_order(word - word.min(), relation, collocate, place)
            word, relation, collocate = (each.take(order) for each in (word, relation, collocate))
            firsts = run_starts(word, relation, collocate)  # each collocation's first arc
            files.append(collocate=collocate.take(firsts), count=np.diff(firsts, append=len(word)))
            files.append(arc_place=place.take(order))
            files.append_codes("relation", relation.take(firsts))
            files.append_codes("arc_shape", shape_of_kind.take(kind.take(order)))
            word_starts = run_starts(word)
            arcs_of_word[word[word_starts]] = np.diff(word_starts, append=len(word))
            row_starts = np.searchsorted(firsts, word_starts)
            rows_of_word[word[word_starts]] = np.diff(row_starts, append=len(firsts))
        files.append(word_collocations=offsets(rows_of_word), word_arcs=offsets(arcs_of_word))
