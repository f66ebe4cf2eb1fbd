"""How well words are linked, judged by hidden words of the test half, and how much is proposed."""

from itertools import pairwise

import numpy as np
import pandas as pd

from dmhr.core.text import is_reflexive, pos_of
from dmhr.questions.columns import POS
from dmhr.thesaurus.linking.stored import SCORE_TABLES
from dmhr.thesaurus.linking.words import is_term
from dmhr.thesaurus.scoring import NAME, REFLEXIVE, AttachmentScore

TERMS = "term"
_PROPOSALS = 5
_BAND_EDGES = (0, 10, 20, 35, 50, 65, 80, 100)
_BAND_EDGES_OF_TERMS = (0, 10, 100)  # few of them score higher
_OF_TERMS = "for terms"
_FIXED_CUTS = (80, 65, 50, 35)
_QUEUE_PLACE = 500


def best_first(pairs: pd.DataFrame, by: str, top: int) -> pd.DataFrame:
    """Each word's `top` pairs, with their `place` from 0."""
    ranked = pairs.dropna(subset=by).sort_values(by, ascending=False, kind="stable")
    ranked = ranked.assign(place=ranked.groupby("word").cumcount())
    return ranked[ranked.place < top]


def hit_rates(pairs: pd.DataFrame, by: str, asked: list[str]) -> list[AttachmentScore]:
    """A word without a right candidate counts as a miss."""
    proposed = best_first(pairs, by, _PROPOSALS)
    first_hits = proposed[proposed.right].groupby("word").place.min()
    groups = {
        pos: [word for word in asked if pos_of(word) == pos and not is_term(word)] for pos in POS
    }
    groups[REFLEXIVE] = list(filter(is_reflexive, asked))
    groups[TERMS] = list(filter(is_term, asked))
    scores = []
    for name, words in groups.items():
        if words:
            places = first_hits.reindex(words)
            top1, top5 = 100 * (places == 0).mean(), 100 * places.notna().mean()
            scores.append(AttachmentScore(name, len(words), top1, top5))
    return scores


def precision_table(pairs: pd.DataFrame) -> pd.DataFrame:
    """Of each word's first five proposals: the mean stated score, and the share that is right."""
    proposed = best_first(pairs, "probability", _PROPOSALS)
    of_terms = proposed.word.map(is_term).astype(bool)
    kinds = {
        "existing": proposed[proposed.exists & ~of_terms],
        "new": proposed[~proposed.exists & ~of_terms],
        _OF_TERMS: proposed[of_terms],
    }
    rows = []
    for kind, of_kind in kinds.items():
        scores = 100 * of_kind.probability
        for low, high in pairwise(_BAND_EDGES_OF_TERMS if kind == _OF_TERMS else _BAND_EDGES):
            in_band = of_kind[scores.between(low, high, inclusive="right")]
            stated, observed = 100 * in_band.probability.mean(), 100 * in_band.right.mean()
            rows.append([NAME, kind, f"{low} to {high}", len(in_band), stated, observed])
    return pd.DataFrame(rows, columns=SCORE_TABLES["link_precision"])


def count_table(senses: pd.DataFrame, min_count: int) -> pd.DataFrame:
    """What is proposed at each score or above, for the words that occur `min_count` times."""
    senses = senses[senses["count"] >= min_count]
    queue = senses[senses.missing].drop_duplicates("word")
    cuts = {str(score): score / 100 for score in _FIXED_CUTS}
    if len(queue) >= _QUEUE_PLACE:
        cuts = {f"{_QUEUE_PLACE}th word": queue.probability.iloc[_QUEUE_PLACE - 1]} | cuts
    rows = []
    for name, least in cuts.items():
        likely = senses[senses.probability >= least]
        of_missing = likely[likely.missing]
        counts = {
            "words": of_missing.word.nunique(),
            "senses": len(of_missing),
            "synsets": of_missing.ili[~of_missing.exists].nunique(),
            "further_senses": np.count_nonzero(~likely.missing),
        }
        rows.append({"model": NAME, "cut": name, "least_score": 100 * float(least)} | counts)
    return pd.DataFrame(rows, columns=SCORE_TABLES["link_counts"])
