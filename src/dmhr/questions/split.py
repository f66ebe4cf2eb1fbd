"""The split of the dictionary's words into a `dev` and a `test` half."""

from dataclasses import dataclass

from dmhr.core.text import lemma_of, pos_of
from dmhr.questions.columns import CUT
from dmhr.questions.graph import Pair, SynonymGraph


@dataclass
class WordSplit:
    """Each word's community in the synonym graph, and the half to which that was dealt."""

    community: dict[str, int]
    half: dict[str, str]

    @classmethod
    def of(cls, pairs: list[Pair], written: list[Pair], seed: int) -> "WordSplit":
        """For the words of `pairs`, which have the corpus's parts of speech.

        The split comes from the pairs as they were `written`, so that every corpus gets the same.
        """
        # Where the corpus decides a part of speech, the split goes by lemmas alone.
        untagged = any(pos_of(first) == "?" for first, _ in written)

        def node(word: str) -> str:
            return f"{lemma_of(word)}_?" if untagged else word

        graph = SynonymGraph({(node(first), node(second)) for first, second in written})
        communities = graph.communities(seed)
        halves = graph.halves(communities, seed)
        words = [word for pair in pairs for word in pair]
        return cls(
            community={word: communities[node(word)] for word in words},
            half={word: halves[node(word)] for word in words},
        )

    def half_of(self, first: str, second: str) -> str:
        """The half that has both words, or else `CUT`."""
        half = self.half.get(first)
        return half if half and half == self.half.get(second) else CUT
