"""The readings that one tagged token may have, each with a score.

The scores use the token, its form's spelling in the corpus and the lexicons. The frequencies of
the words come later, in `choice`.
"""

import re
from functools import cache, partial
from typing import NamedTuple

from dmhr.annotate.lemmas.grammar import irregular, uninflected
from dmhr.annotate.lemmas.guesses import Guesser, acronym_in, regular_lemmas, regular_readings
from dmhr.annotate.lemmas.homographs import DECIDED
from dmhr.annotate.lemmas.lexicon import LemmaAndPos, Lexicon, Reading, closed_class_readings
from dmhr.annotate.lemmas.token import Token
from dmhr.annotate.lemmas.weights import Weights, tag_agreement

ReadingScores = dict[Reading, float]

_NAME, _ABBREVIATION, _PUNCTUATION = "Np", "Y", "Z"
_FOREIGN = "X"
_SHORT_FOREIGN_WORD, _LEAST_FOREIGN_SHARE = 3, 0.25
_CONTENT_CLASSES = "NVAR"
_UNSPEAKABLE = re.compile("[bcčćdđfghjklmnpqsštvwxzž]+r?")  # no vowel or syllabic r, as in `km`
_IN_DIGITS, _ROMAN_NUMERAL = "Md", "Mr"
# Up to these lengths, capitals make an acronym of a known word (`SAD`) and of an unknown one.
_SHORT_ACRONYM, _LONG_ACRONYM = 3, 6


class FormFacts(NamedTuple):
    """What is known of a lower-cased form, whatever its tag."""

    text: str
    table_lemma: str | None  # None if hrLex lacks the form
    rules_lemma: str  # by LemmaGen's rules, which answer for any form
    lexicon_readings: list[Reading]
    only_word: LemmaAndPos | None  # if the table lists the form, and all its readings are of one
    commonest_tag: str
    lower_case_share: float  # of its tokens
    foreign_share: float  # by the annotator's tags

    @property
    def mostly_lower_case(self) -> bool:
        return self.lower_case_share > 0.5


class CandidateScorer:
    def __init__(self, lexicon: Lexicon, weights: Weights) -> None:
        self._lexicon = lexicon
        self._weights = weights
        if_unknown = weights._replace(other_pos=weights.other_pos_if_unknown)
        self._agreement = cache(partial(tag_agreement, weights=weights))
        self._agreement_if_unknown = cache(partial(tag_agreement, weights=if_unknown))
        self._guesser = Guesser()

    def facts_of(self, text: str, counted_tokens: list[tuple[Token, int]]) -> FormFacts:
        """`counted_tokens` are all those whose form is `text` in lower case."""
        tag_counts: dict[str, int] = {}
        total = in_lower_case = foreign = 0
        for token, count in counted_tokens:
            tag = token.msd
            tag_counts[tag] = tag_counts.get(tag, 0) + count
            total += count
            if token.form == text:
                in_lower_case += count
            if tag[0] == _FOREIGN:
                foreign += count
        table_lemma = self._lexicon.table.get(text)
        readings = self._lexicon.readings(text)
        words = {reading.word for reading in readings}
        return FormFacts(
            text=text,
            table_lemma=table_lemma,
            rules_lemma=self._guesser.by_rules(text),
            lexicon_readings=readings,
            only_word=words.pop() if table_lemma is not None and len(words) == 1 else None,
            commonest_tag=max(tag_counts, key=tag_counts.__getitem__),
            lower_case_share=in_lower_case / total,
            foreign_share=foreign / total,
        )

    def scores(self, token: Token, form: FormFacts) -> ReadingScores:
        """The token's possible readings, sorted, and never none."""
        if only_reading := _reading_as_written(token, form):
            return {only_reading: 0}

        token = _in_ordinary_case(token, form)
        tag = token.msd
        proposed = {token.lemma.lower(), form.rules_lemma}
        candidates = self._known_readings(form, proposed)
        is_known = _is_known(form, candidates)
        if tag.startswith(_NAME) and token.form[0].isupper():
            candidates |= self._name_readings(token, form, is_known)
        elif is_known and _lacks_noun(candidates, tag):
            for lemma in regular_lemmas(form.text, tag):
                candidates[Reading(lemma, tag, doubtful=True)] = self._weights.missing_noun
        elif not is_known:
            # A tagger is least sure of unknown words, so they all take their commonest class.
            if tag[0] != form.commonest_tag[0]:
                tag = form.commonest_tag
            guesses = self._guessed_readings(form, tag, proposed, beside_old=bool(candidates))
            candidates = guesses | candidates

        agreement = self._agreement if is_known else self._agreement_if_unknown
        votes = self._votes(token, form)
        return {
            reading: score + agreement(reading.tag, tag) + votes.get(reading.lemma.lower(), 0.0)
            for reading, score in sorted(candidates.items())
        }

    def _known_readings(self, form: FormFacts, proposed: set[str]) -> ReadingScores:
        """The lexicon's readings, and the proposed lemmas that are in the closed word lists."""
        scores: ReadingScores = {}
        for reading in form.lexicon_readings:
            scores[reading] = self._weights.rare_ending if reading.rare else 0
        if form.text in irregular():
            scores[Reading(*irregular()[form.text])] = self._weights.irregular
        for lemma in proposed:
            for reading in closed_class_readings(lemma, form.text):
                scores[reading] = 0
        return scores

    def _name_readings(self, token: Token, form: FormFacts, is_known: bool) -> ReadingScores:
        """For a capitalised token that the annotator takes for a name."""
        looks_ordinary = form.mostly_lower_case or (is_known and token.form.isupper())
        is_interjection = "I" in uninflected().get(form.text, ()) and not token.form.isupper()
        score = self._weights.lower_case_elsewhere if looks_ordinary or is_interjection else 0
        return {Reading(name, token.msd): score for name in self._name_lemmas(token, form)}

    def _name_lemmas(self, token: Token, form: FormFacts) -> set[str]:
        if token.form.isupper():
            return {token.form}
        proposed = {token.lemma.lower(), self._guesser.by_rules(token.form).lower()}
        names = self._guesser.lemmas(token.form.lower(), token.msd, proposed)
        if form.table_lemma and not form.table_lemma.islower():  # the table knows the name
            names.add(form.table_lemma.lower())
        return {_with_capitals_of(token.form, name) for name in names}

    def _guessed_readings(
        self, form: FormFacts, tag: str, proposed: set[str], beside_old: bool
    ) -> ReadingScores:
        """For an unknown form. `beside_old` says that a rare or old ending would explain it."""
        weights = self._weights
        guess_score = weights.guessed
        if beside_old:
            guess_score += weights.guessed_beside_old
        lemmas = self._guesser.lemmas(form.text, tag, proposed)
        scores = {Reading(lemma, tag): guess_score for lemma in lemmas}

        # Guesses that ignore the tag win only where the corpus has the word in other forms.
        for reading in regular_readings(form.text):
            if reading.tag[0] == tag[0] == "A" and not _is_bare_stem(reading.lemma, form.text):
                continue  # it would only be the guessed adjective in another spelling
            penalty = weights.against_the_tag
            if reading.tag[0] != tag[0]:
                penalty -= weights.other_pos_if_unknown  # which `tag_agreement` would charge on top
            scores.setdefault(reading, guess_score + penalty)
        return scores

    def _votes(self, token: Token, form: FormFacts) -> dict[str | None, float]:
        """For the lemmas that the table, the annotator and the rules propose."""
        weights, annotators_lemma = self._weights, token.lemma.lower()
        votes = {form.table_lemma: weights.table}
        votes[annotators_lemma] = votes.get(annotators_lemma, 0.0) + weights.annotator
        votes[form.rules_lemma] = votes.get(form.rules_lemma, 0.0) + weights.rules
        return votes


def _is_known(form: FormFacts, readings: ReadingScores) -> bool:
    """Rare readings alone make a form known only if the table lists it too."""
    if form.table_lemma is not None:
        return bool(readings)
    return any(not reading.rare for reading in readings)


def _is_bare_stem(lemma: str, form: str) -> bool:
    return form.startswith(lemma) and not lemma.endswith("i")


def _lacks_noun(readings: ReadingScores, tag: str) -> bool:
    """Whether the tag is a common noun's, and none of the lexicon's readings has it."""
    return tag.startswith("Nc") and not any(tag.startswith(reading.tag) for reading in readings)


def _in_ordinary_case(token: Token, form: FormFacts) -> Token:
    """A word in capitals, unless it is an acronym, gets its lemma as if it had just the first."""
    if not token.form.isupper() or token.lemma.isupper():
        return token
    if form.table_lemma:
        is_word = not form.table_lemma.isupper() and len(form.text) > _SHORT_ACRONYM
    else:
        is_word = len(form.text) > _LONG_ACRONYM
    return token._replace(form=token.form.capitalize()) if is_word else token


def _reading_as_written(token: Token, form: FormFacts) -> Reading | None:
    """Numbers, signs, abbreviations and foreign words leave no choice. None for all others."""
    tag = token.msd
    if token.lemma.endswith(DECIDED):
        return Reading(token.lemma.removesuffix(DECIDED), tag if tag[0] in "VR" else "Vm")
    # A tagger that seldom saw `tebe` or `komu` takes them for nouns, and does so every time.
    listed = irregular().get(form.text)
    if listed and tag[0] == "N" and (reading := Reading(*listed)).tag[0] == "P":
        return reading
    if tag[0] in _CONTENT_CLASSES and not any(map(str.isalpha, token.form)):
        has_digit = any(map(str.isdigit, token.form))
        return Reading(token.form, _IN_DIGITS if has_digit else _PUNCTUATION)
    if tag[0] in f"{_CONTENT_CLASSES}XY" and _is_unspeakable(token.form):
        return Reading(token.form, _ABBREVIATION)
    if token.form.islower() and _is_short_foreign_word(form):
        return Reading(token.form, tag if tag[0] == _FOREIGN else _FOREIGN)
    if acronym := acronym_in(token.form):
        return Reading(acronym, tag)
    if form.text.endswith(".") and form.text[0].isalpha():
        return Reading(token.form, tag if tag.startswith(_ROMAN_NUMERAL) else _ABBREVIATION)
    is_number = tag.startswith((_IN_DIGITS, _ROMAN_NUMERAL))
    if is_number or not form.text[-1].isalpha() or "." in form.text:
        return Reading(token.form, tag)
    if tag[0] in "XY" and not _is_ordinary_word(form):
        return Reading(token.form, tag)
    return None


def _is_unspeakable(form: str) -> bool:
    is_small_word = form in uninflected() or form in irregular()  # `s`, `k`
    return not is_small_word and _UNSPEAKABLE.fullmatch(form) is not None


def _is_short_foreign_word(form: FormFacts) -> bool:
    """`von`, `per`. The annotator calls many an old Croatian word foreign too, but few so short."""
    is_unknown = not form.lexicon_readings and form.text not in uninflected()
    is_short = len(form.text) <= _SHORT_FOREIGN_WORD
    return is_unknown and is_short and form.foreign_share >= _LEAST_FOREIGN_SHARE


def _is_ordinary_word(form: FormFacts) -> bool:
    """Whether to overrule an annotator that calls the form foreign or an abbreviation."""
    if form.text in uninflected():
        return True
    return form.lower_case_share > 0 if form.table_lemma else form.mostly_lower_case


def _with_capitals_of(form: str, lemma: str) -> str:
    """`McDonalda` and `mcdonald` give `McDonald`."""
    letters = [
        written if written.lower() == letter else letter
        for written, letter in zip(form, lemma, strict=False)
    ]
    return "".join(letters) + lemma[len(form.lower()) :]
