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
    forms: dict[float, str] = {}
    forms.update(_commonest_forms(index, occurrences).items())
    if "se" not in forms.values():
        verbs = [
            place for place in forms if is_reflexive(str(index.words[index.word_at(int(place))]))
        ]
        if verbs:
            forms[_nearest_se(index, int(verbs[0]))] = "se"
    words = [forms[place] for place in sorted(forms)]
    if words[0] == "se":  # a clitic cannot come first
        words[0], words[1] = words[1], words[0]
    if relation == "and/or" and len(words) == 2:
        return " i ".join(words)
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


def _nearest_se(index: Index, verb: int) -> float:
    """Its place. A verb whose sentence lacks its `se` gets one just after itself."""
    start, end = index.sentence_around(verb)
    forms = index.forms.take(index.type_at(slice(start, end))).to_pylist()
    places = [place for place, form in enumerate(forms, start) if form.lower() == "se"]
    return min(places, key=lambda place: abs(place - verb), default=verb + 0.5)


def best_example(index: Index, occurrences: Occurrences, shown: set[int]) -> str:
    """A good sentence, if possible not among those `shown`, to which its number is added."""
    sentences = index.sentence_of(occurrences.word)
    distance = np.abs(occurrences.collocate - occurrences.word)
    penalty = index.arrays["penalty"][sentences] + _DISTANCE_PENALTY * distance
    ranked = sentences[np.argsort(penalty, kind="stable")[:_EXAMPLES_TRIED]].tolist()
    best = next((sentence for sentence in ranked if sentence not in shown), ranked[0])
    shown.add(best)
    return index.sentence(best)
