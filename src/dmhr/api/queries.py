"""From the text of a concordance query to the tokens that the index is to find."""

from typing import NamedTuple

from dmhr.api.search import cleaned, split_tag
from dmhr.api.words import Resolved, Resolver
from dmhr.core.text import is_reflexive, lemma_of
from dmhr.corpus.tokenise import split_text
from dmhr.errors import InputError
from dmhr.index.query import syntax

_MOST_TOKENS = 20


class Term(NamedTuple):
    """One token of a query: any of these words, or this form in any capitals."""

    words: list[str]
    form: str | None = None

    def pattern(self) -> syntax.OneToken:
        if self.form:
            return syntax.OneToken(syntax.Test("lc", self.form, literal=True))
        tests = (syntax.Test("headword", word, literal=True) for word in self.words)
        return syntax.OneToken(syntax.Or(tuple(tests)))


class Query(NamedTuple):
    """`words` has the one word that the whole text was taken for, if it was."""

    terms: list[Term]
    words: list[Resolved]

    def pattern(self) -> syntax.Pattern:
        tokens = tuple(term.pattern() for term in self.terms)
        return tokens[0] if len(tokens) == 1 else syntax.Sequence(tokens)

    def __str__(self) -> str:
        return " ".join(f'"{term.form}"' if term.form else term.words[0] for term in self.terms)


def parse_query(words: Resolver, text: str, as_typed: bool) -> Query:
    """A lemma stands for all its forms, unless the query is to be taken `as_typed`."""
    if word := _one_word(words, text, as_typed):
        return Query([Term([word.word])], [word])
    terms = []
    for piece in text.split():
        if exact := _exact_words(words, piece):
            terms.append(Term(exact))
            continue
        for sentence in split_text(piece):
            terms += [_term(words, token, as_typed) for token in sentence.forms]
    if not 0 < len(terms) <= _MOST_TOKENS:
        raise InputError(f"give a word, or a phrase of up to {_MOST_TOKENS} words")
    return Query(terms, [])


def _exact_words(words: Resolver, text: str) -> list[str]:
    """For text with a tag, such as `težak_N`."""
    _, tag = split_tag(text)
    return words.with_lemma(text) if tag else []


def _one_word(words: Resolver, text: str, as_typed: bool) -> Resolved | None:
    """The word that the whole text is: exactly, as its lemma, or as a reflexive verb."""
    if len(exact := _exact_words(words, text)) == 1:
        return Resolved(text, exact[0])
    readings = [] if as_typed else words.search.readings(text)
    if readings and (is_reflexive(readings[0]) or lemma_of(readings[0]) == cleaned(text)):
        return words.in_corpus(text)
    return None


def _term(words: Resolver, token: str, as_typed: bool) -> Term:
    as_form = Term([], cleaned(token))
    if as_typed or not token[0].isalpha():
        return as_form
    with_lemma = words.with_lemma(token)
    if not with_lemma:
        return as_form
    # A form that is a rare word's lemma too, as `kuće` may be, is meant as a form.
    readings = words.search.readings(token)
    if readings and readings[0] not in with_lemma:
        return as_form
    return Term(with_lemma)
