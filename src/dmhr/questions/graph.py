"""The symmetric synonym graph: neighbourhoods, communities, and the split into halves."""

from collections import Counter
from collections.abc import Iterable

import networkx as nx

from dmhr.core.hashing import generator
from dmhr.core.text import pos_of

Pair = tuple[str, str]


class SynonymGraph:
    def __init__(self, pairs: Iterable[Pair]) -> None:
        self._graph = nx.Graph(sorted(pairs))
        self._neighbours = {word: sorted(self._graph[word]) for word in self._graph}

    def synonyms(self, word: str) -> list[str]:
        return self._neighbours.get(word, [])

    def reach(self, word: str, limit: int) -> dict[str, int]:
        """The first `limit` words of a breadth-first search in sorted order, with distances."""
        distances, queue = {word: 0}, [word]
        for current in queue:
            for neighbour in self.synonyms(current):
                if neighbour not in distances and len(queue) <= limit:
                    distances[neighbour] = distances[current] + 1
                    queue.append(neighbour)
            if len(queue) > limit:
                break
        return {other: distances[other] for other in queue[1:]}

    def within_two(self, word: str) -> set[str]:
        near = self.synonyms(word)
        return {word, *near, *(far for synonym in near for far in self.synonyms(synonym))}

    def communities(self, seed: int) -> dict[str, int]:
        """Louvain communities. One component holds nearly all verbs, so components will not do."""
        groups = []
        for pos in sorted({pos_of(word) for word in self._graph}):
            # Numbers, since sets of strings iterate in another order in every process.
            words = sorted(word for word in self._graph if pos_of(word) == pos)
            number = {word: n for n, word in enumerate(words)}
            graph = nx.Graph(
                (number[a], number[b]) for a in words for b in self.synonyms(a) if b in number
            )
            graph.add_nodes_from(number.values())
            found = nx.community.louvain_communities(graph, resolution=3, seed=seed)
            groups += sorted(sorted(words[n] for n in group) for group in found)
        return {word: n for n, group in enumerate(groups) for word in group}

    def halves(self, community: dict[str, int], seed: int) -> dict[str, str]:
        """Deal whole communities to `dev` and `test`, evening out each part of speech's pairs."""
        sizes = Counter(community[word] for word in self._graph for _ in self.synonyms(word))
        pos = {number: pos_of(word) for word, number in community.items()}
        order = generator(seed, "split").permutation(len(sizes)).tolist()
        load: Counter[tuple[str, str]] = Counter()
        half = {}
        for number in sorted(order, key=lambda number: -sizes[number]):
            half[number] = min(("dev", "test"), key=lambda name: load[pos[number], name])
            load[pos[number], half[number]] += sizes[number]
        return {word: half[number] for word, number in community.items()}
