"""What the whole corpus says of each word: surveyed shard by shard, then judged once."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dmhr.core.files import StrPath
from dmhr.core.hashing import stable_ids
from dmhr.core.storage import Stored, writing
from dmhr.core.text import lemma_of
from dmhr.tokens.headwords import names, reflexives
from dmhr.tokens.headwords.batch import Batch
from dmhr.tokens.headwords.names import NameCues
from dmhr.tokens.headwords.reflexives import VerbCues
from dmhr.tokens.headwords.signs import Cues, cues_and_signs
from dmhr.tokens.vocabulary.tally import tally

_KIND = "evidence on headwords"
# A survey counts the tokens of a word that show a cue. The cue is a field of `VerbCues` or
# `NameCues`, or else a spelling with unusual capitals, such as `HDZ` or `iPhone`.
_COUNTS = pa.schema([("word", pa.string()), ("cue", pa.string()), ("count", pa.int64())])
SURVEY_SCHEMA = _COUNTS.insert(0, pa.field("search_only", pa.bool_()))
_CUES = VerbCues._fields + NameCues._fields


class Verdicts(NamedTuple):
    """An entry for each of some words or tokens. Zeros stand for a plain, common word."""

    reflexivity: np.ndarray
    share_with_se: np.ndarray
    naming: np.ndarray
    spelling: np.ndarray  # a row of `Evidence.spellings`; that at 0 is empty, for a plain capital

    def take(self, rows: np.ndarray) -> "Verdicts":
        return Verdicts._make(column[rows] for column in self)


@dataclass
class HeadwordEvidence:
    """The verdicts on the words that are ever reflexive or names, and one more for the others."""

    keys: np.ndarray  # the sorted hashes of those words
    verdicts: Verdicts
    spellings: list[str]

    def verdicts_on(self, words: pa.Array) -> Verdicts:
        keys = stable_ids(words.to_pylist())
        unlisted = len(self.keys)
        rows = np.searchsorted(self.keys, keys)
        is_listed = rows < unlisted
        is_listed[is_listed] = self.keys[rows[is_listed]] == keys[is_listed]
        return self.verdicts.take(np.where(is_listed, rows, unlisted))

    def save(self, path: StrPath) -> None:
        with writing(path, _KIND) as out:
            out.array("keys", self.keys)
            for name, column in self.verdicts._asdict().items():
                out.array(name, column)
            out.strings("spellings", self.spellings)

    @classmethod
    def load(cls, path: StrPath) -> "HeadwordEvidence":
        stored = Stored(path, _KIND)
        verdicts = Verdicts._make(stored.array(name) for name in Verdicts._fields)
        return cls(stored.array("keys"), verdicts, stored.strings("spellings"))


def survey(table: pa.Table, search_only: bool = False) -> pa.Table:
    """The cues in whole sentences whose headwords have no capitals and no `se` yet."""
    batch = Batch(table)
    counter = CueCounter(batch.words, search_only)
    counter.add(batch, cues_and_signs(batch)[0])
    return counter.table()


class CueCounter:
    """Surveys the batches whose headwords have the dictionary `words`."""

    def __init__(self, words: pa.Array, search_only: bool) -> None:
        self._words = words
        self._search_only = search_only
        self._counts = {cue: np.zeros(len(words), np.int64) for cue in _CUES}
        self._spellings: list[pa.Table] = []

    def add(self, batch: Batch, cues: Cues) -> None:
        for cue, rows in (cues.verbs._asdict() | cues.names._asdict()).items():
            np.add.at(self._counts[cue], batch.word_code[rows], 1)
        self._spellings.append(_unusual_spellings(batch, cues.names.inside_acronym))

    def table(self) -> pa.Table:
        parts = list(self._spellings)
        for cue, counts in self._counts.items():
            present = np.flatnonzero(counts)
            columns = [self._words.take(present), pa.repeat(cue, len(present)), counts[present]]
            parts.append(pa.table(columns, schema=_COUNTS))
        counted = pa.concat_tables(parts)
        return counted.add_column(0, "search_only", pa.repeat(self._search_only, len(counted)))


def _unusual_spellings(batch: Batch, rows: np.ndarray) -> pa.Table:
    pair_of_row = batch.word_code[rows].astype(np.int64) * len(batch.forms) + batch.form_code[rows]
    pairs, counts = np.unique(pair_of_row, return_counts=True)
    word_codes, form_codes = np.divmod(pairs, len(batch.forms))
    words = batch.words.take(word_codes).to_pylist()
    forms = batch.forms.take(form_codes).to_pylist()
    spellings = map(names.spelled_like, map(lemma_of, words), forms)
    spelled = pa.table([words, list(spellings), counts], schema=_COUNTS)
    # One without a capital, as a lemma of digits would be, might be taken for another cue.
    return spelled.filter(pc.match_substring_regex(spelled["cue"], r"\p{Lu}"))


def _summed(surveys: Iterable[pa.Table]) -> pa.Table:
    return tally(surveys, search_only=pa.bool_(), word=pa.string(), cue=pa.string())


def judged(surveys: Iterable[pa.Table]) -> HeadwordEvidence:
    """The verdicts that follow from the surveys of all shards."""
    total = _from_kept_text_if_possible(_summed(surveys))
    coded_words = total["word"].combine_chunks().dictionary_encode()
    words, word_of_row = coded_words.dictionary, coded_words.indices.to_numpy()
    cue_of_row = pc.index_in(total["cue"], pa.array(_CUES)).fill_null(-1).to_numpy()
    tokens = total["count"].to_numpy()

    def counts_of(cues: Sequence[str]) -> list[np.ndarray]:
        columns = []
        for cue in cues:
            rows = cue_of_row == _CUES.index(cue)
            column = np.zeros(len(words), np.int64)
            column[word_of_row[rows]] = tokens[rows]
            columns.append(column)
        return columns

    verb_counts = VerbCues._make(counts_of(VerbCues._fields))
    name_counts = NameCues._make(counts_of(NameCues._fields))
    is_spelling = cue_of_row < 0
    spellings, spelling_of_word = _usual_spellings(
        total.filter(is_spelling), word_of_row[is_spelling], names.has_unusual_capitals(name_counts)
    )
    verdicts = Verdicts(
        reflexivity=reflexives.reflexivity(verb_counts).astype(np.uint8),
        share_with_se=reflexives.share_with_se(verb_counts).astype(np.float32),
        naming=names.naming(name_counts).astype(np.uint8),
        spelling=spelling_of_word,
    )
    listed = np.flatnonzero((verdicts.reflexivity > 0) | (verdicts.naming > 0))
    keys = stable_ids(words.take(listed).to_pylist())
    order = np.argsort(keys)
    with_unlisted = (np.pad(column, (0, 1)) for column in verdicts.take(listed[order]))
    return HeadwordEvidence(keys[order], Verdicts._make(with_unlisted), spellings)


def _from_kept_text_if_possible(total: pa.Table) -> pa.Table:
    """Dropped sentences speak only for the words that no kept one has, so they change no model."""
    kept_words = total["word"].filter(pc.invert(total["search_only"])).unique()
    return total.filter(~pc.field("search_only") | ~pc.field("word").isin(kept_words))


def _usual_spellings(
    counted: pa.Table, word_of_row: np.ndarray, has_unusual_capitals: np.ndarray
) -> tuple[list[str], np.ndarray]:
    """The commonest spellings of the words that have unusual capitals, and each word's row."""
    order = pc.sort_indices(counted, [("count", "descending"), ("cue", "ascending")]).to_numpy()
    words, first_of_word = np.unique(word_of_row[order], return_index=True)
    is_wanted = has_unusual_capitals[words]
    commonest = np.sort(first_of_word[is_wanted])
    spellings = counted["cue"].take(order[commonest]).combine_chunks().dictionary_encode()
    spelling_of_word = np.zeros(len(has_unusual_capitals), np.int32)
    spelling_of_word[word_of_row[order[commonest]]] = spellings.indices.to_numpy() + 1
    return ["", *spellings.dictionary.to_pylist()], spelling_of_word
