"""Which synset a group of accepted synonyms belongs in."""

from collections import Counter
from collections.abc import Collection

from dmhr.thesaurus.decisions.meaning import Item
from dmhr.thesaurus.decisions.standing import Standing
from dmhr.thesaurus.revised.synsets import RevisedSynset, RevisedSynsets, letter_of, membership


class Group:
    """`keys` are its words, each under the spelling that stands for all of them."""

    def __init__(
        self, keys: Collection[str], pos: str, synsets: RevisedSynsets, standing: Standing
    ) -> None:
        self._keys, self._pos, self._standing = set(keys), pos, standing
        self._synsets_of = {key: synsets.having(key, letter_of(pos)) for key in sorted(keys)}
        self._shared = Counter(synset for each in self._synsets_of.values() for synset in each)

    def common_synsets(self) -> list[RevisedSynset]:
        return [synset for synset, count in self._shared.items() if count == len(self._keys)]

    def is_in_one_synset(self) -> bool:
        return bool(self.common_synsets())

    def may_join(self, synset: RevisedSynset) -> bool:
        """No reviewer has kept one of its words out of the synset, or apart from a member."""
        for key in self._keys - synset.keys:
            claims = [membership(key, synset.name)]
            claims += [self._pair(key, member) for member in synset.keys]
            if any(map(self._standing.denies, claims)):
                return False
        return True

    def likeliest_synset(self, leaving_out: Collection[RevisedSynset]) -> RevisedSynset | None:
        """The one that has more of the words than any other. For a pair, a word's only sense."""
        shared = {each: count for each, count in self._shared.items() if each not in leaving_out}
        best = [synset for synset in shared if shared[synset] == max(shared.values())]
        return best[0] if len(best) == 1 and self.may_join(best[0]) else None

    def confirmed_synset(self) -> RevisedSynset | None:
        """The one whose every member is accepted as a synonym of every word that it would gain."""
        confirmed = [
            synset for synset in self._shared if self._confirms(synset) and self.may_join(synset)
        ]
        return confirmed[0] if len(confirmed) == 1 else None

    def _confirms(self, synset: RevisedSynset) -> bool:
        if len(synset.keys) == 1 and any(len(self._synsets_of[key]) > 1 for key in synset.keys):
            return False  # one word with several senses does not say which is meant
        newcomers = self._keys - synset.keys
        pairs = (self._pair(key, member) for key in newcomers for member in synset.keys)
        return all(map(self._standing.accepts, pairs))

    def _pair(self, first: str, second: str) -> frozenset[Item]:
        return frozenset({Item(first, self._pos), Item(second, self._pos)})
