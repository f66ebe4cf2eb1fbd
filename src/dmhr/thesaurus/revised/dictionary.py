"""Applying the decisions that stand to the dictionary, and saying what that changes."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from dmhr.core.text import lemma_of, pos_of
from dmhr.dictionary.entries import ILI_ID, NEW_SYNSET, is_made_by_reviewers, synset_id
from dmhr.dictionary.revision import AddedText, Correction, Credit, Hypernym, NewSynset, Revision
from dmhr.thesaurus.decisions.additions import Addition
from dmhr.thesaurus.decisions.decision import NEW, Verdict
from dmhr.thesaurus.decisions.outcome import Outcome, State
from dmhr.thesaurus.decisions.standing import Standing
from dmhr.thesaurus.lexicon import KnownSynsets
from dmhr.thesaurus.revised.placing import Group
from dmhr.thesaurus.revised.synsets import RevisedSynset, RevisedSynsets, letter_of

_WITHOUT_EFFECT = (Verdict.reject, Verdict.skip)


class AutomaticSense(NamedTuple):
    """A proposal that nobody has reviewed."""

    word: str  # a headword, with its tag
    synset: str  # one of the dictionary's, or an ILI
    confidence: float  # from 0 to 1


class RevisedDictionary:
    """Its cost grows with the decisions, and not with the dictionary."""

    def __init__(
        self, lexicon: KnownSynsets, standing: Standing, automatic: Iterable[AutomaticSense] = ()
    ) -> None:
        self._lexicon, self._standing = lexicon, standing
        self._in_force = [outcome for outcome in standing.outcomes if not outcome.undone]
        self.synsets = RevisedSynsets(lexicon, standing)
        # The synsets that accepted synonyms opened, each with those words.
        self.groups: dict[RevisedSynset, tuple[str, ...]] = {}
        self._other_names: dict[str, str] = {}  # colleagues may know one group by different ids
        self.glosses: dict[RevisedSynset, Outcome] = {}
        self.hypernyms: dict[RevisedSynset, tuple[RevisedSynset, Outcome]] = {}

        additions = standing.additions()
        self._open_named_synsets()
        waiting = [each for each in additions if each.synset and not self._add_member(each)]
        self._place_groups([addition for addition in additions if not addition.synset])
        for addition in waiting:  # these join the synsets that groups have just opened
            self._add_member(addition)
        self._apply_edits()
        for sense in automatic:
            self._add_automatic(sense)

    def get(self, name: str) -> RevisedSynset | None:
        return self.synsets.get(self._other_names.get(name, name))

    def _get_or_link(self, name: str, pos: str, credit: Credit) -> RevisedSynset | None:
        """An ILI that the dictionary lacks opens a synset for its concept."""
        synset = self.get(name)
        if synset is None and ILI_ID.fullmatch(name):
            return self.synsets.open_linked(name, letter_of(pos), credit)
        return synset

    def _open_named_synsets(self) -> None:
        for outcome in sorted(self._in_force, key=lambda each: each.decision.id):
            opens = outcome.decision.verdict is Verdict.accept and outcome.decision.becomes == NEW
            if opens and outcome.synset and not self.get(outcome.synset):
                self.synsets.open(outcome.synset, outcome.synset[-1], Credit(outcome.decision.by))

    def _add_member(self, addition: Addition) -> bool:
        """False if there is no such synset."""
        synset = self._get_or_link(addition.synset, addition.pos, _credit(addition))
        if synset:
            self._add(synset, addition)
        return synset is not None

    def _add(self, synset: RevisedSynset, addition: Addition) -> None:
        for text in addition.texts:
            self.synsets.add(synset, text, _credit(addition))

    def group_of(self, texts: Iterable[str], pos: str) -> Group:
        keys = {self.synsets.key(text, pos) for text in texts}
        return Group(keys, pos, self.synsets, self._standing)

    def having(self, text: str, pos: str) -> list[RevisedSynset]:
        """The synsets that have the word. With `U` for its part of speech, those of any."""
        keys = {self.synsets.key(text, tag) for tag in ("NAVRU" if pos == "U" else pos)}
        synsets = [
            each for key in sorted(keys) for each in self.synsets.having(key, letter_of(pos))
        ]
        return list(dict.fromkeys(synsets))

    def has_gathered(self, texts: Iterable[str], pos: str) -> bool:
        """Decisions have brought these words into one synset."""
        keys = {self.synsets.key(text, pos) for text in texts}
        if not any(key in self.synsets.added_keys for key in keys):
            return False
        return self.group_of(keys, pos).is_in_one_synset()

    def words_of_group(self, name: str) -> tuple[str, ...]:
        """Those that opened the synset, by which it is known again. Empty for any other synset."""
        synset = self.get(name)
        return self.groups.get(synset, ()) if synset else ()

    def id_for_new_synset(self, words: list[str], letter: str) -> str:
        """The same words give the same id, so that a key pressed twice opens one synset."""
        return synset_id(NEW_SYNSET, letter, [NEW, *sorted(words)], taken={})

    def _place_groups(self, additions: list[Addition]) -> None:
        """A group opens a synset only once all that join one have done so."""
        unplaced = [addition for addition in additions if not self._join(addition)]
        unplaced = [
            addition
            for addition in unplaced
            if not self.group_of(addition.texts, addition.pos).is_in_one_synset()
        ]
        names, unnamed = self._names_in_use(unplaced), []
        for place, addition in enumerate(unplaced):
            letter = letter_of(addition.pos)
            name, *others = names.get(place) or [self.synsets.fresh_id(letter, addition.texts)]
            self._other_names |= dict.fromkeys(others, name)
            synset = self.synsets.open(name, letter, _credit(addition))
            self.groups[synset] = tuple(addition.texts)
            self._add(synset, addition)
            if place not in names:
                unnamed.append(synset)
        for synset in unnamed:  # a corrected spelling may have made one the twin of another
            if len(self.group_of(synset.texts, synset.letter.upper()).common_synsets()) > 1:
                self.synsets.close(synset)

    def _join(self, addition: Addition) -> bool:
        """False if the group has no synset to join."""
        group = self.group_of(addition.texts, addition.pos)
        if group.is_in_one_synset():
            return True
        synset = self._get_or_link(addition.joins, addition.pos, _credit(addition))
        if synset is None or not group.may_join(synset):
            synset = group.confirmed_synset()
        if synset:
            self._add(synset, addition)
        return synset is not None

    def _names_in_use(self, groups: list[Addition]) -> dict[int, list[str]]:
        """The ids by which decisions know these groups, by the group's place in the list.

        A group's id comes from its words. Once a decision names it, the id stays with the group
        that has most of those words.
        """
        places_with = defaultdict(set)
        for place, group in enumerate(groups):
            for item in group.spellings:
                places_with[item.name, letter_of(group.pos)].add(place)
        names = defaultdict(list)
        for name, members in sorted(self._named_groups().items()):
            keys = {self.synsets.key(member, name[-1]) for member in members}
            shared = Counter(place for key in keys for place in places_with[key, name[-1]])
            best = [place for place in shared if shared[place] == max(shared.values())]
            if len(best) == 1 and 2 * shared[best[0]] > len(keys):
                names[best[0]].append(name)
        return names

    def _named_groups(self) -> dict[str, Sequence[str]]:
        """Each group that a decision names, with its words when it was last named."""
        members: dict[str, Sequence[str]] = {}
        decisions = [outcome.decision for outcome in self._in_force]
        for decision in sorted(decisions, key=lambda each: (each.serial, each.id)):
            members[decision.synset] = decision.members
            if decision.verdict is Verdict.hypernym:
                members[decision.becomes] = decision.words
        return {
            name: words
            for name, words in members.items()
            if is_made_by_reviewers(name) and not self.get(name)
        }

    def _apply_edits(self) -> None:
        edits = self._standing.edits
        for subject, outcome in edits.holding(Verdict.gloss).items():
            if synset := self.get(subject.synset):
                self.glosses[synset] = outcome
        for subject, outcome in edits.holding(Verdict.hypernym).items():
            synset = self.get(subject.synset)
            target = self._standing.meanings.target_today(outcome.decision)
            if synset and target:
                broader = self._get_or_link(target, synset.letter, Credit(outcome.decision.by))
                if broader and not self.is_above(synset, broader):
                    self.hypernyms[synset] = broader, outcome

    def is_above(self, synset: RevisedSynset, other: RevisedSynset) -> bool:
        """The reviewers' hypernyms lead from the other synset to this one, or they are the same."""
        while other is not synset and other in self.hypernyms:
            other, _outcome = self.hypernyms[other]
        return other is synset

    def _add_automatic(self, sense: AutomaticSense) -> None:
        """Never against a reviewer's word."""
        name, text = self._lexicon.find(sense.synset) or sense.synset, lemma_of(sense.word)
        if name in self._standing.synsets_of(sense.word) or self._standing.is_skipped(sense.word):
            return
        credit = Credit(confidence=sense.confidence)
        synset = self._get_or_link(name, pos_of(sense.word), credit)
        if synset and self.group_of([text], pos_of(sense.word)).may_join(synset):
            self.synsets.add(synset, text, credit)

    def orphans(self) -> list[Outcome]:
        """The decisions that hold, but whose synset no decision opens any more."""
        applied = {outcome.decision.becomes for _broader, outcome in self.hypernyms.values()}
        orphans = []
        for outcome in self._in_force:
            decision = outcome.decision
            if outcome.state is not State.holds or decision.verdict in _WITHOUT_EFFECT:
                continue
            lacks_hypernym = (
                decision.verdict is Verdict.hypernym and decision.becomes not in applied
            )
            if lacks_hypernym or (outcome.synset and not self.get(outcome.synset)):
                orphans.append(outcome)
        return orphans

    def revision(self, exported_id: Callable[[str], str] = str) -> Revision:
        """`exported_id` may rename the dictionary's synsets."""

        def id_of(synset: RevisedSynset) -> str:
            return synset.id if synset.opened_by else exported_id(synset.id)

        revision = Revision()
        related = {*self.hypernyms, *(broader for broader, _outcome in self.hypernyms.values())}
        for synset in sorted(self.synsets.by_name.values(), key=id_of):
            if synset.opened_by:
                if not synset.texts and synset not in related:
                    continue
                ili = synset.name if ILI_ID.fullmatch(synset.name) else ""
                revision.synsets.append(NewSynset(synset.id, ili, synset.opened_by))
            _record_members(id_of(synset), synset, revision)
            if synset in self.glosses:
                gloss = self.glosses[synset].decision
                revision.glosses.append(AddedText(id_of(synset), gloss.becomes, Credit(gloss.by)))
            if synset in self.hypernyms:
                broader, outcome = self.hypernyms[synset]
                credit = Credit(outcome.decision.by)
                revision.hypernyms.append(Hypernym(id_of(synset), id_of(broader), credit))
        return revision


def _record_members(exported_id: str, synset: RevisedSynset, revision: Revision) -> None:
    for member in synset.members:
        if member.is_new and member.text:
            revision.members.append(AddedText(exported_id, member.text, member.credit))
        elif not member.is_new and member.text != member.original:
            correction = Correction(exported_id, member.original, member.text, member.credit)
            revision.corrections.append(correction)


def _credit(addition: Addition) -> Credit:
    return Credit(", ".join(sorted(addition.authors - {""})))
