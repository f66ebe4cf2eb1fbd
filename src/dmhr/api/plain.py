"""A plain search, such as `dobro jutro` or `kuć*`, written out as CQL.

The engine runs that very text, so pasting it finds the same lines.
"""

import re
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from dmhr.api.search import bare_lemma, tidied, with_se
from dmhr.api.words import Resolved, Resolver
from dmhr.core.text import is_reflexive, lemma_of, pos_of
from dmhr.corpus.tokenise import split_text
from dmhr.errors import InputError
from dmhr.index.query.parser import is_cql
from dmhr.index.query.regex import escaped
from dmhr.index.strings import lowered

_MOST_WORDS, _MOST_CHARACTERS = 20, 1000
# While text is split into tokens, these rare letters stand in for `*` and `?`.
_ANY_LETTERS, _ONE_LETTER = "\u01c2", "\u01c3"
_STAND_INS = {"*": _ANY_LETTERS, "?": _ONE_LETTER}
_CONTROL = re.compile("[\0-\x08\x0e-\x1b]")  # which the corpus's text is rid of too
_SIGN = re.compile(r"\\([*?|])|[*?]")  # an escaped sign, or a wildcard
_BETWEEN_PHRASES = re.compile(r" \| ")
_BETWEEN_OPTIONS = re.compile(r"(?<=[^\\|])\|(?=[^|])")
_TAG_AFTER_SE = re.compile(r"(?<= se)_[Vv]\b")
_RUN_OF_LETTERS_OR_MARK = re.compile(r"\w+|\W")
_FINAL_QUESTION_MARK = re.compile(r"(?<=\w)\?(?=[^\w*?]*$)")

# The unstressed words that stand beside `se`, as in `vratio sam se` and `radi li se`.
_CLITICS = (
    "li", "sam", "si", "je", "smo", "ste", "su", "ću", "ćeš", "će", "ćemo", "ćete",
    "bih", "bi", "bismo", "biste", "mi", "ti", "mu", "joj", "nam", "vam", "im",
    "me", "te", "ga", "ju", "nas", "vas", "ih",
)  # fmt: skip
# A `se` before one of these belongs to another clause.
_CLAUSE_EDGES = (
    ",", ";", ":", "i", "a", "ali", "ili", "pa", "da", "što", "jer", "kad", "kada", "ako", "dok",
)  # fmt: skip
_MOST_BETWEEN = 3  # tokens between a verb and its `se`
_AUXILIARIES = ("biti_V", "htjeti_V")
_SE = '[lc="se"]'


class Translation(NamedTuple):
    cql: str
    description: str  # for a heading
    words: tuple[Resolved, ...] = ()  # the one word that the whole text was taken for, if it was
    readings: tuple[str, ...] = ()  # the words that it may be, if it was taken for one form
    notes: tuple[str, ...] = ()


def is_search(text: str) -> bool:
    """Whether the text can only be a search for lines, and is no word."""
    return is_cql(text) or any(sign in text for sign in "*?|")


def translate(words: Resolver, typed: str, as_typed: bool = False) -> Translation:
    """A word stands for all its forms, unless the search is to be taken `as_typed`."""
    if words.search.exact_readings(typed):  # even `"_Z`, which looks like CQL
        return _of_word(words.in_corpus(typed))
    if is_cql(typed):
        return Translation(typed, typed)
    text = tidied(_CONTROL.sub("", typed))
    if not text or len(text) > _MOST_CHARACTERS or len(text.split()) > _MOST_WORDS:
        raise InputError(f"give a word, or a phrase of up to {_MOST_WORDS} words")
    if not is_search(text) and (translation := _one_word(words, text, as_typed)):
        return translation
    phrases = _Phrases(words, as_typed)
    cql = _either(phrases.cql_of(phrase) for phrase in _BETWEEN_PHRASES.split(text))
    notes = tuple(map(words.not_found, phrases.unknown))
    return Translation(cql, text, notes=notes)


def wildcards_as_expression(text: str) -> str:
    """`*` is any letters, `?` is one letter, and `|` stands between alternatives."""
    options = _BETWEEN_OPTIONS.split(text)
    return "|".join(_expression(_with_stand_ins(option)) for option in options)


def _of_word(word: Resolved) -> Translation:
    return Translation(f"[{_test('headword', [word.word])}]", word.word, (word,))


def _one_word(words: Resolver, text: str, as_typed: bool) -> Translation | None:
    """A lemma is its likeliest word, and any other form is only itself."""
    readings = words.search.readings(text)
    if not readings:
        if text.isalpha():
            raise InputError(words.not_found(text))
        return None
    is_lemma = not as_typed and words.search.has_lemma(readings[0], text)
    if is_lemma and text.isalpha():
        return _of_word(words.in_corpus(text))
    if is_lemma and is_reflexive(readings[0]) and text.lower().endswith(" se"):
        # As typed, the `se` may be a passive's, and the verb then has no reflexive headword.
        verb = _test("lc", [lowered(text).removesuffix(" se")])
        word = _of_word(words.in_corpus(text))
        cql = f"{word.cql} | ([{verb}] within [{verb}] {_SE})"
        return word._replace(cql=cql, description=lemma_of(readings[0]))
    if not text.isalpha():
        return None
    note = f"`{text}` is found as typed. For all forms of a word, ask for {' or '.join(readings)}."
    return Translation(
        f"[{_test('lc', [lowered(text)])}]",
        f'"{lowered(text)}"',
        readings=tuple(readings),
        notes=() if as_typed else (note,),
    )


class _Element(NamedTuple):
    """What one typed piece between spaces stands for."""

    cql: str
    typed: str
    verbs: list[str]  # the main verbs that it may be


class _Phrases:
    def __init__(self, words: Resolver, as_typed: bool) -> None:
        self._search, self._as_typed = words.search, as_typed
        self._readings = cache(self._find_readings)
        self.unknown: list[str] = []  # the typed words that the corpus lacks

    def cql_of(self, phrase: str) -> str:
        elements = [self._element(piece) for piece in _TAG_AFTER_SE.sub("", phrase).split()]
        if not elements:
            raise InputError("`|` stands between two words or phrases; `\\|` is the sign itself")
        in_typed_order = _sequence(element.cql for element in elements)
        lexicon = self._search.lexicon
        if len(elements) > 1 and (lexicon.with_form(phrase) or lexicon.with_lemma(phrase)):
            # A corpus that came with its tokens may have spaces inside them, as in `10 000`.
            return _either([in_typed_order, self._token(phrase)])
        moved = None if self._as_typed else self._with_se_anywhere(elements)
        if not moved:
            return in_typed_order
        if "se" in (elements[0].typed, elements[-1].typed):
            # Or a line would count twice: once with its `se`, and once without.
            moved = f"({moved} !within {in_typed_order})"
        return _either([in_typed_order, moved])

    def _element(self, piece: str) -> _Element:
        options = _BETWEEN_OPTIONS.split(piece)
        readings = [word for option in options for word in self._readings(option)]
        verbs = [word for word in readings if pos_of(word) == "V" and word not in _AUXILIARIES]
        cql = _either(spelling for option in options for spelling in self._spellings(option))
        return _Element(cql, lowered(piece), verbs)

    def _spellings(self, option: str) -> list[str]:
        """The CQL of each run of tokens that the text may be in the corpus."""
        if exact := self._search.exact_readings(option):
            return [f"[{_test('headword', exact[:1])}]"]
        if option == "*":
            return ["[]"]
        if not any(letter.isalnum() for letter in option):
            texts = [_SIGN.sub(lambda sign: sign[1] or sign[0], option)]  # signs alone are text
        else:
            # A question mark at the end may be a question's, and may be a wildcard.
            question = _FINAL_QUESTION_MARK.sub(r"\\?", option)
            texts = [_with_stand_ins(option), _with_stand_ins(question)]
        return [
            _sequence(map(self._token, tokens))
            for text in texts
            for tokens in self._tokenisations(text)
        ]

    def _tokenisations(self, text: str) -> list[list[str]]:
        """Ours, and those of a corpus that came with its tokens: `SDP-a` may be one, or three."""
        ours = [form for sentence in split_text(text) for form in sentence.forms] or [text]
        others = [[text], _RUN_OF_LETTERS_OR_MARK.findall(text)]
        has_form = self._search.lexicon.with_form
        return [ours, *(forms for forms in others if all(map(has_form, forms)))]

    def _token(self, form: str) -> str:
        if _ANY_LETTERS in form or _ONE_LETTER in form:
            return f'[lc="{_expression(lowered(form))}"]'
        tests = [_test("lc", [lowered(form)])]
        readings = self._readings(form)
        if not readings and form.isalpha():
            others = [] if self._as_typed else self._search.other_adjective_forms(lowered(form))
            if others:
                tests.append(_test("lc", others))
            elif form not in self.unknown:
                self.unknown.append(form)
        # The lemma of `se` would find `sebi` too.
        if readings and not self._as_typed and form[0].isalpha() and lowered(form) != "se":
            tests.append(_test("lemma", map(bare_lemma, readings)))
        return f"[{' | '.join(tests)}]"

    def _find_readings(self, form: str) -> list[str]:
        """A capital may only begin a sentence, so it chooses nothing here."""
        return self._search.readings(lowered(form))

    def _with_se_anywhere(self, elements: list[_Element]) -> str | None:
        """The phrase without its `se`, wherever the verb has one in its clause."""
        typed = [element.typed for element in elements]
        verb_places = [place for place, element in enumerate(elements) if element.verbs]
        if typed.count("se") != 1 or not verb_places:
            return None
        se_place = typed.index("se")
        verb_place = min(verb_places, key=lambda place: abs(place - se_place))
        # A clitic that was typed is no filler, or one line would match in two ways.
        fillers = [form for form in ["se", *_CLITICS] if form == "se" or form not in typed]
        gap = f"[{_test('lc', fillers)}]{{0,{_MOST_BETWEEN}}}"
        before = [each.cql for each in elements[:verb_place] if each.typed != "se"]
        after = [each.cql for each in elements[verb_place + 1 :] if each.typed != "se"]
        parts = [self._verb_with_se(elements[verb_place])]
        if before:
            parts = [*before, gap, *parts]
        if after:
            parts = [*parts, gap, *after]
        return _sequence(parts)

    def _verb_with_se(self, verb: _Element) -> str:
        """Its headword has `se`, or else a `se` stands close by, as an impersonal one does."""
        between = f"{{0,{_MOST_BETWEEN}}}"
        se_before = f'{_SE} [lc!="{_listed(_CLAUSE_EDGES)}"]{between} {verb.cql}'
        se_after = f"{verb.cql} [{_test('lc', _CLITICS)}]{between} {_SE}"
        options = [f"({verb.cql} within {se_before} | {se_after})"]
        reflexives = list(filter(self._search.lexicon.count_of, map(with_se, verb.verbs)))
        if reflexives:
            options.append(f"[{_test('headword', reflexives)}]")
        return _either(options)


def _with_stand_ins(text: str) -> str:
    return _SIGN.sub(lambda sign: sign[1] or _STAND_INS[sign[0]], text)


def _expression(text: str) -> str:
    return escaped(text).replace(_ANY_LETTERS, ".*").replace(_ONE_LETTER, ".")


def _listed(values: Iterable[str]) -> str:
    return "|".join(map(escaped, dict.fromkeys(values)))


def _test(attribute: str, values: Iterable[str]) -> str:
    return f'{attribute}="{_listed(values)}"'


def _sequence(parts: Iterable[str]) -> str:
    return " ".join(parts)


def _either(options: Iterable[str]) -> str:
    distinct = list(dict.fromkeys(options))
    return distinct[0] if len(distinct) == 1 else f"({' | '.join(distinct)})"
