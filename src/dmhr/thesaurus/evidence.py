"""What speaks for and against two words being synonyms."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
import scipy.sparse as sp

from dmhr.core.text import lemma_of, plain_verb
from dmhr.models.contexts.subwords import stem
from dmhr.models.model import Model
from dmhr.models.neighbours import among, nearest
from dmhr.questions.spelling import alike
from dmhr.tokens.vocabulary.words import Vocabulary

NEIGHBOURS = 30
_CROWD = 10
_NEGATIONS = ("ne", "bez", "bes", "anti", "protu")
_RELATED_IN_FORM = 0.6
# Beyond this count a word's vector is no surer, and the commonest words have few synonyms.
_COMMON = 500


def of_one_family(first: str, second: str) -> bool:
    """One's stem begins the other, but for a last letter that may change: čovjek, čovječanstvo."""
    if first.endswith(second) or second.endswith(first):  # ime, prezime
        return True
    short, long = sorted((stem(first), stem(second)), key=len)
    return len(short) >= 3 and long.startswith(short[: max(len(short) - 1, 3)])


def pairs_of(near: dict[str, list[tuple[str, float]]]) -> pd.DataFrame:
    """Each pair once, in alphabetical order."""
    rows = [(*sorted((word, other)), score) for word in near for other, score in near[word]]
    table = pd.DataFrame(rows, columns=["first", "second", "similarity"])
    table = table.drop_duplicates(["first", "second"]).sort_values(["first", "second"])
    related = [
        alike(lemma_of(plain_verb(first)), lemma_of(plain_verb(second)), _RELATED_IN_FORM)
        for first, second in zip(table["first"], table.second, strict=True)
    ]
    return table.assign(related_in_form=np.array(related, bool)).reset_index(drop=True)


def nearest_scores(model: Model, top: int) -> np.ndarray:
    """For each word, the similarities of its neighbours; 0 where it has fewer."""
    return _scores(model, dict(nearest(model, model.words, top)), top)


def _scores(model: Model, near: dict[str, list[tuple[str, float]]], top: int) -> np.ndarray:
    scores = np.zeros((len(model.words), top))
    for row, word in enumerate(model.words):
        scores[row, : len(near[word])] = [score for _, score in near[word]]
    return scores


@dataclass
class Evidence:
    """`model` has only the thesaurus's words. `parts` are the dense models that it joins."""

    model: Model
    parts: dict[str, Model]
    vocabulary: Vocabulary
    joined: dict[str, sp.csr_array]  # how often two words are coordinated, and contrasted

    @cached_property
    def near(self) -> dict[str, list[tuple[str, float]]]:
        return dict(nearest(self.model, self.model.words, NEIGHBOURS))

    @cached_property
    def _top(self) -> np.ndarray:
        return _scores(self.model, self.near, NEIGHBOURS)

    @cached_property
    def crowding(self) -> np.ndarray:
        """How near a word's nearest are. Months and numbers are all near one another."""
        return self._top[:, :_CROWD].mean(axis=1)

    @cached_property
    def _parts(self) -> dict[str, tuple[Model, np.ndarray]]:
        own = {name: among(part, self.model.words) for name, part in self.parts.items()}
        return {name: (m, nearest_scores(m, _CROWD).mean(axis=1)) for name, m in own.items()}

    def of(self, pairs: pd.DataFrame) -> pd.DataFrame:
        """The pairs, with a column for each of the ranker's features and for the raw counts."""
        rows = np.array([self.model.rows(side) for side in (pairs["first"], pairs.second)])
        places = self.vocabulary.rows(self.model.words)[rows]
        counts = self.vocabulary.counts[places].astype(float)
        nearer = (self._top[rows] > pairs.similarity.to_numpy(float)[:, None] + 1e-5).sum(axis=2)
        negated = np.array([word.startswith(_NEGATIONS) for word in self.model.words], bool)[rows]
        found = {
            "crowding": self.crowding[rows].mean(axis=0),
            "rank": np.log1p(nearer).sum(axis=0),
            "rarer": np.log(np.minimum(counts.min(axis=0), _COMMON) / 100),
            "commoner": np.log(np.minimum(counts.max(axis=0), _COMMON) / 100),
            "negation": negated[0] != negated[1],
        }
        for name, matrix in self.joined.items():
            found[name] = matrix[places[0], places[1]] if len(pairs) else np.zeros(0, int)
            found[f"{name} rate"] = np.log1p(1000 * found[name] / np.sqrt(counts.prod(axis=0)))
        for name, (part, crowding) in self._parts.items():
            own = part.rows(self.model.words)[rows]
            known = (own >= 0).all(axis=0)
            found[f"similarity in {name}"] = np.where(known, _cosines(part, own), pairs.similarity)
            found[f"crowding in {name}"] = np.where(
                known, crowding[own].mean(axis=0), found["crowding"]
            )
        return pairs.assign(**found)


def _cosines(model: Model, rows: np.ndarray) -> np.ndarray:
    batches = np.array_split(rows, rows.shape[1] // 10_000 + 1, axis=1)
    products = [np.einsum("ij,ij->i", *model.matrix[batch]) for batch in batches]
    return np.concatenate(products) / model.norms[rows].prod(axis=0)
