"""Checks of what look-ups show, which the four-choice questions cannot see."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from dmhr.core.progress import tracked
from dmhr.core.storage import skip_reason
from dmhr.core.text import lemma_of, pos_of
from dmhr.evaluation.answers import rank_synonyms
from dmhr.evaluation.retrieval import retrieval_scores
from dmhr.evaluation.scores import MEAN
from dmhr.evaluation.tasks import commonest_words
from dmhr.models.columns import in_column
from dmhr.models.model import Model
from dmhr.models.neighbours import nearest
from dmhr.tokens.headwords.word_map import WordMap
from dmhr.tokens.vocabulary.words import Vocabulary

_CHECKED_VERBS = 60
_NEIGHBOURS_OF_A_VERB = 10
_RHYME_LETTERS = 6
_RESAMPLES = 2000
_RETRIEVAL_COLUMNS = [
    "model",
    "dictionary",
    "measure",
    "n",
    "score",
    "ci_low",
    "ci_high",
    "coverage",
]


class RhymeCounts(NamedTuple):
    neighbours: int
    rhyming: int  # those that end as their verb does
    unlisted: int  # the rhyming ones that the dictionary does not list as its synonyms


def neighbour_tables(
    models: list[str],
    vocabulary: Vocabulary,
    word_map: WordMap,
    listed: pd.DataFrame,
    other_dictionaries: dict[str, list[tuple[str, str]]],
    seed: int,
) -> dict[str, pd.DataFrame]:
    """`listed` has the pairs of the run's dictionary, and `other_dictionaries` those of others."""
    listed_lemmas = {frozenset(pair) for pair in listed.map(lemma_of).itertuples(index=False)}
    verbs = vocabulary.most_frequent(_CHECKED_VERBS, "V")
    synonyms = {
        dictionary: _in_vocabulary(pairs, vocabulary)
        for dictionary, pairs in other_dictionaries.items()
    }
    ahead: dict[str, dict[str, pd.Series]] = {dictionary: {} for dictionary in synonyms}
    rhyme_rows = []
    built = [path for path in models if not skip_reason(path)]
    for path in tracked(built, "Checking", "models"):
        name, model = Path(path).name, in_column(Model.load(path), vocabulary, word_map)
        if model.similarity != "frequency":
            rhyme_rows.append({"model": name} | rhymes(model, verbs, listed_lemmas)._asdict())
        for dictionary, pairs in synonyms.items():
            ahead[dictionary][name] = rank_synonyms(model, pairs, vocabulary).ahead
    return {
        "rhymes": pd.DataFrame(rhyme_rows, columns=["model", *RhymeCounts._fields]),
        "other_dictionaries": _retrieval_table(synonyms, ahead, seed),
    }


def rhymes(model: Model, verbs: list[str], listed: set[frozenset[str]]) -> RhymeCounts:
    """Counted over the nearest neighbours of all the verbs. `listed` holds pairs of lemmas."""
    total = rhyming = unlisted = 0
    for verb, neighbours in nearest(model, verbs, _NEIGHBOURS_OF_A_VERB):
        total += len(neighbours)
        for neighbour, _ in neighbours:
            first, second = lemma_of(verb), lemma_of(neighbour)
            if first[-_RHYME_LETTERS:] == second[-_RHYME_LETTERS:]:
                rhyming += 1
                if frozenset([first, second]) not in listed:
                    unlisted += 1
    return RhymeCounts(total, rhyming, unlisted)


def _retrieval_table(
    synonyms: dict[str, pd.DataFrame], ahead: dict[str, dict[str, pd.Series]], seed: int
) -> pd.DataFrame:
    frames = []
    for dictionary, pairs in synonyms.items():
        by_measure = retrieval_scores(pairs, pd.DataFrame(ahead[dictionary]), seed, _RESAMPLES)
        for measure, scores in by_measure.items():
            summary = scores.summary("score")
            means = summary[summary.pos == MEAN]
            frames.append(means.assign(dictionary=dictionary, measure=measure))
    if not frames:
        return pd.DataFrame(columns=_RETRIEVAL_COLUMNS)
    return pd.concat(frames)[_RETRIEVAL_COLUMNS]


def _in_vocabulary(pairs: list[tuple[str, str]], vocabulary: Vocabulary) -> pd.DataFrame:
    """The pairs of known words of one part of speech. Each target is resampled on its own."""
    commonest = commonest_words(vocabulary)
    table = pd.DataFrame(pairs, columns=["target", "synonym"], dtype=object)
    table = table.map(lambda word: commonest(lemma_of(word)) if pos_of(word) == "?" else word)
    table = table[table.isin(vocabulary.words).all(axis=1)].drop_duplicates()
    table = table.assign(pos=table.target.map(pos_of))
    table = table[table.pos == table.synonym.map(pos_of)].reset_index(drop=True)
    _, target_numbers = np.unique(table.target, return_inverse=True)
    return table.assign(community=target_numbers)
