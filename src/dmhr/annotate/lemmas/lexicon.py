"""Every reading of a form, from a table of hrLex that has one lemma for each form and no tags.

The table gives `kuće` to the verb `kućiti`. The noun is found through the other forms that it
would have, such as `kućama`, and its tags come from the ending.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, cached_property, lru_cache, reduce
from itertools import pairwise
from operator import or_
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dmhr.annotate.lemmas.grammar import (
    INFINITIVE_ENDINGS,
    PARTICIPLE_TAGS,
    RARE_MARK,
    Analysis,
    Paradigm,
    analyses,
    irregular,
    misspelt,
    uninflected,
)
from dmhr.annotate.lemmas.hrlex import read_hrlex
from dmhr.annotate.lemmas.kinds import kinds_of
from dmhr.core.arrays import offsets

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
_RECENT_STEMS = 2000  # forms come in alphabetical order, so those of one stem come close together
_BEGINNING = 4  # letters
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


class _Probed(NamedTuple):
    """A lemma that a stem leads to in one paradigm."""

    lemma: str
    is_participle: bool  # the paradigm is an adjective's, and the lemma a verb


class Lexicon:
    def __init__(self, entries: pa.Table) -> None:
        """`entries` have a `form` and a `lemma`."""
        coded = entries["lemma"].combine_chunks().dictionary_encode()
        lemmas, numbers = coded.dictionary.to_numpy(False), coded.indices.to_numpy()
        forms = entries["form"].to_numpy()
        # Each form's one lemma.
        self.table: dict[str, str] = dict(
            zip(forms.tolist(), lemmas[numbers].tolist(), strict=True)
        )
        grouped = forms[np.argsort(numbers, kind="stable")].tolist()
        spans = pairwise(offsets(np.bincount(numbers)).tolist())
        self._forms_of: dict[str, list[str]] = {
            lemma: grouped[start:end] for lemma, (start, end) in zip(lemmas, spans, strict=True)
        }
        self._kinds_of_listed = cache(self._kinds)
        self._lemmas_of_stem = lru_cache(_RECENT_STEMS)(self._probed)

    @classmethod
    def load(cls, only: pc.Expression | None = None) -> "Lexicon":
        """`only` chooses entries by their `form` and `lemma`. A few load much faster than all."""
        entries = _mended(read_hrlex())
        return cls(entries if only is None else entries.filter(only))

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
            if lemmas := self._lemmas_of_stem(analysis.paradigm, analysis.stem):
                readings.update(self._readings_by_ending(form, analysis, lemmas))
            if analysis.paradigm.kind == "A":
                readings.update(_pronoun_readings(analysis.stem))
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

    @cached_property
    def _tables_by_beginning(self) -> dict[str, dict[str, str]]:
        """These fit the processor's cache, where a search of the whole table waits for memory."""
        tables: dict[str, dict[str, str]] = defaultdict(dict)
        for form, lemma in self.table.items():
            tables[form[:_BEGINNING]][form] = lemma
        return tables

    def _probed(self, paradigm: Paradigm, stem: str) -> list[_Probed]:
        """Try the stem with its paradigm's other endings, and see what lemmas the table gives."""
        table = self.table
        if len(stem) >= _BEGINNING:
            table = self._tables_by_beginning.get(stem[:_BEGINNING], {})
        probed_lemmas = [
            table[probe] for ending in paradigm.probe_endings if (probe := stem + ending) in table
        ]
        regular_lemmas = [stem + ending for ending in paradigm.lemma_endings]
        found = []
        # All the probes may lead to other words: those of `prosjek` lead to `prosjeka`.
        for lemma in {*probed_lemmas, *filter(self._forms_of.__contains__, regular_lemmas)}:
            kinds = self.kinds(lemma)
            # A name may hide the common noun that is spelt like it: `Gora` has `gorama`.
            is_regular = lemma.lower() in regular_lemmas
            is_sure = is_regular or probed_lemmas.count(lemma) >= paradigm.probes_needed
            if paradigm.kind == "A" and "V" in kinds and stem.endswith(("n", "t")):
                found.append(_Probed(lemma, is_participle=True))
            elif paradigm.kind in kinds and is_sure:
                found.append(_Probed(lemma, is_participle=False))
        return found

    def _readings_by_ending(
        self, form: str, analysis: Analysis, lemmas: list[_Probed]
    ) -> Iterator[Reading]:
        paradigm, stem, ending, tags = analysis
        is_unlisted = form not in self.table
        for lemma, is_participle in lemmas:
            if is_participle:  # which may also be an adjective in its own right
                yield Reading(lemma, f"Ap{analysis.likeliest_tag[2:]}")
                yield Reading(stem, analysis.likeliest_tag)
                continue

            # The bare stem of a noun or an adjective need not be a word: `ps` of `psa`.
            is_bare_stem = not ending and paradigm.kind != "V"
            if is_bare_stem and lemma not in (form, self.table.get(form)):
                continue

            for tag in tags:
                rare = is_unlisted or tag.startswith(RARE_MARK)
                yield Reading(lemma, tag.lstrip(RARE_MARK), rare)
            if paradigm.kind == "A" and len(ending) == 1 and form.endswith(("o", "će", "ki")):
                yield Reading(form, "Rgp")  # the adjective's adverb: `brzo`, `hrvatski`

    def kinds(self, lemma: str) -> set[str]:
        """The kinds of paradigm that the lemma has; none if the table lacks it."""
        # Every form of the corpus is asked about, so only the table's own are remembered.
        return self._kinds_of_listed(lemma) if lemma in self._forms_of else set()

    def _kinds(self, lemma: str) -> set[str]:
        if len(lemma) == 1:  # the table declines letters too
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


def _mended(entries: pa.Table) -> pa.Table:
    """With its misspelt lemmas put right, and without its garbled verbs."""
    forms, coded = entries["form"], entries["lemma"].combine_chunks().dictionary_encode()
    lemmas = [misspelt().get(lemma, lemma) for lemma in coded.dictionary.to_pylist()]
    mended = pa.table({"form": forms, "lemma": pa.array(lemmas).take(coded.indices)})

    # An infinitive that is not among the forms is garbled, as `zakti` is for `zaklati`. So is one
    # that is only a form of an earlier such verb.
    infinitives = mended.filter(ends_with("form", INFINITIVE_ENDINGS)).to_pydict()
    lemma_of = dict(zip(infinitives["form"], infinitives["lemma"], strict=True))
    garbled = set()
    for verb in dict.fromkeys(lemmas):
        is_verb = verb.endswith(INFINITIVE_ENDINGS) and verb.islower()
        if is_verb and (verb not in lemma_of or lemma_of[verb] in garbled):
            garbled.add(verb)
    is_sound = np.array([lemma not in garbled for lemma in lemmas])
    return mended.filter(is_sound[coded.indices.to_numpy()])


def ends_with(column: str, endings: Iterable[str]) -> pc.Expression:
    return reduce(or_, (pc.ends_with(pc.field(column), ending) for ending in endings))


def _has_usual_reading(readings: set[Reading], lemma: str, pos: str) -> bool:
    return any(
        reading.lemma == lemma and reading.tag[0] == pos and not reading.rare
        for reading in readings
    )


def _pronoun_readings(stem: str) -> Iterator[Reading]:
    """Most pronouns decline as adjectives do. The table gives `takovu` to a place, `Takovo`."""
    if len(stem) >= _SHORTEST_PRONOUN_STEM:
        for lemma in (stem, f"{stem}i"):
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
