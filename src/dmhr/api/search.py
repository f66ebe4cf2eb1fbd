"""From what a user types, such as `kuće` or `kuca`, to the words that it is or may be."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from functools import cached_property
from itertools import islice, product
from pathlib import Path

from dmhr.api.forms import Forms
from dmhr.core.text import lemma_of, make_word, pos_of
from dmhr.tokens.vocabulary.words import Vocabulary

VOCABULARY_TAGS = "NAVRPSCMQIYX"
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
_DOUBTFUL_LETTERS = re.compile(f"({'|'.join(SPELLINGS)})")
# As shares of the commonest reading's count. A reading under the first is most likely the
# tagger's mistake, and a lemma under the second is a form that was left unlemmatised.
_NOISE, _TRUE_LEMMA = 0.02, 0.25
_MOST_LETTERS_RESPELLED = 60
_MOST_SPELLINGS = 3000
_MOST_GUESSES = 5
_MOST_TYPOS = 2
_LEAST_COUNT_OF_A_GUESSED_FORM = 3


def cleaned(typed: str) -> str:
    """As a lemma is stored: in lower case, with composed accents and single spaces."""
    return lemma_of(make_word(typed, "X"))


def split_tag(typed: str) -> tuple[str, str | None]:
    """`težak_n` gives `težak` and `N`. Text that does not end so has no tag."""
    if typed[-2:-1] == "_":
        return lemma_of(typed), pos_of(typed).upper()
    return typed, None


def with_se(verb: str) -> str:
    return f"{lemma_of(verb)} se_V"


class Search:
    """`count_of` knows the vocabulary's words, and reflexive verbs such as `predati se_V`."""

    def __init__(self, vocabulary: Vocabulary, forms: Path, count_of: Callable[[str], int]) -> None:
        self._vocabulary = vocabulary
        self._forms = Forms(forms)
        self._count_of = count_of

    def readings(self, typed: str) -> list[str]:
        """The words that the text is, as an exact word, a lemma or a form; the likeliest first."""
        lemma, tag = split_tag(typed.strip())
        if tag and self._count_of(word := make_word(lemma, tag)):
            return [word]
        text = cleaned(typed)
        if _has_se(text):
            return self._reflexive(self.readings(_without_se(text)))
        return self._spelled(text)

    def respellings(self, typed: str) -> list[str]:
        """The words that it is but for diacritics, `dj` and `ije`, the commonest first."""
        text = cleaned(typed)
        if _has_se(text):
            return self._reflexive(self.respellings(_without_se(text)))
        pieces = _DOUBTFUL_LETTERS.split(text[:_MOST_LETTERS_RESPELLED])
        choices = [SPELLINGS.get(piece, [piece]) for piece in pieces]
        words: set[str] = set()
        for spelling in islice(product(*choices), _MOST_SPELLINGS):
            words.update(self._spelled("".join(spelling)))
        words.difference_update(self._spelled(text))
        commonest_first = sorted(words, key=lambda word: (-self._vocabulary.count_of(word), word))
        return commonest_first[:_MOST_GUESSES]

    def guesses(self, typed: str) -> list[str]:
        """For text that is no word: its respellings, or else the words a typo or two away."""
        text = cleaned(re.sub("_[A-Za-z]$", "", typed.strip()))
        if _has_se(text):
            return self._reflexive(self.guesses(_without_se(text)))
        return self.readings(text) or self.respellings(text) or self._nearly_spelled(text)

    def readings_of_all_forms(self, words: set[str]) -> dict[str, list[str]]:
        """The readings of each lemma and form of these words, for a page without a server."""
        texts = sorted(self._forms.of_words(words) | set(map(lemma_of, words)))
        as_form = self._forms.words_of_each(texts)
        return {text: self._ranked(text, as_form.get(text, {})) for text in texts}

    def _spelled(self, text: str) -> list[str]:
        return self._ranked(text, self._forms.words(text))

    def _ranked(self, text: str, as_form: Mapping[str, int]) -> list[str]:
        """Words with this lemma first, then words with this form; the more frequent first."""
        as_lemma = {}
        for tag in VOCABULARY_TAGS:
            if count := self._vocabulary.count_of(f"{text}_{tag}"):
                as_lemma[f"{text}_{tag}"] = count
        counts = {**as_form, **as_lemma}
        highest = max(counts.values(), default=0)

        def rank(word: str) -> tuple[bool, int, str]:
            is_lemma = word in as_lemma and counts[word] >= _TRUE_LEMMA * highest
            return not is_lemma, -counts[word], word

        return [word for word in sorted(counts, key=rank) if counts[word] >= _NOISE * highest]

    def _reflexive(self, words: list[str]) -> list[str]:
        """The verbs among these words that the corpus has with `se`."""
        reflexives = [with_se(word) for word in words if pos_of(word) == "V"]
        return [verb for verb in reflexives if self._count_of(verb)]

    def _nearly_spelled(self, text: str) -> list[str]:
        # Not at the top, where a word that is spelled right would wait for it.
        from rapidfuzz import distance, process

        spellings, words = self._known_spellings
        matches = process.extract(
            _without_diacritics(text),
            spellings,
            scorer=distance.OSA.distance,
            score_cutoff=_MOST_TYPOS,
            limit=None,
        )
        near = [(words[place], typos) for _, typos, place in matches]
        near.sort(key=lambda match: (match[1], -self._vocabulary.count_of(match[0])))
        return list(dict.fromkeys(word for word, _ in near))[:_MOST_GUESSES]

    @cached_property
    def _known_spellings(self) -> tuple[list[str], list[str]]:
        """Lemmas and common forms without their diacritics, and the word of each."""
        pairs = [(lemma_of(word), word) for word in self._vocabulary.words]
        pairs += self._forms.frequent(_LEAST_COUNT_OF_A_GUESSED_FORM)
        return [_without_diacritics(text) for text, _ in pairs], [word for _, word in pairs]


def _without_diacritics(text: str) -> str:
    return unicodedata.normalize("NFD", text.replace("đ", "d")).encode("ascii", "ignore").decode()


def _has_se(text: str) -> bool:
    return text.endswith(" se") or text.startswith("se ")


def _without_se(text: str) -> str:
    return text.removesuffix(" se").removeprefix("se ")
