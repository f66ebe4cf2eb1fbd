"""Every reading of a form, from a table of hrLex that has one lemma for each form and no tags.

The table gives `kuće` to the verb `kućiti`. The noun is found through the other forms that it
would have, such as `kućama`, and its tags come from the ending.
"""

import gzip
import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import spacy_lookups_data

from dmhr.annotate.lemmas.grammar import (
    INFINITIVE_ENDINGS,
    PARTICIPLE_TAGS,
    RARE_MARK,
    Analysis,
    analyses,
    irregular,
    misspelt,
    uninflected,
)
from dmhr.annotate.lemmas.kinds import kinds_of

LemmaAndPos = tuple[str, str]

# What a kind of paradigm says of the tag, when no ending says more.
_TAG_OF_KIND = {
    "Nm": "Ncm",
    "Nn": "Ncn",
    "Na": "Ncf",
    "Ni": "Ncf",
    "A": "Ag",
    "V": "Vm",
    "R": "Rgp",
}
_SHORTEST_PRONOUN_STEM = 4  # shorter ones, such as `sav`, change their stems
_KIND_ORDER = list(_TAG_OF_KIND)
# Spellings from before 1900 or from speech (`rek'o`), and the standard ones.
_RESPELLINGS = (("ie", "ije"), ("ie", "je"), ("dj", "đ"), ("gj", "đ"), ("'o", "ao"))
_WITHOUT_ACCENTS = str.maketrans("âêîôûàèìòùáéíóú", "aeiouaeiouaeiou")  # `sâm`, `kôd`


@cache
def counted_pos(tag: str) -> str:
    """The part of speech of a tag's word: a participle counts as its verb."""
    return "V" if tag.startswith(PARTICIPLE_TAGS) else tag[0]


class Reading(NamedTuple):
    lemma: str
    tag: str  # as much of a MULTEXT-East tag as is known
    rare: bool = False  # the ending is rare or old, or the table lacks the form
    doubtful: bool = False  # only the annotator's tag speaks for it, against the lexicon

    @property
    def word(self) -> LemmaAndPos:
        return self.lemma.lower(), counted_pos(self.tag)


class Lexicon:
    def __init__(self, table: dict[str, str]) -> None:
        self.table = table  # each form's one lemma
        self._forms_of: dict[str, list[str]] = defaultdict(list)
        for form, lemma in table.items():
            self._forms_of[lemma].append(form)
        self._mend_misspelt_lemmas()
        self.kinds = cache(self._kinds)

    @classmethod
    def load(cls) -> "Lexicon":
        packed = files(spacy_lookups_data) / "data" / "hr_lemma_lookup.json.gz"
        return cls(json.loads(gzip.decompress(packed.read_bytes())))

    def _mend_misspelt_lemmas(self) -> None:
        for wrong, right in misspelt().items():
            for form in self._forms_of.pop(wrong, []):
                self.table[form] = right
                self._forms_of[right].append(form)
        # An infinitive that is not among the forms is garbled, as `zakti` is for `zaklati`.
        verbs = [lemma for lemma in self._forms_of if lemma.endswith(INFINITIVE_ENDINGS)]
        for verb in verbs:
            if verb.islower() and verb not in self.table:
                for form in self._forms_of.pop(verb):
                    del self.table[form]

    def lemmas(self) -> Iterable[str]:
        return self._forms_of.keys()

    def forms_of(self, lemma: str) -> list[str]:
        return self._forms_of.get(lemma, [])

    def readings(self, form: str) -> list[Reading]:
        """The sorted readings of a form in lower case, those of an old spelling included."""
        # The table has some forms with their accents, as lemmas of their own.
        unaccented = form.translate(_WITHOUT_ACCENTS)
        if unaccented in self.table and form not in irregular():
            form = unaccented
        readings = self._readings_as_spelt(form)
        if form not in self.table:
            for old, present in _RESPELLINGS:
                if old in form:
                    readings |= self._readings_as_spelt(form.replace(old, present))
        return sorted(readings)

    def _readings_as_spelt(self, form: str) -> set[Reading]:
        readings: set[Reading] = set()
        for analysis in analyses(form):
            readings.update(self._readings_by_ending(form, analysis))
            readings.update(_pronoun_readings(analysis))
        # The form may itself be a lemma, and the table's lemma counts even if no ending fits.
        for lemma in {form, self.table.get(form, form)}:
            # The first of two genders wins, so their order must not vary from run to run.
            for kind in sorted(self.kinds(lemma), key=_KIND_ORDER.index):
                tag = _TAG_OF_KIND[kind]
                if not _has_usual_reading(readings, lemma, pos=tag[0]):
                    readings.add(Reading(lemma, tag))
            readings.update(closed_class_readings(lemma, form))
        if form in irregular():
            lemma, tag = irregular()[form]
            readings.add(Reading(lemma, tag))
        return readings

    def _readings_by_ending(self, form: str, analysis: Analysis) -> Iterator[Reading]:
        """Try the stem with its paradigm's other endings, and see what lemmas the table gives."""
        paradigm, stem, ending, tags = analysis
        probes = [stem + probe_ending for probe_ending in paradigm.probe_endings]
        probed_lemmas = [self.table[probe] for probe in probes if probe in self.table]
        regular_lemmas = [stem + lemma_ending for lemma_ending in paradigm.lemma_endings]
        # All the probes may lead to other words: those of `prosjek` lead to `prosjeka`.
        for lemma in set(probed_lemmas) | (self._forms_of.keys() & regular_lemmas):
            kinds = self.kinds(lemma)
            if paradigm.kind == "A" and "V" in kinds and stem.endswith(("n", "t")):
                # A passive participle, which may also be an adjective in its own right.
                yield Reading(lemma, f"Ap{analysis.likeliest_tag[2:]}")
                yield Reading(stem, analysis.likeliest_tag)
                continue

            if paradigm.kind not in kinds:
                continue
            # A name may hide the common noun that is spelt like it: `Gora` has `gorama`.
            is_regular = lemma.lower() in regular_lemmas
            if not is_regular and probed_lemmas.count(lemma) < paradigm.probes_needed:
                continue
            # The bare stem of a noun or an adjective need not be a word: `ps` of `psa`.
            is_bare_stem = not ending and paradigm.kind != "V"
            if is_bare_stem and lemma not in (form, self.table.get(form)):
                continue

            for tag in tags:
                rare = tag.startswith(RARE_MARK) or form not in self.table
                yield Reading(lemma, tag.lstrip(RARE_MARK), rare)
            if paradigm.kind == "A" and len(ending) == 1 and form.endswith(("o", "će", "ki")):
                yield Reading(form, "Rgp")  # the adjective's adverb: `brzo`, `hrvatski`

    def _kinds(self, lemma: str) -> set[str]:
        """The kinds of paradigm that the lemma has; none if the table lacks it."""
        if lemma not in self._forms_of or len(lemma) == 1:  # the table declines letters too
            return set()
        if lemma.endswith("an") and self.table.get(f"{lemma}ima") == f"{lemma}in":
            return set()  # the plural's stem of a noun such as `građanin`
        forms = self._forms_of[lemma]
        if closed_class_tags := uninflected().get(lemma):
            # Pronouns and ordinals inflect like adjectives, and small words look like bare nouns.
            is_pronoun_or_numeral = any(tag[0] in "PM" for tag in closed_class_tags)
            has_a_paradigm = len(forms) > 2
            if is_pronoun_or_numeral or not has_a_paradigm:
                return set()
        return kinds_of(lemma, [form for form in forms if form != lemma])


def _has_usual_reading(readings: set[Reading], lemma: str, pos: str) -> bool:
    return any(
        reading.lemma == lemma and reading.tag[0] == pos and not reading.rare
        for reading in readings
    )


def _pronoun_readings(analysis: Analysis) -> Iterator[Reading]:
    """Most pronouns decline as adjectives do. The table gives `takovu` to a place, `Takovo`."""
    if analysis.paradigm.kind == "A" and len(analysis.stem) >= _SHORTEST_PRONOUN_STEM:
        for lemma in (analysis.stem, f"{analysis.stem}i"):
            for tag in uninflected().get(lemma, ()):
                if tag[0] == "P":
                    yield Reading(lemma, tag)


def closed_class_readings(lemma: str, form: str) -> list[Reading]:
    """How the form may belong to a lemma in the lists of pronouns, prepositions and the like."""
    readings = []
    for tag in uninflected().get(lemma, ()):
        inflects = tag[0] in "PMV"
        is_long_preposition = tag[0] == "S" and form == f"{lemma}a"  # `sa`, `kroza`
        if form == lemma or inflects or is_long_preposition:
            readings.append(Reading(lemma, tag))
    return readings
