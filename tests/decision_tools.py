"""A small dictionary and corpus to decide about, without a run."""

import resource
from collections import defaultdict
from contextlib import contextmanager

from toys import vocabulary_of

from dmhr.dictionary.model import Entry
from dmhr.thesaurus.decisions.decision import Verdict
from dmhr.thesaurus.decisions.ledger import Ledger
from dmhr.thesaurus.decisions.meaning import Meanings
from dmhr.thesaurus.lexicon import KnownSynsets
from dmhr.thesaurus.wordnet import with_additions

HOUSE = "00000001-n"
ENTRIES = [Entry(HOUSE, "lemma", "kuća"), Entry(HOUSE, "lemma", "dom")]
VOCABULARY = vocabulary_of({"kuća_N": 9, "dom_N": 5, "val_N": 3, "brz_A": 3})


class Desk:
    """One person's view of some tables. Words are typed as one string, with spaces between."""

    def __init__(self, *tables, entries=ENTRIES, by="ana"):
        self.by = by
        self.lexicon = KnownSynsets(entries, VOCABULARY)
        self.ledger = Ledger(tables, Meanings(VOCABULARY, lambda: self.lexicon))

    def accept(self, words, synset=""):
        self.ledger.decide(Verdict.accept, words.split(), synset, self.by)

    def reject(self, words, synset=""):
        self.ledger.decide(Verdict.reject, words.split(), synset, self.by)

    def undo(self, which="", count=1):
        return self.ledger.undo(which.split(), count, self.by)

    def states(self):
        outcomes = self.ledger.standing().outcomes
        return sorted(f"{outcome.decision.verdict} {outcome.state}" for outcome in outcomes)

    def exported(self):
        return with_additions(self.lexicon, self.ledger.standing().additions()).entries

    def added(self):
        """Each synset that the export changes or makes, as in `n: talas val`."""
        known = {(entry.synset[:-1], entry.kind, entry.text) for entry in self.lexicon.entries}
        members, changed = defaultdict(list), set()
        for synset, kind, text in self.exported():
            if kind == "lemma":
                members[synset].append(text)
            if (synset[:-1], kind, text) not in known:
                changed.add(synset)
        return sorted(f"{synset[-1]}: {' '.join(sorted(members[synset]))}" for synset in changed)


@contextmanager
def disk_full_after(size):
    """The system refuses to let any file grow past this many bytes."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
