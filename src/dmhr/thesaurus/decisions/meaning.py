"""What a decision claims, in terms of today's corpus and dictionary."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import NamedTuple

from dmhr.core.text import make_word
from dmhr.dictionary.entries import is_named_by_content, lemma_in, row_synset_id
from dmhr.thesaurus.decisions.decision import Decision, tag_of, untagged
from dmhr.thesaurus.lexicon import KnownSynsets
from dmhr.tokens.vocabulary.words import Vocabulary

UNKNOWN_POS = "U"
MEMBER, SYNSET = "member", "synset"


class Item(NamedTuple):
    """What a claim joins: words of one part of speech, or a member and its synset."""

    name: str  # a lemma, or a synset's id
    kind: str  # a part of speech, MEMBER or SYNSET


# An acceptance claims that these items all go together, and a rejection that they do not.
Items = frozenset[Item]


@lru_cache(maxsize=2**16)
def item_of(word: str, kind: str) -> Item:
    """Every spelling of a word that should count as the same gives the same item."""
    return Item(lemma_in(untagged(word)), kind)


class Meanings:
    """`load_synsets` is called only when a decision names a synset, since it takes a while."""

    def __init__(self, vocabulary: Vocabulary, load_synsets: Callable[[], KnownSynsets]) -> None:
        self._vocabulary, self._load_synsets = vocabulary, load_synsets

    @cached_property
    def _known(self) -> KnownSynsets:
        return self._load_synsets()

    def claims(self, decision: Decision) -> list[Items]:
        """One for a group of synonyms, and one for each word that is to join a synset."""
        if decision.synset:
            synset = Item(self.synset_today(decision) or decision.synset, SYNSET)
            return [frozenset({item_of(word, MEMBER), synset}) for word in decision.words]
        pos = self._part_of_speech(decision)
        return [frozenset(item_of(word, pos) for word in decision.words)]

    def _part_of_speech(self, decision: Decision) -> str:
        """The words' tag. In a typed row without one, the corpus decides."""
        tags = {tag for word in decision.words if (tag := tag_of(word))}
        if len(tags) == 1:
            return tags.pop()
        counts: Counter[str] = Counter()
        for pos in "NAVR":
            for lemma in decision.lemmas:
                counts[pos] += self._vocabulary.count_of(make_word(lemma, pos))
        return max(counts, key=counts.__getitem__) if counts.total() else UNKNOWN_POS

    def with_members(self, decision: Decision) -> Decision:
        """The decision with what is needed to know its synset again after an edit."""
        if decision.members or not decision.synset:
            return decision
        synset = self.synset_today(decision)
        if synset is None:
            return decision
        members = tuple(self._known.lemmas[synset])
        lookalikes = self._sharing_most(members, synset).keys() - {synset}
        return replace(decision, members=members, lookalikes=tuple(sorted(lookalikes)))

    def synset_today(self, decision: Decision) -> str | None:
        """Editing a table's row changes its id. None if no one synset is clearly that row."""
        if decision.synset in self._known.written:
            return decision.synset
        if not decision.members:
            return self._ids_before_an_addition.get(decision.synset)
        shared = self._sharing_most(decision.members, decision.synset)
        for lookalike in decision.lookalikes:
            shared.pop(lookalike, None)
        best = [synset for synset, count in shared.items() if count == max(shared.values())]
        return best[0] if len(best) == 1 else None

    def _sharing_most(self, members: tuple[str, ...], old_id: str) -> dict[str, int]:
        """Rows of the same part of speech with over half of the members, and how many they have."""
        if not is_named_by_content(old_id):  # a wordnet's ids outlast edits
            return {}
        shared: Counter[str] = Counter()
        for lemma in map(lemma_in, members):
            shared.update(self._known.synsets_with(lemma))
        return {
            synset: count
            for synset, count in shared.items()
            if 2 * count > len(members) and _may_share_pos(synset, old_id)
        }

    @cached_property
    def _ids_before_an_addition(self) -> dict[str, str]:
        """For rows that record no members: the id that each synset would have with a word less."""
        today = {}
        for synset, written in self._known.written.items():
            if is_named_by_content(synset):
                for added in written:
                    earlier = sorted(text for text in written if text != added)
                    old_id = row_synset_id(synset[-1], earlier, glosses=[], taken={})
                    # Where two synsets could have grown from one row, neither is taken for it.
                    today[old_id] = "" if old_id in today else synset
        return {old_id: synset for old_id, synset in today.items() if synset}


def _may_share_pos(first_id: str, second_id: str) -> bool:
    letters = {first_id[-1], second_id[-1]}
    return len(letters - {"u"}) <= 1
