"""Weighing the evidence for each lemma that a tagged form may have."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from dmhr.annotate.lemmas.grammar import uninflected
from dmhr.annotate.lemmas.guesses import Guesser, acronym_in, regular_readings
from dmhr.annotate.lemmas.lexicon import Lexicon, Reading, closed_tags
from dmhr.annotate.lemmas.token import Token


class Weights(NamedTuple):
    """Roughly log odds, set on hr500k's dev file."""

    same_type: float = 2.0  # participle or not; the kind of pronoun
    same_gender: float = 1.0
    same_inflection: float = 1.5
    other_pos: float = -4.0
    rare_ending: float = -2.0
    guessed: float = -3.0
    guessed_beside_old: float = -3.0  # where an old ending would explain the form
    against_the_tag: float = -1.0
    lower_case_elsewhere: float = -4.0
    table: float = 0.5
    annotator: float = 1.0
    rules: float = 0.7
    corpus: float = 0.7  # times the log of the word's frequency in its other forms
    corpus_if_unlisted: float = 1.2


_PARTICIPLES = ("Ap", "Rr")
_UNSEEN = 0.02  # the frequency of a word that has no other form in the corpus

Counted = Iterable[tuple[Token, int]]
Word = tuple[str, str]
Options = dict[Reading, float]
Scored = list[tuple[Token, int, Options]]


class _Form(NamedTuple):
    """What is known of a lower-cased form, whatever its tag."""

    text: str
    listed: str | None  # its lemma in the table
    by_rules: str
    readings: list[Reading]
    commonest_tag: str
    lower_share: float  # of its tokens


class Chooser:
    """Both methods take the corpus's distinct tokens and their counts, by lower-cased form."""

    def __init__(self, lexicon: Lexicon, weights: Weights = Weights()) -> None:
        self._lexicon, self._weights, self._guesser = lexicon, weights, Guesser()
        self._readings = lru_cache(500_000)(lexicon.readings)
        self._frequency: dict[Word, float] = defaultdict(float)

    def learn(self, counted: Counted) -> None:
        """Estimate each word's frequency, sharing a token among the words that it may be."""
        for _, scored in self._by_form(counted):
            for word, share in _shares(scored).items():
                self._frequency[word] += share

    def choose(self, counted: Counted) -> Iterator[tuple[Token, Token]]:
        """Each token, and the token with its chosen lemma."""
        for form, scored in self._by_form(counted):
            weight = self._weights.corpus if form.listed else self._weights.corpus_if_unlisted
            support = {w: weight * self._support(w, own) for w, own in _shares(scored).items()}
            for token, _, options in scored:
                _, best = max((score + support[own.word], own) for own, score in options.items())
                yield token, token.with_lemma(best.lemma, _new_tag(best, token.msd))

    def _support(self, word: Word, in_this_form: float) -> float:
        """A form is no evidence for its own lemma, unless the word has no other."""
        frequency = self._frequency.get(word, 0) - in_this_form * (word[1] in "NAVPXY")
        return math.log(max(frequency, 0) + _UNSEEN)

    def _by_form(self, counted: Counted) -> Iterator[tuple[_Form, Scored]]:
        for text, group in groupby(counted, lambda item: item[0].form.lower()):
            tokens, tags = list(group), Counter[str]()
            for token, count in tokens:
                tags[token.msd] += count
            lower = sum(count for token, count in tokens if token.form == text)
            form = _Form(
                text,
                self._lexicon.table.get(text),
                self._guesser.by_rules(text),
                self._readings(text),
                tags.most_common(1)[0][0],
                lower / tags.total(),
            )
            yield form, [(token, count, self._options(token, form)) for token, count in tokens]

    def _options(self, token: Token, form: _Form) -> Options:
        proposed, tag, weights = token.lemma.lower(), token.msd, self._weights
        if fixed := _without_choice(token, form):
            return {fixed: 0}
        options = {own: weights.rare_ending * own.rare for own in form.readings}
        for lemma in {proposed, form.by_rules}:
            options |= {Reading(lemma, own): 0 for own in closed_tags(lemma, form.text)}
        known = bool(options) and (form.listed is not None or not all(own.rare for own in options))
        if tag.startswith("Np") and token.form[0].isupper():
            doubtful = form.lower_share > 0.5 or (known and token.form.isupper())
            doubt = weights.lower_case_elsewhere * doubtful
            options |= {Reading(name, tag): doubt for name in self._names(token)}
        elif not known:
            # A tagger is least sure of unknown words, so they all take their commonest class.
            tag = tag if tag[0] == form.commonest_tag[0] else form.commonest_tag
            score = weights.guessed_beside_old if options else 0
            for lemma in self._guesser.lemmas(form.text, tag, {proposed, form.by_rules}):
                options.setdefault(Reading(lemma, tag), weights.guessed + score)
            # These win only where the corpus has the word in other forms.
            for lemma, own in regular_readings(form.text):
                unlikely = weights.against_the_tag - weights.other_pos * (own[0] != tag[0])
                options.setdefault(Reading(lemma, own), weights.guessed + score + unlikely)
        votes = (
            (form.listed, weights.table),
            (proposed, weights.annotator),
            (form.by_rules, weights.rules),
        )
        return {
            reading: score
            + _fit(reading.tag, tag, weights)
            + sum(weight for lemma, weight in votes if lemma == reading.lemma.lower())
            for reading, score in sorted(options.items())
        }

    def _names(self, token: Token) -> set[str]:
        if token.form.isupper():
            return {token.form}
        form = token.form.lower()
        proposed = {token.lemma.lower(), self._guesser.by_rules(token.form).lower()}
        names = self._guesser.lemmas(form, token.msd, proposed)
        names.add(self._lexicon.table.get(token.form, min(names)).lower())
        # With the form's own capitals, as in McDonald.
        return {
            "".join(
                old if old.lower() == new else new
                for old, new in zip(token.form, name, strict=False)
            )
            + name[len(form) :]
            for name in names
        }


def _without_choice(token: Token, form: _Form) -> Reading | None:
    """Numbers, signs, abbreviations and foreign names stay as they are written."""
    tag = token.msd
    if acronym := acronym_in(token.form):
        return Reading(acronym, tag)
    if form.text.endswith(".") and form.text[0].isalpha():
        return Reading(token.form, tag if tag.startswith("Mr") else "Y")
    if not form.text[-1].isalpha() or "." in form.text or tag.startswith(("Md", "Mr")):
        return Reading(token.form, tag)
    ordinary = form.lower_share > (0 if form.listed else 0.5) or form.text in uninflected()
    return Reading(token.form, tag) if tag[0] in "XY" and not ordinary else None


def _new_tag(reading: Reading, tag: str) -> str | None:
    same = reading.tag[0] == tag[0] and reading.word[1] == Reading("", tag).word[1]
    return None if same else reading.tag


def _fit(own: str, tag: str, weights: Weights) -> float:
    """How well a reading's tag agrees with the annotator's. What it leaves open agrees."""
    if own[0] != tag[0]:
        return weights.other_pos
    if own[0] == "N":
        gender = own[2:3] == tag[2:3]
        inflection = gender and tag[3:].startswith(own[3:5])
        return weights.same_gender * gender + weights.same_inflection * inflection
    if own[0] == "V":
        return weights.same_gender + weights.same_inflection * tag[2:].startswith(own[2:])
    same_type = (own[:2] in _PARTICIPLES) == (tag[:2] in _PARTICIPLES)
    same_type &= own[0] != "P" or own[:2] == tag[:2]
    return weights.same_gender + weights.same_inflection - weights.same_type * (not same_type)


def _shares(scored: Scored) -> dict[Word, float]:
    shares: dict[Word, float] = defaultdict(float)
    for _, count, options in scored:
        odds: dict[Word, float] = defaultdict(float)
        for reading, score in options.items():
            odds[reading.word] = max(odds[reading.word], math.exp(score))
        total = sum(odds.values())
        for word, own in odds.items():
            shares[word] += count * own / total
    return shares
