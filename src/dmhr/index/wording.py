"""How a collocation is shown: its commonest phrase, and a sentence that has it."""

from typing import NamedTuple

import numpy as np

from dmhr.core.hashing import mix
from dmhr.core.text import is_reflexive
from dmhr.index.reader import Index

_MIXERS = mix(np.arange(3, dtype=np.uint64))  # make one key of three spellings
# For each token between the two words. Words far apart are more often the parser's mistake.
_DISTANCE_PENALTY = 3
_EXAMPLES_TRIED = 3  # in search of one that no other row shows


class Occurrences(NamedTuple):
    """The places of a collocation's tokens, with a row for each occurrence."""

    word: np.ndarray
    collocate: np.ndarray
    preposition: np.ndarray  # the word's place again, if there is no preposition


def commonest_phrase(index: Index, occurrences: Occurrences, relation: str) -> str:
    """The commonest forms of the two words, in their order and with their preposition."""
    forms = _commonest_forms(index, occurrences)
    places = sorted(forms)
    words = [forms[place] for place in places]
    verbs = [place for place in places if is_reflexive(str(index.words[index.word_at(place)]))]
    if relation == "and/or" and len(words) == 2:
        conjuncts = [f"{forms[place]} se" if place in verbs else forms[place] for place in places]
        return " i ".join(conjuncts)
    if verbs:
        words.insert(_place_for_se(index, places, verbs[0]), "se")
    return " ".join(words)


def _commonest_forms(index: Index, occurrences: Occurrences) -> dict[int, str]:
    """The forms, by their places, of the first occurrence that has the commonest spelling."""
    places = np.sort(np.column_stack(occurrences))
    spellings = index.arrays["type_spelling"].take(index.type_at(places))
    keys = spellings.view(np.uint32) @ _MIXERS
    ordered = np.sort(keys)
    times = ordered.searchsorted(keys, "right") - ordered.searchsorted(keys, "left")
    best = times.argmax()
    tokens = zip(places[best].tolist(), spellings[best].tolist(), strict=True)
    return {place: index.forms[spelling].as_py() for place, spelling in tokens}


def _place_for_se(index: Index, places: list[int], verb: int) -> int:
    """How many of the phrase's words go before the `se`: *vojnik se javi*, *javi se majci*."""
    start, _ = index.sentence_around(verb)
    forms_before = index.forms.take(index.type_at(slice(start, verb))).to_pylist()
    words_before = places.index(verb)
    # A clitic cannot come first.
    return words_before if words_before and "se" in forms_before else words_before + 1


def best_example(index: Index, occurrences: Occurrences, shown: set[int]) -> str:
    """A good sentence, if possible not among those `shown`, to which its number is added."""
    sentences = index.sentence_of(occurrences.word)
    distance = np.abs(occurrences.collocate - occurrences.word)
    penalty = index.arrays["penalty"][sentences] + _DISTANCE_PENALTY * distance
    ranked = sentences[np.argsort(penalty, kind="stable")[:_EXAMPLES_TRIED]].tolist()
    best = next((sentence for sentence in ranked if sentence not in shown), ranked[0])
    shown.add(best)
    return index.sentence(best)
