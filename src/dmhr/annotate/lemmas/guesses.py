"""Lemmas for the forms that the lexicon lacks: from LemmaGen's rules, and from the paradigms."""

import re

from lemmagen3 import Lemmatizer

from dmhr.annotate.lemmas.grammar import analyses

_INFINITIVE = ("ti", "ći")
_VERB = re.compile(r"..(?:[aeiusr]ti|[aeiour]ći)$")
_INFLECTED_ACRONYM = re.compile(r"(.*[A-ZČĆĐŠŽ0-9])-(?:j?[aeiu]|j?[oe]m)")


class Guesser:
    def __init__(self) -> None:
        self.by_rules = Lemmatizer("hr").lemmatize

    def lemmas(self, form: str, tag: str, proposed: set[str]) -> set[str]:
        """Those that a word with this tag could have, among the proposed and the regular ones."""
        cuts = list(analyses(form))
        if tag.startswith("A") and not tag.startswith("Ap"):
            stems = [cut.stem for cut in cuts if cut.paradigm.kind == "A"]
            return {self._adjective(min(stems, key=len), form)} if stems else {form}
        if tag.startswith(("V", "Ap", "Rr")):
            regular = _regular(form, tag)
            return {lemma for lemma in proposed | regular if _VERB.search(lemma)} or {form}
        if not tag.startswith("N") or (tag[3:5] == "sn" and form[-1] not in "eiu"):
            return {form}
        # A noun's lemma keeps the stem, but for a fleeting a or a changed last sound.
        start = min(
            (cut.stem for cut in cuts if cut.paradigm.kind[0] == "N"), key=len, default=form
        )
        nouns = {lemma for lemma in proposed if lemma.startswith(start[:-2])}
        regular = _regular(form, f"Nc{tag[2:]}")
        return {lemma for lemma in nouns | regular if not lemma.endswith(_INFINITIVE)} or {form}

    def _adjective(self, stem: str, form: str) -> str:
        """The rules see the same form whichever is given, so one adjective gets one spelling."""
        if stem == form and form.endswith("an") and self.by_rules(f"{form}ih") != form:
            stem = f"{form[:-2]}n"
        lemma = self.by_rules(f"{stem}ih")
        verb = lemma.endswith(_INFINITIVE) and lemma != f"{stem}i"
        return stem if verb or not lemma.startswith(stem[:-4]) else lemma


def _regular(form: str, tag: str) -> set[str]:
    return {
        stem + ending
        for paradigm, stem, _, tags in analyses(form)
        if any(tag.startswith(own) for own in tags)
        for ending in paradigm.lemma_endings
        if ending != "ti" or stem[-1] in "aeiu"
    }


def regular_readings(form: str) -> list[tuple[str, str]]:
    """Each word, with a tag, that a regular paradigm would give this form."""
    return [
        (stem + ending, tags[0].lstrip("?"))
        for paradigm, stem, _, tags in analyses(form)
        for ending in paradigm.lemma_endings
        if len(stem + ending) > 2
        if paradigm.kind != "V" or _VERB.search(stem + ending)
    ]


def acronym_in(form: str) -> str | None:
    """`HDZ` in `HDZ-om`."""
    return match[1] if (match := _INFLECTED_ACRONYM.fullmatch(form)) else None
