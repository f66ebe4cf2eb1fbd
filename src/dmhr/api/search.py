"""From what a user types, such as `kuće` or `kuca`, to the words that it is or may be."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from functools import cached_property
from itertools import islice, product
from pathlib import Path

from dmhr.api.forms import Forms
from dmhr.core.text import is_reflexive, lemma_of, make_word
from dmhr.tokens.vocabulary.words import Vocabulary

_TAGS = "NAVRPSCMQIYX"
# A reading this much rarer than the commonest is most likely the tagger's mistake.
_NOISE = 0.02
# What people type, and what they may mean by it.
SPELLINGS = {
    "ije": ["ije", "je"],
    "dje": ["dje", "đe", "dije"],
    "dj": ["dj", "đ"],
    "je": ["je", "ije"],
    "c": ["c", "č", "ć"],
    "č": ["č", "ć"],
    "ć": ["ć", "č"],
    "s": ["s", "š"],
    "z": ["z", "ž"],
    "d": ["d", "đ"],
}
_DOUBTFUL = re.compile(f"({'|'.join(SPELLINGS)})")
_MOST_SPELLINGS, _MOST_GUESSES = 3000, 5


def cleaned(typed: str) -> str:
    return lemma_of(make_word(typed, "X"))


def without_diacritics(text: str) -> str:
    return unicodedata.normalize("NFD", text.replace("đ", "d")).encode("ascii", "ignore").decode()


def ranked(text: str, as_form: Mapping[str, int], count_of: Callable[[str], int]) -> list[str]:
    """Words with this lemma first, then words with this form; the more frequent first."""
    as_lemma = {word: n for tag in _TAGS if (n := count_of(word := f"{text}_{tag}"))}
    counts = {**as_form, **as_lemma}
    top = max(counts.values(), default=0)
    # A rare "lemma" spelled like a common word's form is a form that was left unlemmatised.
    order = sorted(
        counts, key=lambda w: (not (w in as_lemma and counts[w] >= top / 4), -counts[w], w)
    )
    return [word for word in order if counts[word] >= _NOISE * top]


class Search:
    """`reflexive_count` says how often the corpus has a word such as `predati se_V`."""

    def __init__(self, vocabulary: Vocabulary, forms: Path, reflexive_count: Callable[[str], int]):
        self._vocabulary, self._forms, self._reflexive_count = (
            vocabulary,
            Forms(forms),
            reflexive_count,
        )

    def _exact(self, texts: list[str]) -> dict[str, list[str]]:
        count_of = self._vocabulary.count_of
        return {text: ranked(text, self._forms.words(text), count_of) for text in texts}

    def _with_se(self, find: Callable[[str], list[str]], text: str) -> list[str]:
        verb = text.removesuffix(" se").removeprefix("se ")
        own = (f"{lemma_of(word)} se_V" for word in find(verb) if word.endswith("_V"))
        return list(filter(self._reflexive_count, own))

    def readings(self, typed: str) -> list[str]:
        typed = typed.strip()
        if typed[-2:-1] == "_":
            word = make_word(typed[:-2], typed[-1].upper())
            if self._vocabulary.count_of(word) or (
                is_reflexive(word) and self._reflexive_count(word)
            ):
                return [word]
        text = cleaned(typed)
        return self._with_se(self.readings, text) if _has_se(text) else self._exact([text])[text]

    def respellings(self, typed: str) -> list[str]:
        """Words that it is but for diacritics, `dj` and `ije`, most frequent first."""
        if _has_se(text := cleaned(typed)):
            return self._with_se(self.respellings, text)
        options = (SPELLINGS.get(piece, [piece]) for piece in _DOUBTFUL.split(text[:60]))
        found = self._exact(list(map("".join, islice(product(*options), _MOST_SPELLINGS))))
        exact = found.pop(text, [])
        others = {word for words in found.values() for word in words if word not in exact}
        return sorted(others, key=lambda word: (-self._vocabulary.count_of(word), word))[
            :_MOST_GUESSES
        ]

    def guesses(self, typed: str) -> list[str]:
        """For text that is no word: its respellings, or else the words a typo or two away."""
        if _has_se(text := cleaned(re.sub("_[A-Za-z]$", "", typed.strip()))):
            return self._with_se(lambda verb: self.readings(verb) or self.guesses(verb), text)
        if found := self.readings(text) or self.respellings(text):
            return found
        # Not at the top, where a word that is spelled right would wait for it.
        from rapidfuzz import distance, process

        plain, (spellings, words) = without_diacritics(text), self._known
        near = process.extract(
            plain, spellings, scorer=distance.OSA.distance, score_cutoff=2, limit=None
        )
        near.sort(key=lambda match: (match[1], -self._vocabulary.count_of(words[match[2]])))
        return list(dict.fromkeys(words[row] for _, _, row in near))[:_MOST_GUESSES]

    @cached_property
    def _known(self) -> tuple[list[str], list[str]]:
        pairs = [(lemma_of(word), word) for word in self._vocabulary.words]
        pairs += self._forms.frequent(3)
        return [without_diacritics(text) for text, _ in pairs], [word for _, word in pairs]


def _has_se(text: str) -> bool:
    return text.endswith(" se") or text.startswith("se ")
