"""From what a user types, such as `kuće` or `kuca`, to the words that it is or may be."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from itertools import islice, product
from typing import Protocol

from dmhr.core.text import WORD_CLASSES, is_name, is_reflexive, lemma_of, normalise, pos_of
from dmhr.index.lexicon import WrittenForm
from dmhr.index.strings import lowered
from dmhr.index.terms.endings import ADJECTIVE_ENDINGS
from dmhr.tokens.headwords.word_map import WordMap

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
# A reading under this share of the commonest is most likely the tagger's mistake.
_NOISE = 0.02
# A form that occurs this often shows what it usually is. Only a reading that has this share of
# its commonest reading's tokens is then opened.
_TELLING_COUNT, _LEAST_SHARE_TO_OPEN = 10, 0.25
# What a reading counts for if it is a name and was typed without a capital, or the reverse; and
# if it is a reflexive verb whose lemma was typed without `se`.
_OTHER_CAPITALS, _WITHOUT_SE = 0.02, 0.25
_RESPELLED_CLASSES = "NAVR"  # whose headwords may be spelled otherwise than the papers' words
_NOUN_ENDINGS = ("a", "u", "om", "em", "ovi", "ove", "ova", "ovima")
_PARTICIPLE_STEMS = ("n", "t", "ć")  # how they end
_MOST_LETTERS_RESPELLED = 60
_MOST_SPELLINGS = 3000
_MOST_GUESSES = 5
_MOST_TYPOS = 2
_LEAST_COUNT_OF_A_GUESSED_FORM = 3


class WordSource(Protocol):
    """`IndexLexicon` says what each gives."""

    def with_form(self, text: str) -> list[WrittenForm]: ...
    def with_lemma(self, text: str) -> dict[str, int]: ...
    def count_of(self, word: str) -> int: ...
    def frequent_forms(self, least: int) -> list[tuple[str, str]]: ...


def tidied(typed: str) -> str:
    """As the corpus spells text, with composed accents and single spaces."""
    return " ".join(normalise(typed).split())


def split_tag(typed: str) -> tuple[str, str | None]:
    """`težak_n` gives `težak` and `N`. Text that does not end so has no tag."""
    if len(typed) > 2 and typed[-2] == "_" and typed[-1].upper() in WORD_CLASSES:
        return lemma_of(typed), pos_of(typed).upper()
    return typed, None


def with_se(verb: str) -> str:
    return verb if is_reflexive(verb) else f"{lemma_of(verb)} se_V"


def bare_lemma(word: str) -> str:
    """As a query's `lemma` has it: in lower case, and without a verb's `se`."""
    return lowered(word.removesuffix(" se_V") if is_reflexive(word) else lemma_of(word))


class Search:
    """With a `word_map`, the papers' spelling of a word reaches its headword too."""

    def __init__(self, lexicon: WordSource, word_map: WordMap | None = None) -> None:
        self.lexicon = lexicon
        self._word_map = word_map

    def readings(self, typed: str) -> list[str]:
        """The words that the text is, as an exact word, a lemma or a form; the likeliest first."""
        text = tidied(typed)
        if exact := self.exact_readings(text):
            return exact
        if _has_se(text):
            return self._reflexive(self.readings(_without_se(text)))
        return self._ranked(text, self._with_papers_lemma(text))

    def exact_readings(self, typed: str) -> list[str]:
        """For text with a tag: that word, and then commoner ones that the papers spell so."""
        lemma, tag = split_tag(tidied(typed))
        if not tag:
            return []
        word, in_lower_case = f"{lemma}_{tag}", f"{lowered(lemma)}_{tag}"
        counts = self._headwords_of(in_lower_case)
        if least := self.lexicon.count_of(word):
            return [word, *(other for other in counts if other != word and counts[other] > least)]
        for other, count in self.lexicon.with_lemma(bare_lemma(word)).items():
            if lowered(other) == lowered(word):
                counts[other] = count
        if not counts and tag == "N":
            return self._nouns_with_stem(lowered(lemma))
        return sorted(counts, key=lambda other: (-counts[other], other))

    def _nouns_with_stem(self, stem: str) -> list[str]:
        """Earlier releases took some changed stems for lemmas: `mozg_N` is now `mozak_N`.

        A noun that merely begins so is another word, as `kosa` is not `kos`.
        """
        forms_of_noun = Counter[str]()
        for ending in _NOUN_ENDINGS:
            forms_of_noun.update({form.word for form in self.lexicon.with_form(stem + ending)})
        return sorted(
            word
            for word, forms in forms_of_noun.items()
            if forms > 1 and pos_of(word) == "N" and not is_name(word) and not word.startswith(stem)
        )

    def other_adjective_forms(self, form: str) -> list[str]:
        """For a form that the corpus lacks, as it may `kamatna`: its adjective's other forms."""
        stems = [form.removesuffix(end) for end in ADJECTIVE_ENDINGS if form.endswith(end)]
        return [
            stem + ending
            for stem in stems
            for ending in ADJECTIVE_ENDINGS
            if any(
                pos_of(written.word) == "A"
                or (pos_of(written.word) == "V" and stem.endswith(_PARTICIPLE_STEMS))
                for written in self.lexicon.with_form(stem + ending)
            )
        ]

    def has_lemma(self, word: str, typed: str) -> bool:
        """Whether the text is the word's lemma in either spelling, with or without its `se`."""
        text = lowered(tidied(typed)).removesuffix(" se")
        return text == bare_lemma(word) or word in self._with_papers_lemma(text)

    def respellings(self, typed: str) -> list[str]:
        """The words that it is but for diacritics, `dj` and `ije`, the commonest first."""
        text = lowered(tidied(typed))
        if _has_se(text):
            return self._reflexive(self.respellings(_without_se(text)))
        pieces = _DOUBTFUL_LETTERS.split(text[:_MOST_LETTERS_RESPELLED])
        choices = [SPELLINGS.get(piece, [piece]) for piece in pieces]
        words: set[str] = set()
        for spelling in islice(product(*choices), _MOST_SPELLINGS):
            words.update(self._ranked("".join(spelling), {}))
        words.difference_update(self._ranked(text, {}))
        commonest_first = sorted(words, key=lambda word: (-self.lexicon.count_of(word), word))
        return commonest_first[:_MOST_GUESSES]

    def guesses(self, typed: str) -> list[str]:
        """For text that is no word: its respellings, or else the words a typo or two away."""
        text = lowered(re.sub("_[A-Za-z]$", "", tidied(typed)))
        if _has_se(text):
            verbs = self.guesses(_without_se(text))
            return self._reflexive(verbs) or verbs
        return self.readings(text) or self.respellings(text) or self._nearly_spelled(text)

    def readings_of_all(self, forms: Iterable[str], words: Iterable[str]) -> dict[str, list[str]]:
        """The readings of these forms and of these words' lemmas, for a page without a server."""
        lemmas = set(map(bare_lemma, words))
        if self._word_map:
            lemmas.update(map(lemma_of, filter(None, self._word_map.commonest_words(words))))
        return {
            text: self.readings(text) if text in lemmas else self._ranked(text, {})
            for text in sorted(lemmas.union(forms))
        }

    def _headwords_of(self, papers_word: str) -> dict[str, int]:
        return dict(self._word_map.headwords_of(papers_word)) if self._word_map else {}

    def _with_papers_lemma(self, text: str) -> dict[str, int]:
        counts = Counter[str]()
        for letter in _RESPELLED_CLASSES:
            counts.update(self._headwords_of(f"{lowered(text)}_{letter}"))
        return counts

    def _ranked(self, text: str, respelled: dict[str, int]) -> list[str]:
        """A word with this lemma counts with all its tokens, and another with this form's."""
        as_form, as_typed = Counter[str](), Counter[str]()
        for written in self.lexicon.with_form(text):
            as_form[written.word] += written.tokens
            if written.form == text:
                as_typed[written.word] += written.tokens
        as_lemma = respelled | self.lexicon.with_lemma(text)
        counts = as_form | Counter(as_lemma)  # the larger of the two
        if len(counts) <= 1:
            return list(counts)
        # Capitals that only begin a sentence count for a word too, but a name's do not.
        as_common_word = Counter({word: n for word, n in as_form.items() if not is_name(word)})
        rare_as_typed = _too_rare_to_open(counts, as_typed)
        rare_in_any_capitals = _too_rare_to_open(as_common_word, as_common_word)

        def rank(word: str) -> tuple[bool, bool, float, str]:
            weight = float(counts[word])
            if is_name(word) == (text == text.lower()):
                weight *= _OTHER_CAPITALS
            if is_reflexive(word) and bare_lemma(word) == lowered(text):
                weight *= _WITHOUT_SE
            return word in rare_as_typed, word in rare_in_any_capitals, -weight, word

        likeliest, *others = sorted(counts, key=rank)
        noise = _NOISE * max(counts.values())
        return [likeliest, *(word for word in others if counts[word] >= noise)]

    def _reflexive(self, words: list[str]) -> list[str]:
        """The verbs among these words that the corpus has with `se`."""
        reflexives = dict.fromkeys(with_se(word) for word in words if pos_of(word) == "V")
        return [verb for verb in reflexives if self.lexicon.count_of(verb)]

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
        fewest_typos: dict[str, int] = {}
        for _, typos, place in matches:  # the nearest come first
            fewest_typos.setdefault(words[place], typos)
        count_of = self.lexicon.count_of
        near = sorted(fewest_typos, key=lambda word: (fewest_typos[word], -count_of(word), word))
        return near[:_MOST_GUESSES]

    @cached_property
    def _known_spellings(self) -> tuple[list[str], list[str]]:
        """Common forms and their lemmas without diacritics, and the word of each."""
        pairs = self.lexicon.frequent_forms(_LEAST_COUNT_OF_A_GUESSED_FORM)
        words = dict.fromkeys(word for _, word in pairs if pos_of(word) != "Z")
        pairs = [(form, word) for form, word in pairs if word in words]
        pairs += [(bare_lemma(word), word) for word in words]
        return [_without_diacritics(text) for text, _ in pairs], [word for _, word in pairs]


def _too_rare_to_open(words: Iterable[str], tokens: Counter[str]) -> set[str]:
    """Of these readings, those that have only a small share of a form's tokens."""
    commonest = max(tokens.values(), default=0)
    if commonest < _TELLING_COUNT:
        return set()
    return {word for word in words if tokens[word] < _LEAST_SHARE_TO_OPEN * commonest}


def _without_diacritics(text: str) -> str:
    letters = unicodedata.normalize("NFD", text.lower().replace("đ", "d"))
    return letters.encode("ascii", "ignore").decode()


def _has_se(text: str) -> bool:
    """Whether it is two words, of which one is `se`."""
    words = text.lower().split()
    return len(words) == 2 and "se" in words


def _without_se(text: str) -> str:
    return text.lower().removesuffix(" se").removeprefix("se ")
