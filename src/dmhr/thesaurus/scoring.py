"""How well pairs and synsets are proposed, judged by what the dictionary already has."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from typing import NamedTuple

import numpy as np
import pandas as pd

from dmhr.config.evaluation import ThesaurusSettings
from dmhr.core.files import StrPath
from dmhr.core.hashing import mix, stable_ids
from dmhr.core.progress import tracked
from dmhr.core.text import is_reflexive, pos_of
from dmhr.evaluation.scores import MEAN
from dmhr.models.model import Model
from dmhr.models.neighbours import nearest_rows
from dmhr.questions.columns import POS
from dmhr.thesaurus.attachment import Synsets, highest
from dmhr.thesaurus.evidence import pairs_of
from dmhr.thesaurus.lexicon import KnownSynsets
from dmhr.thesaurus.ranker import Ranker
from dmhr.thesaurus.stored import Thesaurus
from dmhr.thesaurus.tabulated import tabulated
from dmhr.tokens.vocabulary.words import Vocabulary

NAME = "THESAURUS"
UNLINKED = f"{NAME} without links"
# Reflexive verbs count among the verbs, and have a row of their own too, which no mean includes.
REFLEXIVE = "V se"
_TOPS = (20, 100, 500)  # precision is measured among this many best pairs
_NEIGHBOURS = 10
_FOLDS = 5
_PROPOSALS = 5
_TIE_DECIMALS = 6
# For each of some words, the synsets proposed for it, best first.
Proposer = Callable[[Synsets, list[str]], Iterator[list[str]]]
# For each word, whether each of its proposals is right.
Hits = dict[str, list[bool]]


class AttachmentScore(NamedTuple):
    pos: str
    n: int
    top1: float  # percent of the words whose first proposal is right
    top5: float  # the same for any of the first five


class _Verdict(NamedTuple):
    listed: bool
    test: bool  # the pair is in the test half
    nearly_listed: bool


class _PrecisionRow(NamedTuple):
    model: str
    pos: str
    top: int
    precision: float
    precision_test: float


def lots(texts: list[str], outcomes: int, seed: int) -> np.ndarray:
    """For each text a number below `outcomes`, which depends on it and the seed alone."""
    return mix(stable_ids(texts), seed) % np.uint64(outcomes)


class PairChecker:
    """`words` are the dictionary's frequent words, and `halves` the questions' split of words."""

    def __init__(self, lexicon: KnownSynsets, words: list[str], halves: dict[str, str], seed: int):
        self.lexicon = lexicon
        self.words = words
        self._halves = halves
        self._seed = seed
        self._verdicts: dict[tuple[str, str], _Verdict] = {}

    @classmethod
    def of(
        cls,
        lexicon: KnownSynsets,
        words: Iterable[str],
        vocabulary: Vocabulary,
        halves: dict[str, str],
        settings: ThesaurusSettings,
        seed: int,
    ) -> "PairChecker":
        listed = (word for word in words if word in lexicon.words)
        frequent = [word for word in listed if vocabulary.count_of(word) >= settings.min_count]
        return cls(lexicon, frequent, halves, seed)

    def _lots(self, texts: list[str], outcomes: int) -> np.ndarray:
        return lots(texts, outcomes, self._seed)

    def pairs(self, model: Model) -> pd.DataFrame:
        """Each word with its ten nearest among them, less the pairs that users never see.

        Those are related in form, or the dictionary has them only with or without `se`.
        """
        rows = model.rows(self.words)
        rows = np.unique(rows[rows >= 0])
        table = pairs_of(model, rows, nearest_rows(model, rows, _NEIGHBOURS, only_targets=True))
        pairs = list(zip(table["first"].tolist(), table.second.tolist(), strict=True))
        # Models have many of their pairs in common.
        unjudged = [pair for pair in pairs if pair not in self._verdicts]
        for pair, in_test in zip(unjudged, self._in_test_half(unjudged).tolist(), strict=True):
            listed = self.lexicon.lists(*pair)
            self._verdicts[pair] = _Verdict(
                listed, in_test, not listed and self.lexicon.covers(*pair)
            )
        verdicts = pd.DataFrame(
            map(self._verdicts.get, pairs), columns=_Verdict._fields, dtype=bool
        )
        table = table.assign(listed=verdicts.listed, test=verdicts.test)
        return table[~table.related_in_form & ~verdicts.nearly_listed].reset_index(drop=True)

    def _in_test_half(self, pairs: list[tuple[str, str]]) -> np.ndarray:
        """A pair is in its words' half. If they are in both or in neither, a coin decides."""
        in_test = self._lots(["\t".join(pair) for pair in pairs], 2).astype(bool)
        for row, pair in enumerate(pairs):
            halves = {self._halves[word] for word in pair if word in self._halves}
            if len(halves) == 1:
                in_test[row] = "test" in halves
        return in_test

    def attachments(self, model: Model, propose: Proposer) -> list[AttachmentScore]:
        """Each fifth of the words is hidden in turn, and those of the test half are scored."""
        with_synonym = set()
        for members in self.lexicon.members.values():
            if len(members) > 1:
                with_synonym.update(members)
        scores = []
        for pos in POS:
            words = [word for word in self.words if pos_of(word) == pos and word in with_synonym]
            folds = self._lots(words, _FOLDS)
            synsets = Synsets.of(self.lexicon, model, pos)
            hits: Hits = {}
            for fold in range(_FOLDS):
                hidden = [words[row] for row in np.flatnonzero(folds == fold)]
                hits |= self._hits(synsets, propose, hidden)
            if hits:
                scores.append(_attachment_score(pos, hits))
            if reflexive := {word: hits[word] for word in hits if is_reflexive(word)}:
                scores.append(_attachment_score(REFLEXIVE, reflexive))
        return scores

    def _is_for_testing(self, word: str) -> bool:
        """The questions have no reflexive verbs, so a coin gives most of those their half."""
        if is_reflexive(word) and word not in self._halves:
            return bool(self._lots([f"half of {word}"], 2)[0])
        return self._halves.get(word) == "test"

    def _hits(self, whole: Synsets, propose: Proposer, hidden: list[str]) -> Hits:
        """Those of the hidden words of the test half."""
        modelled = whole.model.index
        asked = [word for word in hidden if self._is_for_testing(word) and word in modelled]
        if not asked:
            return {}
        synsets = whole.without(hidden)
        if not synsets.names:
            return {}
        hits = {}
        for word, proposed in zip(asked, propose(synsets, asked), strict=True):
            hits[word] = [word in self.lexicon.members[synset] for synset in proposed]
        return hits


def _attachment_score(pos: str, hits: Hits) -> AttachmentScore:
    top1 = 100 * np.mean([any(right[:1]) for right in hits.values()])
    top5 = 100 * np.mean([any(right) for right in hits.values()])
    return AttachmentScore(pos, len(hits), top1, top5)


def score_tables(
    thesaurus: Thesaurus,
    checker: PairChecker,
    baselines: dict[str, StrPath],
    load_model: Callable[[StrPath, list[str]], Model],
) -> dict[str, pd.DataFrame]:
    """The thesaurus, and each baseline by its similarities alone.

    The model that the thesaurus was built from is one of the baselines. `load_model` gives a
    model with only the listed words.
    """
    ranked = {NAME: thesaurus.table("examples")}
    attached: dict[str, list[AttachmentScore]] = {NAME: []}
    entered = [word for word in thesaurus.crowding if word in checker.lexicon.words]
    for name in tracked(list(baselines), "Scoring baselines", "models"):
        model = tabulated(load_model(baselines[name], entered))
        ranked[name] = checker.pairs(model).rename(columns={"similarity": "score"})
        attached[name] = checker.attachments(model, by_centre)
        if name == thesaurus.model:
            crowding = np.array([thesaurus.crowding[word] for word in model.words])
            attached[NAME] = checker.attachments(model, partial(as_proposed, crowding=crowding))
    return {"candidates": precision_table(ranked), "attachment": attachment_table(attached)}


def with_linked(attachment: pd.DataFrame, linked: pd.DataFrame) -> pd.DataFrame:
    """Users get the linked proposals, and those without links become one more baseline."""
    unlinked = attachment.replace({"model": {NAME: UNLINKED}})
    return pd.concat([linked, unlinked], ignore_index=True)


def held_out_scores(ranker: Ranker, pairs: pd.DataFrame) -> np.ndarray:
    """Each half's pairs, scored by a ranker that learnt from the other half alone."""
    scores = np.zeros(len(pairs))
    for half in (pairs.test, ~pairs.test):
        scores[half] = ranker.scores(pairs[~half], pairs[half])
    return scores


def by_centre(synsets: Synsets, words: list[str]) -> Iterator[list[str]]:
    """The baselines' proposals: the synsets whose centres are nearest."""
    for cosines in synsets.centres(words):
        yield [synsets.names[row] for row in highest(cosines.round(_TIE_DECIMALS), _PROPOSALS)]


def as_proposed(synsets: Synsets, words: list[str], crowding: np.ndarray) -> Iterator[list[str]]:
    """The thesaurus's proposals, as users see them."""
    for scores in synsets.scores(words, crowding):
        yield [proposal.synset for proposal in islice(synsets.proposals(scores), _PROPOSALS)]


def precision_table(ranked: dict[str, pd.DataFrame]) -> pd.DataFrame:
    """Of each model's best pairs by `score`, the percentage that the dictionary lists.

    `precision_test` takes half as many from the test half, on which nothing was chosen.
    """
    rows = []
    for model, pairs in ranked.items():
        best_first = pairs.sort_values("score", ascending=False, kind="stable")
        pair_pos = best_first["first"].str[-1]
        by_pos = {pos: best_first[pair_pos == pos] for pos in POS}
        both_reflexive = by_pos["V"][["first", "second"]].map(is_reflexive).all(axis=1)
        by_pos[REFLEXIVE] = by_pos["V"][both_reflexive]
        for top in _TOPS:
            for pos, of_pos in by_pos.items():
                if len(of_pos) >= top:
                    precision = 100 * of_pos.listed.head(top).mean()
                    on_test = 100 * of_pos.listed[of_pos.test].head(top // 2).mean()
                    rows.append(_PrecisionRow(model, pos, top, precision, on_test))
    table = pd.DataFrame(rows, columns=_PrecisionRow._fields)
    return _with_means(table, ["model", "top"], {"precision": "mean", "precision_test": "mean"})


def attachment_table(scores: dict[str, list[AttachmentScore]]) -> pd.DataFrame:
    rows = [{"model": model} | score._asdict() for model in scores for score in scores[model]]
    table = pd.DataFrame(rows, columns=["model", *AttachmentScore._fields])
    return _with_means(table, ["model"], {"n": "sum", "top1": "mean", "top5": "mean"})


def _with_means(table: pd.DataFrame, keys: list[str], aggregates: dict[str, str]) -> pd.DataFrame:
    """Add a row of means after each group that has all three parts of speech."""
    frames = []
    for _, group in table.groupby(keys, sort=False):
        frames.append(group)
        by_pos = group[group.pos.isin(POS)]
        if len(by_pos) == len(POS):
            frames.append(by_pos.groupby(keys).agg(aggregates).reset_index().assign(pos=MEAN))
    return pd.concat(frames, ignore_index=True) if frames else table
