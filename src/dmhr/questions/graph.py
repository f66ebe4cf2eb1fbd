"""The symmetric synonym graph: neighbourhoods, communities, and the split into halves."""

from collections import Counter, defaultdict
from collections.abc import Iterable

import networkx as nx

from dmhr.core.hashing import generator
from dmhr.core.text import pos_of

Pair = tuple[str, str]
HALVES = ("dev", "test")
# Above 1, Louvain's method makes more and smaller communities.
_RESOLUTION = 3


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
        """The word, its synonyms, and theirs."""
        near = {word}
        for synonym in self.synonyms(word):
            near.add(synonym)
            near.update(self.synonyms(synonym))
        return near

    def communities(self, seed: int) -> dict[str, int]:
        """Each word's Louvain community. Components will not do: one holds nearly all verbs."""
        groups = []
        for pos in sorted({pos_of(word) for word in self._graph}):
            words = sorted(word for word in self._graph if pos_of(word) == pos)
            groups += self._communities_among(words, seed)
        return {word: number for number, group in enumerate(groups) for word in group}

    def _communities_among(self, words: list[str], seed: int) -> list[list[str]]:
        # The nodes are numbers, since sets of strings iterate in another order in every process.
        node_of = {word: node for node, word in enumerate(words)}
        graph = nx.Graph(
            (node_of[word], node_of[synonym])
            for word in words
            for synonym in self.synonyms(word)
            if synonym in node_of
        )
        graph.add_nodes_from(node_of.values())
        groups = []
        for nodes in nx.community.louvain_communities(graph, resolution=_RESOLUTION, seed=seed):
            groups.append(sorted(words[node] for node in nodes))
        return sorted(groups)

    def halves(self, community_of: dict[str, int], seed: int) -> dict[str, str]:
        """Deal whole communities to `dev` and `test`, evening out each part of speech's pairs."""
        sizes: Counter[int] = Counter()
        for word in self._graph:
            sizes[community_of[word]] += len(self.synonyms(word))
        pos_of_community = {community: pos_of(word) for word, community in community_of.items()}
        shuffled = generator(seed, "split").permutation(len(sizes)).tolist()
        largest_first = sorted(shuffled, key=lambda community: -sizes[community])
        loads_by_pos: dict[str, Counter[str]] = defaultdict(Counter)
        half_of = {}
        for community in largest_first:
            loads = loads_by_pos[pos_of_community[community]]
            lighter = min(HALVES, key=loads.__getitem__)
            half_of[community] = lighter
            loads[lighter] += sizes[community]
        return {word: half_of[community] for word, community in community_of.items()}
