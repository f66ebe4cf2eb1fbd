"""A small dictionary and corpus to decide about, without a run."""

import resource
from contextlib import contextmanager

from toys import vocabulary_of

from dmhr.dictionary.model import Entry
from dmhr.thesaurus.decisions.decision import Decision, Verdict
from dmhr.thesaurus.decisions.ledger import Ledger
from dmhr.thesaurus.decisions.meaning import Meanings
from dmhr.thesaurus.lexicon import KnownSynsets
from dmhr.thesaurus.revised.dictionary import RevisedDictionary

HOUSE = "00000001-n"
ENTRIES = [Entry(HOUSE, "lemma", "kuća"), Entry(HOUSE, "lemma", "dom")]
VOCABULARY = vocabulary_of({"kuća_N": 9, "dom_N": 5, "val_N": 3, "brz_A": 3})


class Desk:
    """One person's view of some tables. Words are typed as one string, with spaces between."""

    def __init__(self, *tables, entries=ENTRIES, by="ana"):
        self.by = by
        self.lexicon = KnownSynsets(entries, VOCABULARY)
        self.ledger = Ledger(tables, Meanings(self.lexicon.spellings, lambda: self.lexicon))

    def decide(self, verdict, words, synset="", becomes=""):
        draft = Decision("", Verdict(verdict), tuple(words.split()), synset, becomes=becomes)
        self.ledger.decide(draft, self.by)

    def accept(self, words, synset=""):
        self.decide("accept", words, synset)

    def reject(self, words, synset=""):
        self.decide("reject", words, synset)

    def undo(self, which="", count=1):
        return self.ledger.undo(which.split(), count, self.by)

    def states(self):
        outcomes = self.ledger.standing().outcomes
        return sorted(f"{outcome.decision.verdict} {outcome.state}" for outcome in outcomes)

    def exported(self):
        return RevisedDictionary(self.lexicon, self.ledger.standing()).revision()

    def added(self):
        """Each synset whose members the export changes or makes, as in `n: talas val`."""
        revision, members = self.exported(), {}
        for change in revision.corrections + revision.members:
            members[change.synset] = list(self.lexicon.written.get(change.synset, []))
        for correction in revision.corrections:
            members[correction.synset].remove(correction.written)
            members[correction.synset] += correction.corrected.split()
        for member in revision.members:
            members[member.synset].append(member.text)
        return sorted(f"{synset[-1]}: {' '.join(sorted(members[synset]))}" for synset in members)


@contextmanager
def disk_full_after(size):
    """The system refuses to let any file grow past this many bytes."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
