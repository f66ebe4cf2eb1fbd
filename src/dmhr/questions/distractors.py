"""Drawing three wrong answers for each synonym pair of one part of speech."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache

import numpy as np
import scipy.sparse as sp

from dmhr.core.text import lemma_of, pos_of
from dmhr.questions.graph import SynonymGraph
from dmhr.questions.spelling import alike_matrix, symmetric_matrix

DISTRACTORS = 3
_NEXT_IN_RING = np.array([1, 2, 0])
# For the harder test: how far apart two related synsets may stand in the wordnet's order,
# and how far a distractor's frequency may be from the correct answer's.
SYNSET_DISTANCE = 30
FREQUENCY_FACTOR = 2
# The fractions of its multiples are spread evenly from 0 to 1.
_GOLDEN_RATIO = (1 + 5**0.5) / 2

# From a question's number to the weight of every pool word as its distractor.
DistractorWeights = Callable[[int], np.ndarray]


class _BitMatrix:
    """A relation between words, with one bit for each pair."""

    def __init__(self, relation: sp.csr_array) -> None:
        self._size = relation.shape[0]
        self._bits = np.zeros((self._size, math.ceil(self._size / 8)), np.uint8)
        rows, columns = relation.nonzero()
        np.bitwise_or.at(self._bits, (rows, columns >> 3), (1 << (columns & 7)).astype(np.uint8))

    def holds(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        return self._bits[first, second >> 3] >> (second & 7) & 1

    def unrelated(self, first: int, second: int) -> np.ndarray:
        """Which words have the relation to neither."""
        neither = ~(self._bits[first] | self._bits[second])
        return np.unpackbits(neither, count=self._size, bitorder="little").view(bool)


class DistractorPool:
    """The words that may stand in questions.

    Pairs and distractors are numbers into `words`, and a pair is a target and then its answer.
    """

    def __init__(
        self,
        words: list[str],
        counts: np.ndarray,
        graph: SynonymGraph,
        search_depth: int,
        max_form_similarity: float,
    ) -> None:
        self.words = words
        self.counts = counts
        self._graph = graph
        self._search_depth = search_depth
        self._number_of = {word: number for number, word in enumerate(words)}
        alike = alike_matrix([lemma_of(word) for word in words], max_form_similarity)
        self._alike = _BitMatrix(alike)
        near_in_meaning = [
            self.numbers(graph.synonyms(word)) + self.numbers(graph.reach(word, search_depth))
            for word in words
        ]
        # Two words clash if they are too near, in form or meaning, to stand in one question.
        self._clashes = _BitMatrix(alike + symmetric_matrix(near_in_meaning))

    def numbers(self, words: Iterable[str]) -> list[int]:
        """The numbers of those words that are in the pool."""
        return [self._number_of[word] for word in words if word in self._number_of]

    def uniform(self, pairs: np.ndarray, allowed: np.ndarray) -> DistractorWeights:
        return lambda question: self._possible_distractors(pairs[question]) & allowed

    def like_answers(self, pairs: np.ndarray) -> DistractorWeights:
        """A word is a distractor about as often as it is a correct answer, three times over."""
        times_answer = np.bincount(pairs[:, 1], minlength=len(self.words))
        # Common answers have many synonyms, so they are barred from more questions.
        times_possible = np.zeros(len(self.words))
        for pair in pairs:
            times_possible += self._possible_distractors(pair)
        weights = times_answer / np.maximum(times_possible, 1)
        return lambda question: np.where(self._possible_distractors(pairs[question]), weights, 0)

    def related(self, pairs: np.ndarray, synsets: dict[str, list[str]]) -> DistractorWeights:
        """Near the target in the dictionary, as frequent as the answer, and synonyms of neither."""
        wordnet_neighbours = self._wordnet_neighbours(synsets)

        @cache
        def related_to(target: str) -> np.ndarray:
            if wordnet_neighbours:
                near = wordnet_neighbours[target]
            else:
                near = set(self._graph.reach(target, self._search_depth))
            return np.array(self.numbers(near - self._graph.within_two(target)), np.int32)

        def weights(question: int) -> np.ndarray:
            pair = pairs[question]
            target, answer = (self.words[number] for number in pair)
            possible = np.zeros(len(self.words), bool)
            possible[related_to(target)] = True
            possible[self.numbers([answer, *self._graph.synonyms(answer)])] = False
            ratio = self.counts / self.counts[pair[1]]
            possible &= (ratio <= FREQUENCY_FACTOR) & (ratio >= 1 / FREQUENCY_FACTOR)
            possible &= self._alike.unrelated(*pair)
            # With an even chance of commoner and rarer distractors, the answer would mostly be of
            # middling frequency. Spreading that chance from 0 to 1 makes every rank as likely.
            chance_of_commoner = (question + 1) * _GOLDEN_RATIO % 1
            commoner = _equal_shares(possible & (ratio > 1))
            rarer = _equal_shares(possible & (ratio <= 1))
            return chance_of_commoner * commoner + (1 - chance_of_commoner) * rarer

        return weights

    def draw(
        self, weights: np.ndarray, draws: int, random: np.random.Generator
    ) -> np.ndarray | None:
        """`draws` triples, unrelated among themselves; None if the weights allow none."""
        candidates = np.flatnonzero(weights != 0)
        if len(candidates) < DISTRACTORS:
            return None
        cumulative = np.cumsum(weights[candidates], dtype=np.float64)
        # A few spare triples nearly always suffice. Many are tried only where most clash.
        few_tries, many_tries = 4 * draws + 20, 100 * draws + 1000
        for tries in (few_tries, many_tries):
            lots = random.random((tries, DISTRACTORS)) * cumulative[-1]
            triples = candidates[np.searchsorted(cumulative, lots)]
            triples = triples[~self._has_clash(triples)]
            if len(triples) >= draws:
                return triples[:draws]
        # If there are still too few, they are repeated.
        return np.resize(triples, (draws, DISTRACTORS)) if len(triples) else None

    def _possible_distractors(self, pair: np.ndarray) -> np.ndarray:
        return self._clashes.unrelated(*pair)

    def _has_clash(self, triples: np.ndarray) -> np.ndarray:
        # Setting each word beside the next, in a ring, gives all three pairs.
        return np.logical_or.reduce(self._clashes.holds(triples.T, triples.T[_NEXT_IN_RING]))

    def _wordnet_neighbours(self, synsets: dict[str, list[str]]) -> dict[str, set[str]]:
        """Princeton numbers synsets by semantic field, with sisters and hyponyms side by side."""
        pos = pos_of(self.words[0])
        members_in_order = []
        for _, members in sorted(synsets.items()):
            if members and pos_of(members[0]) == pos:
                members_in_order.append([word for word in members if word in self._number_of])
        neighbours: dict[str, set[str]] = defaultdict(set)
        for place, members in enumerate(members_in_order):
            around = members_in_order[max(place - SYNSET_DISTANCE, 0) : place + SYNSET_DISTANCE + 1]
            for word in members:
                neighbours[word].update(*around)
        return neighbours


def _equal_shares(chosen: np.ndarray) -> np.ndarray:
    """Weights that divide 1 among the chosen words."""
    return np.where(chosen, 1 / max(int(chosen.sum()), 1), 0)
