"""A phrase as a dictionary prints it: `kamatna stopa`, from `kamatnim stopama`."""

import re
from collections import Counter

import numpy as np

from dmhr.core.text import lemma_of
from dmhr.index.layout import OPENS
from dmhr.index.reader import Index
from dmhr.index.terms.endings import INFLECTED_ADJECTIVE
from dmhr.index.terms.phrases import Phrases, inflection_of

_NOMINATIVE = {"ms": "i", "fs": "a", "ns": "o", "mp": "i", "fp": "e", "np": "a"}
_PALATAL = re.compile("[cčćđjšž]$")  # after these, a neuter's -o is -e
# A plural or a capital is cited if so many occurrences have it, as in `Ujedinjeni narodi`.
_MOSTLY = 0.8
_MOST_READ, _MOST_PLACES = 200, 5000  # occurrences of the phrase, and of its noun


def dictionary_form(index: Index, occurrences: Phrases, singular: bool = False) -> str:
    step = len(occurrences.start) // _MOST_READ + 1
    start, head, end = occurrences.start[::step], occurrences.head[::step], occurrences.end[::step]
    inflections = [inflection_of(tag) for tag in _tags_at(index, head)]
    gender = _commonest([inflection[0] for inflection in inflections])
    plurals = sum(inflection[1] == "p" for inflection in inflections)
    noun, number = _singular(index, head), "s"
    if not singular and plurals >= _MOSTLY * len(head) and (plural := _plural(index, head)):
        noun, number = plural, "p"
    words = []
    for offset in range(end[0] - start[0]):
        written = _usual_spelling(index, start + offset)
        if start[0] + offset < head[0]:
            written = _nominative(written, gender + number)
        elif start[0] + offset == head[0]:
            written = _with_capitals_of(written, noun)
        words.append(written)
    return " ".join(words)


def _commonest(values: list[str]) -> str:
    return Counter(values).most_common(1)[0][0]


def _tags_at(index: Index, places: np.ndarray) -> list[str]:
    tags = index.column("tag")
    return tags.values.take(tags.codes[places]).to_pylist()


def _forms_at(index: Index, places: np.ndarray) -> list[str]:
    return index.forms.take(index.type_at(places)).to_pylist()


def _usual_spelling(index: Index, places: np.ndarray) -> str:
    """A capital counts only after a word, since a sentence or an item of a list has one anyway."""
    follows_word = [form[-1].isalpha() for form in _forms_at(index, places - 1)]
    inside = places[np.array(follows_word) & (index.token[places] & OPENS == 0)]
    forms = _forms_at(index, inside)
    capitalised = [form for form in forms if form[0].isupper()]
    if forms and len(capitalised) >= _MOSTLY * len(forms):
        return _commonest(capitalised)
    return _commonest(_forms_at(index, places)).lower()


def _singular(index: Index, places: np.ndarray) -> str:
    return lemma_of(_commonest(index.words.take(index.word_at(places)).to_pylist()))


def _plural(index: Index, places: np.ndarray) -> str | None:
    """The noun's nominative plural, if the corpus has it."""
    everywhere = index.places(int(np.bincount(index.word_at(places)).argmax()))
    everywhere = everywhere[:: len(everywhere) // _MOST_PLACES + 1]
    is_nominative = [inflection_of(tag).endswith("pn") for tag in _tags_at(index, everywhere)]
    forms = _forms_at(index, everywhere[np.array(is_nominative, bool)])
    return _commonest([form.lower() for form in forms]) if forms else None


def _nominative(adjective: str, gender_and_number: str) -> str:
    inflected = re.match(INFLECTED_ADJECTIVE, adjective, re.IGNORECASE)
    if not inflected:  # the short masculine form, as in `Ohmov zakon`
        return adjective
    stem, ending = inflected[1], _NOMINATIVE.get(gender_and_number, "i")
    if ending == "o" and _PALATAL.search(stem):
        ending = "e"
    return stem + (ending.upper() if adjective.isupper() else ending)


def _with_capitals_of(written: str, noun: str) -> str:
    if written.isupper():
        return noun.upper()
    return noun[0].upper() + noun[1:] if written[0].isupper() else noun.lower()
