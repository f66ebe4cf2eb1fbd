"""The synsets that decisions change or open, with their members after drops and corrections."""

from collections import defaultdict
from dataclasses import dataclass, field

from dmhr.dictionary.entries import NEW_SYNSET, lemma_in, synset_id
from dmhr.dictionary.revision import Credit
from dmhr.thesaurus.decisions.decision import Verdict
from dmhr.thesaurus.decisions.edits import Subject
from dmhr.thesaurus.decisions.meaning import MEMBER, SYNSET, Item, Items
from dmhr.thesaurus.decisions.standing import Standing
from dmhr.thesaurus.lexicon import KnownSynsets

_WORDNET_LETTERS = "navru"
_OTHER_LETTER = "x"


def letter_of(pos: str) -> str:
    return pos.lower() if pos.lower() in _WORDNET_LETTERS else _OTHER_LETTER


@dataclass
class RevisedMember:
    original: str  # as the dictionary has it, or as it was accepted
    text: str  # after corrections; empty if it was dropped
    is_new: bool
    credit: Credit  # for adding it, or for its correction


@dataclass(eq=False)
class RevisedSynset:
    name: str  # what decisions call it: the dictionary's id, an ILI, or an id that starts with 9
    id: str  # what an export calls it
    letter: str
    opened_by: Credit | None = None  # None for one of the dictionary's
    members: list[RevisedMember] = field(default_factory=list)
    keys: set[str] = field(default_factory=set)  # of the members, the same for every spelling

    @property
    def texts(self) -> list[str]:
        return [member.text for member in self.members if member.text]


class RevisedSynsets:
    """A synset of the dictionary is copied when it is first asked for, so few ever are."""

    def __init__(self, lexicon: KnownSynsets, standing: Standing) -> None:
        self._lexicon = lexicon
        self._drops = standing.drops()
        self._corrections = standing.edits.holding(Verdict.spell)
        self.by_name: dict[str, RevisedSynset] = {}
        self._by_key: dict[str, list[RevisedSynset]] = defaultdict(list)
        self.added_keys: set[str] = set()
        self._new_ids: dict[str, object] = {}
        for items in self._drops:
            self.get(next(item.name for item in items if item.kind == SYNSET))
        for subject in self._corrections:
            for name in lexicon.synsets_with(subject.lemma):
                self.get(name)

    def get(self, name: str) -> RevisedSynset | None:
        if name not in self.by_name and name in self._lexicon.written:
            synset = self.by_name[name] = RevisedSynset(name, name, self._lexicon.letter(name))
            for text in self._lexicon.written[name]:
                self._admit(synset, RevisedMember(text, text, is_new=False, credit=Credit()))
        return self.by_name.get(name)

    def fresh_id(self, letter: str, content: object) -> str:
        """Made from the content, so that it is the same in every export."""
        while (
            name := synset_id(NEW_SYNSET, letter, content, self._new_ids)
        ) in self._lexicon.written:
            self._new_ids[name] = None
        return name

    def open(self, name: str, letter: str, credit: Credit) -> RevisedSynset:
        self.by_name[name] = RevisedSynset(name, name, letter, credit)
        return self.by_name[name]

    def open_linked(self, ili: str, letter: str, credit: Credit) -> RevisedSynset:
        """It is exported under Princeton's id, by which OMW's format links it."""
        princetons = self._lexicon.ili_map.synset_by_ili.get(ili)
        synset = self.open(ili, princetons[-1] if princetons else letter, credit)
        if princetons and princetons not in self._lexicon.written:
            synset.id = princetons
        else:
            synset.id = self.fresh_id(synset.letter, ili)
        return synset

    def close(self, synset: RevisedSynset) -> None:
        del self.by_name[synset.name]
        for key in synset.keys:
            self._by_key[key].remove(synset)

    def key(self, text: str, letter: str) -> str:
        return self._lexicon.spellings.key(text, letter.upper())

    def having(self, key: str, letter: str) -> list[RevisedSynset]:
        """Every synset of that part of speech that has the word now."""
        for name in self._lexicon.synsets_with(key, letter):
            self.get(name)
        synsets = self._by_key.get(key, [])
        return [synset for synset in synsets if letter == "u" or synset.letter in (letter, "u")]

    def add(self, synset: RevisedSynset, text: str, credit: Credit) -> None:
        self.added_keys.add(self.key(text, synset.letter))
        self._admit(synset, RevisedMember(text, text, is_new=True, credit=credit))

    def _admit(self, synset: RevisedSynset, member: RevisedMember) -> None:
        """`skupljati/skupiti` is two words, which are dropped and corrected one by one."""
        kept = []
        parts = member.original.split("/")
        for part in parts if all(parts) else [member.original]:
            edited, editor = self._edited(synset, part)
            if editor and not member.is_new:
                member.credit = editor
            key = self.key(edited, synset.letter)
            is_changed = member.is_new or edited != part
            if not edited or (is_changed and self._repeats(synset, edited, member)):
                continue
            kept.append(edited)
            if key not in synset.keys:
                synset.keys.add(key)
                self._by_key[key].append(synset)
        member.text = "/".join(kept)
        synset.members.append(member)

    def _repeats(self, synset: RevisedSynset, text: str, member: RevisedMember) -> bool:
        if member.is_new:
            return self.key(text, synset.letter) in synset.keys
        return text in synset.texts or text in self._lexicon.written[synset.name]

    def _edited(self, synset: RevisedSynset, text: str) -> tuple[str, Credit | None]:
        """The word as decisions leave it, empty if it is dropped, and who decided so."""
        lemma, editor = lemma_in(text), None
        subjects = [
            Subject(Verdict.spell, synset.name, lemma),
            Subject(Verdict.spell, "", lemma, synset.letter.upper()),
            Subject(Verdict.spell, "", lemma),
        ]
        spellings = [text]
        if correction := next(filter(None, map(self._corrections.get, subjects)), None):
            spellings.append(correction.decision.becomes)
            editor = Credit(correction.decision.by)
        for spelling in spellings:
            if drop := self._drops.get(membership(self.key(spelling, synset.letter), synset.name)):
                return "", Credit(drop.decision.by)
        return spellings[-1], editor


def membership(key: str, synset: str) -> Items:
    """The claim that the word belongs in the synset."""
    return frozenset({Item(key, MEMBER), Item(synset, SYNSET)})
