"""Drawing three wrong answers for each synonym pair of one part of speech."""

from collections import defaultdict
from collections.abc import Callable

import numpy as np
import scipy.sparse as sp

from dmhr.core.text import lemma_of
from dmhr.questions.graph import SynonymGraph
from dmhr.questions.spelling import alike_matrix, symmetric_matrix

# For the harder test: how far apart two related synsets may stand in the wordnet's order,
# and how far a distractor's frequency may be from the correct answer's.
SYNSET_DISTANCE = 30
FREQUENCY_FACTOR = 2
_GOLDEN_RATIO = (1 + 5**0.5) / 2

# The weight of every pool word as a distractor for question number n.
Weights = Callable[[int], np.ndarray]


class Pool:
    """The words that may stand in questions. Pairs and distractors are numbers into `words`."""

    def __init__(
        self,
        words: list[str],
        counts: np.ndarray,
        graph: SynonymGraph,
        depth: int,
        max_form_similarity: float,
    ) -> None:
        self.words, self.counts, self.graph, self.depth = words, counts, graph, depth
        self.index = {word: n for n, word in enumerate(words)}
        self.alike = alike_matrix(list(map(lemma_of, words)), max_form_similarity)
        near = [self.numbers([*graph.synonyms(w), *graph.reach(w, depth)]) for w in words]
        self.clashes = self.alike + symmetric_matrix(near)
        # Sorted rows are searched by halves when triples are drawn.
        self.clashes.sum_duplicates()

    def numbers(self, words: list[str] | set[str]) -> list[int]:
        return [self.index[word] for word in words if word in self.index]

    def _free(self, pair: np.ndarray) -> np.ndarray:
        return _unrelated(self.clashes, pair)

    def uniform(self, pairs: np.ndarray, allowed: np.ndarray) -> Weights:
        return lambda n: self._free(pairs[n]) & allowed

    def like_answers(self, pairs: np.ndarray) -> Weights:
        """A word is a distractor about as often as it is a correct answer, three times over."""
        answers = np.bincount(pairs[:, 1], minlength=len(self.words))
        # Common answers have many synonyms, so they are barred from more questions.
        chances = sum((self._free(pair) for pair in pairs), np.zeros(len(self.words)))
        weights = answers / np.maximum(chances, 1)
        return lambda n: self._free(pairs[n]) * weights

    def related(self, pairs: np.ndarray, synsets: dict[str, list[str]]) -> Weights:
        """Near the target in the dictionary, as frequent as the answer, and synonyms of neither."""
        neighbours = self._wordnet_neighbours(synsets) if synsets else None

        def weights(n: int) -> np.ndarray:
            target, answer = (self.words[word] for word in pairs[n])
            near = neighbours[target] if neighbours else set(self.graph.reach(target, self.depth))
            near = near - self.graph.within_two(target) - {answer, *self.graph.synonyms(answer)}
            chosen = np.zeros(len(self.words), bool)
            chosen[self.numbers(near)] = True
            ratio = self.counts / self.counts[pairs[n, 1]]
            chosen &= (ratio <= FREQUENCY_FACTOR) & (ratio >= 1 / FREQUENCY_FACTOR)
            chosen &= _unrelated(self.alike, pairs[n])
            # With an even chance of commoner and rarer distractors, the answer would mostly be of
            # middling frequency. Spreading that chance from 0 to 1 makes every rank as likely.
            chance = (n + 1) * _GOLDEN_RATIO % 1
            commoner, rarer = chosen & (ratio > 1), chosen & (ratio <= 1)
            above, below = (side / max(side.sum(), 1) for side in (commoner, rarer))
            return chance * above + (1 - chance) * below

        return weights

    def _wordnet_neighbours(self, synsets: dict[str, list[str]]) -> dict[str, set[str]]:
        """Princeton numbers synsets by semantic field, with sisters and hyponyms side by side."""
        pos = self.words[0][-1]
        ordered = [words for _, words in sorted(synsets.items()) if words and words[0][-1] == pos]
        members = [[word for word in words if word in self.index] for words in ordered]
        neighbours: dict[str, set[str]] = defaultdict(set)
        for place, words in enumerate(members):
            around = members[max(place - SYNSET_DISTANCE, 0) : place + SYNSET_DISTANCE + 1]
            for word in words:
                neighbours[word].update(*around)
        return neighbours

    def draw(
        self, weights: np.ndarray, draws: int, random: np.random.Generator
    ) -> np.ndarray | None:
        """`draws` triples, unrelated among themselves; None if the weights allow none."""
        candidates = np.flatnonzero(weights)
        if len(candidates) < 3:
            return None
        running = np.cumsum(weights[candidates], dtype=np.float64)
        for tries in (4 * draws + 20, 100 * draws + 1000):
            picks = np.searchsorted(running, random.random((tries, 3)) * running[-1])
            triples = candidates[picks]
            clash = self.clashes[triples.ravel(), np.roll(triples, 1, axis=1).ravel()]
            triples = triples[~clash.reshape(-1, 3).any(axis=1)]
            if len(triples) >= draws:
                break
        return np.resize(triples, (draws, 3)) if len(triples) else None


def _unrelated(relation: sp.csr_array, words: np.ndarray) -> np.ndarray:
    free = np.ones(relation.shape[1], bool)
    for word in words:
        free[relation.indices[relation.indptr[word] : relation.indptr[word + 1]]] = False
    return free
