"""How well pairs and synsets are proposed, judged by what the dictionary already has."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice

import numpy as np
import pandas as pd

from dmhr.core.arrays import first_rows
from dmhr.core.files import StrPath
from dmhr.core.hashing import mix, stable_ids
from dmhr.core.progress import tracked
from dmhr.core.text import pos_of
from dmhr.evaluation.scores import MEAN
from dmhr.models.model import Model
from dmhr.models.neighbours import among, nearest
from dmhr.questions.columns import POS
from dmhr.thesaurus.attachment import Lengths, Synsets
from dmhr.thesaurus.evidence import pairs_of
from dmhr.thesaurus.lexicon import KnownSynsets
from dmhr.thesaurus.ranker import Ranker
from dmhr.thesaurus.settings import ThesaurusSettings
from dmhr.thesaurus.stored import Thesaurus
from dmhr.tokens.vocabulary.words import Vocabulary

NAME = "THESAURUS"
_TOPS, _FOLDS = (20, 100, 500), 5
# For each of some words, the synsets proposed for it, best first.
Proposer = Callable[[Synsets, list[str]], Iterator[list[str]]]


class PairChecker:
    """`words` are the dictionary's frequent words, and `halves` the questions' split of words."""

    def __init__(self, lexicon: KnownSynsets, words: list[str], halves: dict[str, str], seed: int):
        self.lexicon, self.words, self._halves, self._seed = lexicon, words, halves, seed

    @classmethod
    def of(
        cls,
        lexicon: KnownSynsets,
        words: Iterable[str],
        vocabulary: Vocabulary,
        halves: dict[str, str],
        settings: ThesaurusSettings,
    ) -> "PairChecker":
        listed = (word for word in words if word in lexicon.words)
        frequent = [word for word in listed if vocabulary.count_of(word) >= settings.min_count]
        return cls(lexicon, frequent, halves, settings.seed)

    def _lots(self, texts: list[str], kinds: int) -> np.ndarray:
        return mix(stable_ids(texts), self._seed) % np.uint64(kinds)

    def pairs(self, model: Model) -> pd.DataFrame:
        """Each word with its ten nearest among them, less the pairs that are related in form."""
        own = among(model, self.words)
        table = pairs_of(dict(nearest(own, own.words, 10)))
        table = table[~table.related_in_form].reset_index(drop=True)
        both = list(zip(table["first"], table.second, strict=True))
        lots = self._lots(list(map("\t".join, both)), 2)
        sides = [set(map(self._halves.get, pair)) - {None} for pair in both]
        test = [s == {"test"} if len(s) == 1 else lot for s, lot in zip(sides, lots, strict=True)]
        listed = [self.lexicon.lists(*pair) for pair in both]
        return table.assign(listed=np.array(listed, bool), test=np.array(test, bool))

    def attachments(self, model: Model, propose: Proposer) -> list[tuple]:
        """Each fifth of the words is hidden in turn, and those of the test half are scored."""
        paired = {word for own in self.lexicon.members.values() if own[1:] for word in own}
        rows, lengths = [], Lengths()
        for pos in POS:
            words = [word for word in self.words if pos_of(word) == pos and word in paired]
            lots, hits = self._lots(words, _FOLDS), []
            for fold in range(_FOLDS):
                hidden = [word for word, lot in zip(words, lots, strict=True) if lot == fold]
                asked = [w for w in hidden if self._halves.get(w) == "test" and w in model.index]
                if (
                    asked
                    and (synsets := Synsets(self.lexicon, model, pos, set(hidden), lengths)).names
                ):
                    for word, found in zip(asked, propose(synsets, asked), strict=True):
                        right = [word in self.lexicon.members[synset] for synset in found]
                        hits.append((any(right[:1]), any(right[:5])))
            rows += [(pos, len(hits), *100 * np.mean(hits, axis=0))] if hits else []
        return rows


def score_tables(
    thesaurus: Thesaurus, judge: PairChecker, baselines: dict[str, StrPath]
) -> dict[str, pd.DataFrame]:
    """Beside the thesaurus, each baseline by its similarities alone. Its own model is one."""
    ranked, attached = {NAME: thesaurus.table("examples")}, {NAME: list[tuple]()}
    for name in tracked(list(baselines), "Scoring baselines", "models"):
        model = among(Model.load(baselines[name]), list(thesaurus.crowding))
        ranked[name] = judge.pairs(model).rename(columns={"similarity": "score"})
        attached[name] = judge.attachments(model, by_centre)
        if name == thesaurus.model:
            crowding = np.array([thesaurus.crowding[word] for word in model.words])
            attached[NAME] = judge.attachments(model, partial(as_proposed, crowding=crowding))
    return {"candidates": precision_table(ranked), "attachment": attachment_table(attached)}


def held_out_scores(ranker: Ranker, pairs: pd.DataFrame) -> np.ndarray:
    """Each half's pairs, scored by a ranker that learnt from the other half alone."""
    scores = np.zeros(len(pairs))
    for half in (pairs.test, ~pairs.test):
        scores[half] = ranker.scores(pairs[~half], pairs[half])
    return scores


def by_centre(synsets: Synsets, words: list[str]) -> Iterator[list[str]]:
    for cosines in synsets.centres(words):
        yield [synsets.names[row] for row in first_rows([(-cosines.round(6)).__getitem__], 5)]


def as_proposed(synsets: Synsets, words: list[str], crowding: np.ndarray) -> Iterator[list[str]]:
    for scores in synsets.scores(words, crowding):
        yield [proposal.synset for proposal in islice(synsets.proposals(scores), 5)]


def precision_table(ranked: dict[str, pd.DataFrame]) -> pd.DataFrame:
    """Of each model's best pairs by `score`, the percentage that the dictionary lists.

    `precision_test` takes half as many from the test half, on which nothing was chosen.
    """
    rows = []
    for model, pairs in ranked.items():
        pairs = pairs.sort_values("score", ascending=False, kind="stable")
        for top in _TOPS:
            for pos in POS:
                own = (
                    pairs[[pos_of(word) == pos for word in pairs["first"]]] if len(pairs) else pairs
                )
                if len(own) >= top:
                    shares = own.listed[:top].mean(), own.listed[own.test][: top // 2].mean()
                    rows.append((model, pos, top, *(100 * share for share in shares)))
    table = pd.DataFrame(rows, columns=["model", "pos", "top", "precision", "precision_test"])
    return _with_means(table, ["model", "top"], {"precision": "mean", "precision_test": "mean"})


def attachment_table(rows: dict[str, list[tuple]]) -> pd.DataFrame:
    listed = [(model, *row) for model, own in rows.items() for row in own]
    table = pd.DataFrame(listed, columns=["model", "pos", "n", "top1", "top5"])
    return _with_means(table, ["model"], {"n": "sum", "top1": "mean", "top5": "mean"})


def _with_means(table: pd.DataFrame, keys: list[str], how: dict[str, str]) -> pd.DataFrame:
    """After each group that has all three parts of speech."""
    parts = []
    for _, own in table.groupby(keys, sort=False):
        parts.append(own)
        if len(own) == len(POS):
            parts.append(own.groupby(keys).agg(how).reset_index().assign(pos=MEAN))
    return pd.concat(parts, ignore_index=True) if parts else table
