"""Checks of what look-ups show, which the four-choice questions cannot see."""

from pathlib import Path

import numpy as np
import pandas as pd

from dmhr.core.progress import tracked
from dmhr.core.storage import skip_reason
from dmhr.core.text import lemma_of, pos_of
from dmhr.evaluation.answers import rank_synonyms
from dmhr.evaluation.retrieval import retrieval_scores
from dmhr.evaluation.scores import MEAN
from dmhr.evaluation.tasks import commonest_words
from dmhr.models.model import Model
from dmhr.models.neighbours import nearest
from dmhr.tokens.vocabulary.words import Vocabulary

_VERBS, _NEIGHBOURS, _LETTERS = 60, 10, 6
_RETRIEVAL = ["model", "dictionary", "measure", "n", "score", "ci_low", "ci_high", "coverage"]


def neighbour_tables(
    models: list[str],
    vocabulary: Vocabulary,
    listed: pd.DataFrame,
    others: dict[str, list[tuple[str, str]]],
    seed: int,
) -> dict[str, pd.DataFrame]:
    """`listed` has the pairs of the run's dictionary, and `others` those of other ones."""
    known = set(map(frozenset, listed.map(lemma_of).itertuples(index=False)))
    verbs = vocabulary.most_frequent(_VERBS, "V")
    synonyms = {name: _in_vocabulary(pairs, vocabulary) for name, pairs in others.items()}
    ahead: dict[str, dict[str, pd.Series]] = {name: {} for name in others}
    rows = []
    for path in tracked([path for path in models if not skip_reason(path)], "Checking", "models"):
        name, model = Path(path).name, Model.load(path)
        if model.similarity != "frequency":
            rows.append((name, *rhymes(model, verbs, known)))
        for other, pairs in synonyms.items():
            ahead[other][name] = rank_synonyms(model, pairs, vocabulary).ahead
    retrieved = [
        scores.summary("score").query(f"pos == '{MEAN}'").assign(dictionary=other, measure=measure)
        for other, pairs in synonyms.items()
        for measure, scores in retrieval_scores(
            pairs, pd.DataFrame(ahead[other]), seed, 2000
        ).items()
    ]
    return {
        "rhymes": pd.DataFrame(rows, columns=["model", "neighbours", "rhyming", "unlisted"]),
        "other_dictionaries": pd.concat(retrieved or [pd.DataFrame(columns=_RETRIEVAL)])[
            _RETRIEVAL
        ],
    }


def rhymes(model: Model, verbs: list[str], known: set[frozenset[str]]) -> tuple[int, int, int]:
    """How many neighbours there are, how many end as their verb does, and of those not `known`."""
    pairs = [
        (lemma_of(verb), lemma_of(other))
        for verb, found in nearest(model, verbs, _NEIGHBOURS)
        for other, _ in found
    ]
    rhyming = [(verb, other) for verb, other in pairs if verb[-_LETTERS:] == other[-_LETTERS:]]
    return len(pairs), len(rhyming), sum(frozenset(pair) not in known for pair in rhyming)


def _in_vocabulary(pairs: list[tuple[str, str]], vocabulary: Vocabulary) -> pd.DataFrame:
    commonest = commonest_words(vocabulary)
    table = pd.DataFrame(pairs, columns=["target", "synonym"], dtype=object)
    table = table.map(lambda word: commonest(lemma_of(word)) if pos_of(word) == "?" else word)
    table = table[table.isin(vocabulary.words).all(axis=1)].drop_duplicates()
    table = table.assign(pos=table.target.map(pos_of))
    table = table[table.pos == table.synonym.map(pos_of)].reset_index(drop=True)
    return table.assign(community=np.unique(table.target, return_inverse=True)[1])
