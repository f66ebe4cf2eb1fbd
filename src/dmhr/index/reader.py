"""The indexed corpus: where words stand, what they are linked to, and the text around them."""

from bisect import bisect_left
from collections.abc import Iterable
from functools import cache, cached_property, lru_cache, partial
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.feather as feather

from dmhr.core.files import StrPath
from dmhr.core.storage import Stored
from dmhr.core.text import as_written
from dmhr.index import parts
from dmhr.index.columns import TokenColumn
from dmhr.index.documents.conditions import PartCondition, select
from dmhr.index.documents.groups import DocumentGroups
from dmhr.index.documents.left_out import LeftOut, note_on
from dmhr.index.documents.table import DocumentTable
from dmhr.index.layout import ARRAYS, FLAG_BITS, GLUED, KIND, NAME, code_type, read_array
from dmhr.index.parts import Subcorpus
from dmhr.index.prominence import relation_weights
from dmhr.index.strings import Strings

_CACHED_SENTENCES = 4096
_CACHED_PARTS = 16


class RelationLabel(NamedTuple):
    name: str  # in a sketch
    link: str  # in the tensor


class CollocationColumns(NamedTuple):
    """One word's collocations, sorted by relation and collocate."""

    relation: np.ndarray
    collocate: np.ndarray
    frequency: np.ndarray


class ArcColumns(NamedTuple):
    """The occurrences of each of a word's collocations in turn."""

    place: np.ndarray  # of the word
    shape: np.ndarray  # a row of `shapes`
    shapes: np.ndarray  # of the whole index

    @property
    def to_collocate(self) -> np.ndarray:
        """In tokens from the word's place."""
        return self.shapes[:, 0].take(self.shape)

    @property
    def to_preposition(self) -> np.ndarray:
        """0 without a preposition."""
        return self.shapes[:, 1].take(self.shape)

    def select(self, rows: np.ndarray | slice) -> "ArcColumns":
        return ArcColumns(self.place[rows], self.shape[rows], self.shapes)


class Index:
    """See `layout.py` for the arrays and their terms. A word's `number` is -1 if it is missing."""

    def __init__(self, path: StrPath) -> None:
        self._stored = Stored(path, KIND)
        facts = self._stored.facts
        self.relations = [RelationLabel(name, link) for name, link in facts["relations"]]
        # By `field=value`: where the part's word counts begin and end.
        self.offered_parts: dict[str, list[int]] = facts["parts"]
        self.arrays = {name: read_array(self._stored.folder, name) for name in ARRAYS}
        relation_type = code_type(len(self.relations))
        self.arrays["relation"] = read_array(self._stored.folder, "relation", relation_type)
        shapes = self.arrays["shapes"].reshape(-1, 2)
        arc_shape = read_array(self._stored.folder, "arc_shape", code_type(len(shapes)))
        self._arcs = ArcColumns(self.arrays["arc_place"], arc_shape, shapes)
        self.token = self.arrays["token"]
        self.sentence_starts = self.arrays["sentence_starts"]
        self.forms = self._strings("forms")
        self.words = self._strings("words")
        self.form_strings = Strings(self.forms, self.arrays["types_by_form"])
        self.lemma_strings = Strings(self._strings("lemmas"), self.arrays["words_by_lemma"])
        self.column = cache(self._read_column)
        self.document_table = DocumentTable(self._stored.folder, len(self.token), facts["dates"])
        self.field = self.document_table.field
        self.origins = self.document_table.origins
        self.dated_fields = list(self.document_table.date_counts)
        self.left_out = [LeftOut(*row) for row in facts["left_out"]]
        self.left_out_note = note_on(self.left_out)
        self.sentence = lru_cache(_CACHED_SENTENCES)(self._sentence)
        self._cached_part = lru_cache(_CACHED_PARTS)(self._find_part)

    def _strings(self, name: str) -> pa.Array:
        table = feather.read_table(self._stored.folder / f"{name}.arrow", memory_map=True)
        return table[0].chunk(0)

    def _read_column(self, name: str) -> TokenColumn:
        """`tag` or `deprel`."""
        values, counts = self._stored.facts[name]["values"], self._stored.facts[name]["counts"]
        codes = read_array(self._stored.folder, name, code_type(len(values)))
        return TokenColumn(pa.array(values, pa.string()), codes, np.array(counts))

    @cached_property
    def counts(self) -> np.ndarray:
        """How often each word occurs."""
        return np.diff(self.arrays["type_starts"][self.arrays["word_types"]].astype(np.int64))

    @cached_property
    def documents(self) -> pd.DataFrame:
        """The place where each document starts, and its fields."""
        return self.document_table.table.to_pandas()

    @cached_property
    def fields(self) -> list[str]:
        """The names of the documents' fields."""
        return self.document_table.fields

    @cached_property
    def document_starts(self) -> np.ndarray:
        return self.document_table.bounds[:-1]

    @cached_property
    def document_sentences(self) -> np.ndarray:
        """The number of each document's first sentence, and then the number of sentences."""
        return self.sentence_of(self.document_table.bounds)

    def sentence_numbers(self, places: np.ndarray) -> np.ndarray:
        """Within their documents, from 1. The sentences that were left out are counted too."""
        documents = self.document_of(places)
        searchable_before = self.sentence_of(places) - self.document_sentences[documents]
        return searchable_before + self.document_table.missing_before(places, documents) + 1

    def groups(self, by: str, part: Subcorpus | None = None) -> DocumentGroups:
        """The part's documents by `source`, a field, or a unit of dates such as `date:month`."""
        starts = self.document_starts
        chosen = part.holds(starts) if part else np.ones(len(starts), bool)
        return DocumentGroups(self.document_table, by, chosen)

    @cached_property
    def same_name(self) -> np.ndarray:
        """For each relation, the number of the first relation that has its name."""
        first: dict[str, int] = {}
        for number, relation in enumerate(self.relations):
            first.setdefault(relation.name, number)
        return np.array([first[relation.name] for relation in self.relations], int)

    @cached_property
    def relation_weights(self) -> np.ndarray:
        return relation_weights(relation.name for relation in self.relations)

    @cached_property
    def punctuation(self) -> np.ndarray:
        """The numbers of the words that are punctuation."""
        return np.flatnonzero(pc.ends_with(self.words, "_Z").to_numpy(zero_copy_only=False))

    @cached_property
    def is_content(self) -> np.ndarray:
        """For each word, whether it is a content word that starts with a letter."""
        fitting = pc.match_substring_regex(self.words, r"^\pL.*_[NAVR]$")
        return fitting.to_numpy(zero_copy_only=False)

    @cached_property
    def is_name(self) -> np.ndarray:
        """For each word, whether its lemma has a capital."""
        fitting = pc.match_substring_regex(self.words, NAME)
        return fitting.to_numpy(zero_copy_only=False)

    def number(self, word: str) -> int:
        number = bisect_left(self.words, word, key=str)
        if number < len(self.words) and str(self.words[number]) == word:
            return number
        return -1

    def types_of(self, number: int) -> range:
        if number < 0:
            return range(0)
        starts = self.arrays["word_types"]
        return range(starts[number], starts[number + 1])

    def span(self, types: range) -> slice:
        """The types' stretch of the array `places`. Places are in order within each type."""
        starts = self.arrays["type_starts"]
        return slice(starts[types.start], starts[types.stop])

    def places(self, number: int) -> np.ndarray:
        return self.arrays["places"][self.span(self.types_of(number))]

    def count_of(self, word: str) -> int:
        return len(self.places(self.number(word)))

    def type_at(self, places: np.ndarray | slice | int) -> np.ndarray:
        return self.token[places] >> FLAG_BITS

    def word_at(self, places: np.ndarray | int) -> np.ndarray:
        return self.arrays["type_word"][self.type_at(places)]

    def collocations(self, number: int) -> CollocationColumns:
        rows = self._rows_of(number, "word_collocations")
        arrays = self.arrays
        return CollocationColumns(
            arrays["relation"][rows], arrays["collocate"][rows], arrays["count"][rows]
        )

    def arcs(self, number: int) -> ArcColumns:
        return self._arcs.select(self._rows_of(number, "word_arcs"))

    def _rows_of(self, number: int, starts: str) -> slice:
        return slice(*self.arrays[starts][number : number + 2]) if number >= 0 else slice(0, 0)

    def sentence_of(self, places: np.ndarray) -> np.ndarray:
        return np.searchsorted(self.sentence_starts, places, "right") - 1

    def sentence_around(self, place: int) -> tuple[int, int]:
        """Where the sentence that holds this place starts and ends."""
        (sentence,) = self.sentence_of(np.array([place]))
        return self.sentence_starts[sentence], self.sentence_starts[sentence + 1]

    def document_of(self, places: np.ndarray) -> np.ndarray:
        return np.searchsorted(self.document_starts, places, "right") - 1

    def text(self, start: int, end: int) -> str:
        token = self.token[start:end]
        forms = self.forms.take(token >> FLAG_BITS).to_pylist()
        return as_written(forms, (token & GLUED).tolist())

    def _sentence(self, number: int) -> str:
        return self.text(self.sentence_starts[number], self.sentence_starts[number + 1])

    def part(self, where: str | Iterable[str] | None) -> Subcorpus | None:
        """The documents that meet the conditions, each a source or `field=value`.

        See `documents/conditions.py`. Without any condition the result is None, which stands
        for the whole corpus.
        """
        texts = [where] if isinstance(where, str) else where or []
        conditions = [PartCondition.parse(text) for text in texts if text]
        return self._cached_part(tuple(conditions)) if conditions else None

    def _find_part(self, conditions: tuple[PartCondition, ...]) -> Subcorpus:
        selection = select(conditions, self.document_table)
        bounds = parts.bounds_of(selection.chosen, self.document_table)
        return Subcorpus(bounds, partial(self._count_words, conditions, bounds), selection.note)

    def _count_words(self, conditions: tuple[PartCondition, ...], bounds: np.ndarray) -> np.ndarray:
        if bounds.tolist() == [0, len(self.token)]:
            return self.counts
        if len(conditions) == 1 and (span := self.offered_parts.get(str(conditions[0]))):
            rows = slice(*span)
            counts = np.zeros(len(self.words), np.int64)
            counts[self.arrays["part_word"][rows]] = self.arrays["part_count"][rows]
            return counts
        return parts.word_counts(bounds, self.token, self.arrays["type_word"])

    def counts_in(self, part: Subcorpus | None) -> np.ndarray:
        return part.counts if part else self.counts
