"""Every reading of a form, from a table of hrLex that has one lemma for each form and no tags.

The table gives `kuće` to the verb `kućiti`. The noun is found through the other forms that it
would have, such as `kućama`, and its tags come from the ending.
"""

import gzip
import json
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import spacy_lookups_data

from dmhr.annotate.lemmas.grammar import Analysis, analyses, irregular, uninflected
from dmhr.annotate.lemmas.kinds import kinds_of

_PLAIN_TAGS = {"Nm": "Ncm", "Nn": "Ncn", "Na": "Ncf", "Ni": "Ncf", "A": "Ag", "V": "Vm", "R": "Rgp"}
# Spellings from before 1900, and their present ones.
_RESPELLINGS = (("ie", "ije"), ("ie", "je"), ("dj", "đ"), ("gj", "đ"))


class Reading(NamedTuple):
    lemma: str
    tag: str  # as much of a MULTEXT-East tag as is known
    rare: bool = False

    @property
    def word(self) -> tuple[str, str]:
        """A participle counts as its verb."""
        return self.lemma.lower(), "V" if self.tag.startswith(("Ap", "Rr")) else self.tag[0]


class Lexicon:
    def __init__(self, table: dict[str, str]) -> None:
        self.table = table
        self._forms: dict[str, list[str]] = defaultdict(list)
        for form, lemma in table.items():
            self._forms[lemma].append(form)
        self.kinds = cache(self._kinds)

    @classmethod
    def load(cls) -> "Lexicon":
        packed = files(spacy_lookups_data) / "data" / "hr_lemma_lookup.json.gz"
        return cls(json.loads(gzip.decompress(packed.read_bytes())))

    def _kinds(self, lemma: str) -> set[str]:
        if lemma not in self._forms:
            return set()
        if lemma.endswith("an") and self.table.get(f"{lemma}ima") == f"{lemma}in":
            return set()  # the plural's stem of a noun such as `građanin`
        kinds = kinds_of(lemma, [form for form in self._forms[lemma] if form != lemma])
        # Pronouns and ordinals inflect like adjectives, and small words look like bare nouns.
        if listed := uninflected().get(lemma):
            inflects = len(self._forms[lemma]) > 2 and not any(tag[0] in "PM" for tag in listed)
            return kinds if inflects else set()
        return kinds

    def readings(self, form: str) -> list[Reading]:
        """Of a form in lower case, in a fixed order."""
        found = self._readings(form)
        for old, new in _RESPELLINGS:
            if old in form and form not in self.table:
                found |= self._readings(form.replace(old, new))
        return sorted(found)

    def _readings(self, form: str) -> set[Reading]:
        found = {reading for cut in analyses(form) for reading in self._through_others(form, cut)}
        for lemma in {form, self.table.get(form, form)}:
            # The first of two genders wins, so their order must not vary from run to run.
            for kind in sorted(self.kinds(lemma), key=[*_PLAIN_TAGS].index):
                tag = _PLAIN_TAGS[kind]
                if not any(r.lemma == lemma and r.tag[0] == tag[0] and not r.rare for r in found):
                    found.add(Reading(lemma, tag))
            found |= {Reading(lemma, tag) for tag in closed_tags(lemma, form)}
        if form in irregular():
            found.add(Reading(*irregular()[form]))
        return found

    def _through_others(self, form: str, cut: Analysis) -> Iterator[Reading]:
        paradigm, stem, ending, tags = cut
        table = self.table
        lemmas = [table[other] for end in paradigm.finders if (other := stem + end) in table]
        for lemma in set(lemmas):
            kinds = self.kinds(lemma)
            fits = lemma.startswith(stem) and lemma[len(stem) :] in paradigm.lemma_endings
            if paradigm.kind == "A" and "V" in kinds and stem.endswith(("n", "t")):
                # A passive participle, which may also be an adjective in its own right.
                tag = tags[0].lstrip("?")
                yield from (Reading(lemma, f"Ap{tag[2:]}"), Reading(stem, tag))
            elif paradigm.kind not in kinds or not (fits or lemmas.count(lemma) >= paradigm.needed):
                continue
            elif ending or paradigm.kind == "V" or lemma == form or table.get(form) == lemma:
                for tag in tags:
                    yield Reading(lemma, tag.lstrip("?"), tag[0] == "?" or form not in table)
                if paradigm.kind == "A" and form.endswith(("o", "će", "ki")) and len(ending) == 1:
                    yield Reading(form, "Rgp")


def closed_tags(lemma: str, form: str) -> list[str]:
    """The tags under which the form may belong to a listed lemma."""
    tags = uninflected().get(lemma, [])
    return [t for t in tags if form == lemma or t[0] in "PMV" or (t[0], form) == ("S", f"{lemma}a")]
