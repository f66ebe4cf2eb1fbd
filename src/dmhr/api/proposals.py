"""Proposals for the dictionary that the user has not yet decided on."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

import numpy as np
import pandas as pd

from dmhr.api.models import Models
from dmhr.api.review import Review, Settles
from dmhr.api.run import Run
from dmhr.api.words import Resolved, Resolver, about
from dmhr.core.progress import log
from dmhr.core.text import lemma_of, pos_of
from dmhr.dictionary.entries import wordnet_pos
from dmhr.errors import InputError
from dmhr.models.model import Model
from dmhr.models.neighbours import among, nearest_rows
from dmhr.thesaurus.attachment import Proposal, Synsets
from dmhr.thesaurus.evidence import pairs_of
from dmhr.thesaurus.lexicon import KnownSynsets

_FIRST_COLUMNS = ["word", "candidate", "similarity", "score", "word_count", "candidate_count"]
_HIDDEN_COLUMNS = ["listed", "related_in_form"]
# More neighbours are fetched than are shown, since the filters take some away.
_SPARE_NEIGHBOURS = 100
# Without a headword, a model proposes this many neighbours for each of so many common words.
_NEIGHBOURS_OF_COMMON_WORDS, _COMMON_WORDS = 3, 5000
_PAIRS_AT_A_TIME = 1000


class _Request(NamedTuple):
    """Which candidates are wanted."""

    model: str | None
    top: int
    pos: str | None
    min_count: int | None
    max_count: int | None
    related: bool


class Proposals:
    """`Experiment` documents these look-ups."""

    def __init__(self, run: Run, words: Resolver, models: Models, review: Review) -> None:
        self._run = run
        self._words = words
        self._models = models
        self._review = review
        self._synsets_by_pos: dict[str, Synsets] = {}
        # Kept, since a reviewer asks for the next proposals after every few decisions.
        self._best_of_all = lru_cache(maxsize=4)(self._eligible_of_all)

    def candidates(
        self,
        text: str | Iterable[str] | None = None,
        model: str | None = None,
        top: int = 20,
        pos: str | None = None,
        min_count: int | None = None,
        max_count: int | None = None,
        related: bool = False,
    ) -> pd.DataFrame:
        request = _Request(model, top, part_of_speech(pos), min_count, max_count, related)
        settles = self._review.settles()
        resolved = [] if text is None else self._headwords(text, request.pos)
        if heads := list(dict.fromkeys(headword.word for headword in resolved)):
            pairs = self._eligible_for(heads, request)
            rankings = [pairs[pairs.word == head] for head in heads]
        else:
            rankings = [self._best_of_all(request)]
        table = pd.concat([_undecided(ranking, settles, top) for ranking in rankings])
        first = [column for column in _FIRST_COLUMNS if column in table]
        rest = [column for column in table.columns if column not in first + _HIDDEN_COLUMNS]
        return about(table[first + rest].reset_index(drop=True), *resolved)

    def _headwords(self, text: str | Iterable[str], pos: str | None) -> list[Resolved]:
        """Of several, one that the corpus lacks is logged and passed over."""
        texts = [text] if isinstance(text, str) else list(text)
        headwords = []
        for typed in texts:
            try:
                headwords.append(self._words.for_model(typed, "headword", pos))
            except InputError as error:
                if len(texts) == 1:
                    raise
                log.warning("%s", error)
        if not headwords:
            raise InputError("none of the headwords is in this corpus's vocabulary")
        return headwords

    def _eligible_of_all(self, request: _Request) -> pd.DataFrame:
        if request.model:
            pairs = self._similar_common_words(request.model)
        else:
            pairs = self._review.thesaurus.table("pairs")
        pairs = pairs.rename(columns={"first": "word", "second": "candidate"})
        request = request._replace(min_count=self._min_count(request.min_count))
        return self._filtered(pairs, request, counted=["word_count", "candidate_count"])

    def _eligible_for(self, heads: list[str], request: _Request) -> pd.DataFrame:
        if request.model:
            pairs = self._similar_to(heads, request.model, request.top)
        else:
            pairs = self._ranked_for(heads)
        # A pair is stored once, and the headword may be either of its words.
        forwards = pairs.rename(columns={"first": "word", "second": "candidate"})
        backwards = pairs.rename(columns={"first": "candidate", "second": "word"})
        pairs = pd.concat([forwards, backwards]).sort_index(kind="stable")
        return self._filtered(pairs[pairs.word.isin(heads)], request, counted=["candidate_count"])

    def _min_count(self, asked: int | None) -> int:
        if asked is not None:
            return asked
        return self._run.recorded.thesaurus_min_count or 0

    def _filtered(self, pairs: pd.DataFrame, request: _Request, counted: list[str]) -> pd.DataFrame:
        """`counted` names the columns that the limits on counts apply to."""
        pairs = pairs.assign(
            word_count=self._counts(pairs.word), candidate_count=self._counts(pairs.candidate)
        )
        wanted = ~pairs.listed.to_numpy(bool)
        if not request.related:
            wanted &= ~pairs.related_in_form.to_numpy(bool)
        for column in counted:
            in_range = pairs[column].between(request.min_count or 0, request.max_count or np.inf)
            wanted &= in_range.to_numpy()
        pairs = pairs[wanted]
        return pairs[pairs.word.str.endswith(request.pos)] if request.pos and len(pairs) else pairs

    def _counts(self, words: pd.Series) -> np.ndarray:
        headwords = self._run.headwords
        return headwords.counts[headwords.rows(words)]

    def _ranked_for(self, heads: list[str]) -> pd.DataFrame:
        thesaurus = self._review.thesaurus
        for word in heads:
            if word not in thesaurus.crowding:
                log.warning("%s is a name, a function word or too rare for the thesaurus.", word)
        on_either_side = [[("first", "in", heads)], [("second", "in", heads)]]
        return thesaurus.table("pairs", on_either_side)

    def _similar_to(self, heads: list[str], name: str, top: int) -> pd.DataFrame:
        model = self._models.in_column(name, "headword")
        for word in heads:
            self._models.require_vector(word, model, name)
        return self._nearest_pairs(model, model.rows(heads), top + _SPARE_NEIGHBOURS)

    def _similar_common_words(self, name: str) -> pd.DataFrame:
        vocabulary = self._run.headwords
        common = vocabulary.most_frequent(_COMMON_WORDS)
        common_words = [word for word in common if word not in vocabulary.names]
        model = among(self._models.in_column(name, "headword"), common_words)
        return self._nearest_pairs(model, np.arange(len(model.words)), _NEIGHBOURS_OF_COMMON_WORDS)

    def _nearest_pairs(self, model: Model, rows: np.ndarray, top: int) -> pd.DataFrame:
        near = nearest_rows(model, rows, top, names=self._run.headwords.names)
        return _by_similarity(pairs_of(model, rows, near), self._review.lexicon)

    def synsets_for(self, word: str, settled: set[str]) -> Iterator[Proposal]:
        """By the Croatian members alone: one synset for each sense, best first."""
        lexicon, thesaurus = self._review.lexicon, self._review.thesaurus
        model, crowding = self._models.in_column(thesaurus.model, "headword"), thesaurus.crowding
        self._models.require_vector(word, model)
        pos = pos_of(word)
        if pos not in self._synsets_by_pos:
            outside = lexicon.words - crowding.keys()  # these do not count as evidence
            self._synsets_by_pos[pos] = Synsets.of(lexicon, model, pos, outside)
        synsets = self._synsets_by_pos[pos].without([word])
        if not synsets.names:
            return iter([])
        crowding_by_row = np.array([crowding.get(other, 0) for other in model.words])
        (scores,) = synsets.scores([word], crowding_by_row)
        return synsets.proposals(scores, settled)

    def senses_by_synonyms(self) -> Iterator[tuple[str, Proposal]]:
        """Each missing word that is a likely synonym of a word with one sense, best first."""
        lexicon = self._review.lexicon
        pairs = self._best_of_all(_Request(None, 0, None, None, None, related=False))
        for pair in pairs.itertuples():
            for missing, known in [(pair.word, pair.candidate), (pair.candidate, pair.word)]:
                synsets = lexicon.synsets_with(lemma_of(known), pos_of(known).lower())
                if len(synsets) == 1 and not lexicon.has(missing):
                    yield missing, Proposal(synsets[0], pair.score, [])

    def new_synsets(
        self, top: int = 20, pos: str | None = None, min_count: int | None = None
    ) -> pd.DataFrame:
        wanted_pos, least = part_of_speech(pos), self._min_count(min_count)
        groups = self._review.thesaurus.table("groups")
        settles = self._review.settles()
        fitting = (
            row
            for row, words in enumerate(groups.words)
            if wanted_pos in (None, pos_of(words[0]))
            and min(map(self._run.headwords.count_of, words)) >= least
            and not settles(words)
        )
        groups = groups.iloc[list(islice(fitting, top))]
        return groups.assign(words=groups.words.map(", ".join)).reset_index(drop=True)


def part_of_speech(typed: str | None) -> str | None:
    if not typed:
        return None
    letter = wordnet_pos(typed, [])
    if letter not in "navr":
        raise InputError(f"the part of speech is N, A, V or R, not {typed}")
    return letter.upper()


def _by_similarity(pairs: pd.DataFrame, lexicon: KnownSynsets) -> pd.DataFrame:
    listed = np.array(list(map(lexicon.covers, pairs["first"], pairs["second"])), bool)
    pairs = pairs.assign(listed=listed)
    return pairs.sort_values("similarity", ascending=False, kind="stable", ignore_index=True)


def _undecided(pairs: pd.DataFrame, settles: Settles, top: int) -> pd.DataFrame:
    """The first `top` pairs that no decision settles. The table may be far longer than that."""
    rows: list[int] = []
    for start in range(0, len(pairs), _PAIRS_AT_A_TIME):
        batch = pairs.iloc[start : start + _PAIRS_AT_A_TIME]
        both_words = zip(batch.word.tolist(), batch.candidate.tolist(), strict=True)
        for row, pair in enumerate(both_words, start):
            if len(rows) == top:
                return pairs.iloc[rows]
            if not settles(pair):
                rows.append(row)
    return pairs.iloc[rows]
