"""What a decision claims, in terms of today's corpus and dictionary."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import NamedTuple

from dmhr.dictionary.entries import (
    ILI_ID,
    is_made_by_reviewers,
    is_named_by_content,
    lemma_in,
    row_synset_id,
)
from dmhr.thesaurus.decisions.decision import Decision, Verdict, tag_of, untagged
from dmhr.thesaurus.lexicon import KnownSynsets
from dmhr.thesaurus.spellings import Spellings

UNKNOWN_POS = "U"
MEMBER, SYNSET = "member", "synset"


class Item(NamedTuple):
    """What a claim joins: words of one part of speech, or a member and its synset."""

    name: str  # a lemma, or a synset's id
    kind: str  # a part of speech, MEMBER or SYNSET


# An acceptance claims that these items all go together, and a rejection that they do not.
Items = frozenset[Item]


class Meanings:
    """`load_synsets` is called only when a decision names a synset, since it takes a while."""

    def __init__(self, spellings: Spellings, load_synsets: Callable[[], KnownSynsets]) -> None:
        self._spellings, self._load_synsets = spellings, load_synsets
        self._key = lru_cache(maxsize=2**16)(spellings.key)

    @cached_property
    def _known(self) -> KnownSynsets:
        return self._load_synsets()

    def item(self, word: str, kind: str) -> Item:
        """Every spelling of a word that should count as the same gives the same item."""
        return Item(self._key(untagged(word), tag_of(word) or UNKNOWN_POS), kind)

    def words(self, decision: Decision) -> list[str]:
        """With their tags. Rows without a serial number may be from before there were headwords."""
        pos = self._part_of_speech(decision)
        words = []
        for word in decision.words:
            if not tag_of(word):
                words.append(word if pos == UNKNOWN_POS else f"{untagged(word)}_{pos}")
            else:
                words.append(word if decision.serial else self._spellings.as_headword(word))
        return words

    def claims(self, decision: Decision) -> list[Items]:
        """One for a group of synonyms, and one for each word that is to join a synset."""
        words = self.words(decision)
        if decision.synset:
            synset = Item(self.synset_today(decision) or decision.synset, SYNSET)
            return [frozenset({self.item(word, MEMBER), synset}) for word in words]
        pos = self._part_of_speech(decision)
        return [frozenset(self.item(word, pos) for word in words)]

    def _part_of_speech(self, decision: Decision) -> str:
        """The words' tag. In a typed row without one, the synset or the corpus decides."""
        tags = {tag for word in decision.words if (tag := tag_of(word))}
        if len(tags) == 1:
            return tags.pop()
        synset = self._known.find(decision.synset) if decision.synset else None
        if synset and (letter := self._known.letter(synset)) in "navr":
            return letter.upper()
        counts: Counter[str] = Counter()
        for pos in "NAVR":
            for lemma in decision.lemmas:
                headwords = self._spellings.headwords(lemma, pos)
                counts[pos] += sum(map(self._spellings.vocabulary.count_of, headwords))
        return max(counts, key=counts.__getitem__) if counts.total() else UNKNOWN_POS

    def with_members(self, decision: Decision) -> Decision:
        """The decision with what is needed to know its synset again after an edit."""
        if decision.members:
            return decision
        synset = self.synset_today(decision) if decision.synset else self.target_today(decision)
        if not synset or synset not in self._known.lemmas:
            return decision
        members = tuple(self._known.lemmas[synset])
        lookalikes = self._sharing_most(members, synset).keys() - {synset}
        return replace(decision, members=members, lookalikes=tuple(sorted(lookalikes)))

    def target_today(self, decision: Decision) -> str | None:
        """The synset under `becomes`: a hypernym, or the one that accepted synonyms join."""
        if decision.verdict is Verdict.hypernym:
            target = Decision("", decision.verdict, (), decision.becomes, members=decision.words)
            return self.synset_today(target)
        if decision.verdict is Verdict.accept and decision.becomes and not decision.synset:
            return self.synset_today(replace(decision, synset=decision.becomes))
        return None

    def synset_today(self, decision: Decision) -> str | None:
        """Editing a table's row changes its id. None if no one synset is clearly that row.

        A synset that only decisions have opened keeps its name, be it an ILI or one of ours.
        """
        if synset := self._known.find(decision.synset):
            return synset
        if ILI_ID.fullmatch(decision.synset) or is_made_by_reviewers(decision.synset):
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
