"""Lemmas for the forms that the lexicon lacks: from LemmaGen's rules, and from the paradigms."""

import re
from functools import lru_cache

from lemmagen3 import Lemmatizer

from dmhr.annotate.lemmas.grammar import INFINITIVE_ENDINGS, RECENT_FORMS, Analysis, analyses
from dmhr.annotate.lemmas.lexicon import Reading, counted_pos

_POSSIBLE_INFINITIVE = re.compile(r"..(?:[aeiusr]ti|[aeiour]ći)$")
_INFLECTED_ACRONYM = re.compile(r"(.*[A-ZČĆĐŠŽ0-9])-(?:j?[aeiu]|j?[oe]m)")
_SUPERLATIVE_STEM = re.compile("naj.{3,}ij")
_NO_NOUNS_END = re.compile("[^aeiournl]c$|[čćšžpt]k$")
_NO_ADJECTIVES_END = re.compile("[^aeiou]n$")
_SHORTEST_LEMMA = 3
# How many of a stem's last letters its lemma may change, by a fleeting a or a changed sound.
_CHANGEABLE_IN_NOUN = 2
_CHANGEABLE_IN_ADJECTIVE = 4


class Guesser:
    def __init__(self) -> None:
        self.by_rules = Lemmatizer("hr").lemmatize

    def lemmas(self, form: str, tag: str, proposed: set[str]) -> set[str]:
        """The proposed and the regular lemmas that suit the tag; failing those, the form."""
        if counted_pos(tag) == "V":
            lemmas = _verb_lemmas(form, tag, proposed)
        elif tag.startswith("A"):
            lemmas = self._adjective_lemmas(form)
        elif tag.startswith("N"):
            lemmas = _noun_lemmas(form, tag, proposed)
        else:
            lemmas = set()
        return lemmas or {form}

    def _adjective_lemmas(self, form: str) -> set[str]:
        """The rules always see the stem with -ih, so that all forms get one spelling of it."""
        stem = _shortest_stem(form, "A")
        if stem is None:
            return set()
        if stem == form and form.endswith("an") and self.by_rules(f"{form}ih") != form:
            stem = form.removesuffix("an") + "n"  # a fleeting a: `važan`, `važnih`
        lemma = self.by_rules(f"{stem}ih")
        is_verb = lemma.endswith(INFINITIVE_ENDINGS) and lemma != f"{stem}i"
        keeps_stem = lemma.startswith(stem[:-_CHANGEABLE_IN_ADJECTIVE])
        if lemma[-1] in "aeu":  # the rules gave the form back
            lemma = f"{stem}i"
        elif is_verb or not keeps_stem:
            lemma = stem
        return {lemma.removeprefix("naj") if _SUPERLATIVE_STEM.fullmatch(stem) else lemma}


def _verb_lemmas(form: str, tag: str, proposed: set[str]) -> set[str]:
    lemmas = proposed | regular_lemmas(form, tag)
    return {lemma for lemma in lemmas if _POSSIBLE_INFINITIVE.search(lemma)}


def _noun_lemmas(form: str, tag: str, proposed: set[str]) -> set[str]:
    is_nominative_singular = tag[3:5] == "sn"
    if is_nominative_singular and form[-1] not in "eiu":  # those endings make the tag doubtful
        return {form}
    stem = _shortest_stem(form, "N") or form
    lemmas = {lemma for lemma in proposed if lemma.startswith(stem[:-_CHANGEABLE_IN_NOUN])}
    lemmas |= regular_lemmas(form, f"Nc{tag[2:]}")  # names decline as common nouns do
    return {lemma for lemma in lemmas if not lemma.endswith(INFINITIVE_ENDINGS)}


def _shortest_stem(form: str, pos: str) -> str | None:
    stems = (analysis.stem for analysis in analyses(form) if analysis.paradigm.kind[0] == pos)
    return min(stems, key=len, default=None)


def regular_lemmas(form: str, tag: str) -> set[str]:
    """The lemmas that would regularly have this form with this tag. Rare endings do not count."""
    lemmas = set()
    for analysis in analyses(form):
        if tag.startswith(analysis.tags):
            for ending in analysis.paradigm.lemma_endings:
                if ending != "ti" or analysis.stem[-1] in "aeiu":  # a bare -ti needs a vowel
                    lemmas.add(_regular_lemma(analysis, ending))
    return lemmas


def _regular_lemma(analysis: Analysis, ending: str) -> str:
    """A stem that cannot end a word gets its fleeting a: `šlapavc` gives `šlapavac`."""
    stem = analysis.stem
    cluster = _NO_ADJECTIVES_END if analysis.paradigm.kind == "A" else _NO_NOUNS_END
    if not ending and cluster.search(stem):
        return f"{stem[:-1]}a{stem[-1]}"
    return stem + ending


@lru_cache(RECENT_FORMS)
def regular_readings(form: str) -> tuple[Reading, ...]:
    """Every reading that a regular paradigm would give this form, whatever its tag."""
    readings = []
    for analysis in analyses(form):
        for ending in analysis.paradigm.lemma_endings:
            lemma = _regular_lemma(analysis, ending)
            if len(lemma) < _SHORTEST_LEMMA:
                continue
            if analysis.paradigm.kind != "V" or _POSSIBLE_INFINITIVE.search(lemma):
                readings.append(Reading(lemma, analysis.likeliest_tag))
    return tuple(readings)


def acronym_in(form: str) -> str | None:
    """`HDZ` in `HDZ-om`."""
    match = _INFLECTED_ACRONYM.fullmatch(form)
    return match[1] if match else None
