"""Which forms, words, tags and documents a test accepts. No token is read here."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dmhr.core.arrays import expanded_ranges
from dmhr.core.text import lemma_of
from dmhr.index.query import regex, syntax
from dmhr.index.query.limits import Deadline
from dmhr.index.query.syntax import Condition, QueryError, Test
from dmhr.index.reader import Index
from dmhr.index.strings import Strings, lowered


def types_accepted(index: Index, test: Test, deadline: Deadline) -> np.ndarray:
    """In rising order, for a test of `word`, `lc`, `lemma` or `headword`."""
    if test.attribute in ("word", "lc"):
        return _forms_accepted(index.form_strings, test, deadline)
    words = words_accepted(index, test, deadline)
    first_types = index.arrays["word_types"]
    return expanded_ranges(first_types[words], first_types[words + 1])


def accepted(texts: pa.Array, test: Test, deadline: Deadline) -> np.ndarray:
    """For each text, whether the test accepts it."""
    values = _shape(test).values
    if values is None:
        return regex.matching(texts, test.value, deadline)
    return pc.is_in(texts, pa.array(values, texts.type)).to_numpy(zero_copy_only=False)


def documents_accepted(index: Index, condition: Condition | None, deadline: Deadline) -> np.ndarray:
    """For each document, whether its fields meet the condition."""
    match condition:
        case None:
            return np.ones(len(index.document_starts), bool)
        case syntax.Not(negated):
            return ~documents_accepted(index, negated, deadline)
        case syntax.And(parts):
            return np.all([documents_accepted(index, part, deadline) for part in parts], axis=0)
        case syntax.Or(parts):
            return np.any([documents_accepted(index, part, deadline) for part in parts], axis=0)
    assert isinstance(condition, Test)
    if condition.attribute not in index.fields:
        problem = f"documents have no `{condition.attribute}`; they have {', '.join(index.fields)}"
        raise QueryError(problem, condition.position)
    field = index.field(condition.attribute)
    return field.documents_with(accepted(field.values, condition, deadline))


def _shape(test: Test) -> regex.Shape:
    return regex.Shape([test.value], "") if test.literal else regex.shape_of(test.value)


def _forms_accepted(forms: Strings, test: Test, deadline: Deadline) -> np.ndarray:
    in_lower_case = test.attribute == "lc"
    shape = _shape(test)
    if shape.values is not None:
        rows = {
            row
            for value in shape.values
            for row in forms.spelled(value).tolist()
            if value == (lowered(value) if in_lower_case else forms[row])
        }
        return np.array(sorted(rows), np.int64)
    candidates = np.sort(forms.starting(shape.prefix)) if shape.prefix else None
    texts = forms.array if candidates is None else forms.array.take(candidates)
    fits = regex.matching(pc.utf8_lower(texts) if in_lower_case else texts, test.value, deadline)
    return np.flatnonzero(fits) if candidates is None else candidates[fits]


def words_accepted(index: Index, test: Test, deadline: Deadline) -> np.ndarray:
    """A `lemma` is in lower case and without `se`. A test that spells either can ask for it."""
    values = _shape(test).values
    if values is not None:
        words = {word for value in values for word in _words_named(index, test.attribute, value)}
        return np.array(sorted(words), np.int64)
    if test.attribute == "headword":
        return np.flatnonzero(accepted(index.words, test, deadline))
    fits = accepted(index.lemma_strings.array, test, deadline)
    if regex.spells_capital_or_space(test.value):
        fits = fits | accepted(pc.utf8_slice_codeunits(index.words, 0, -2), test, deadline)
    return np.flatnonzero(fits)


def _words_named(index: Index, attribute: str, value: str) -> list[int]:
    if attribute == "headword":
        return [number] if (number := index.number(value)) >= 0 else []
    lemmas = index.lemma_strings
    return [
        word
        for lemma in {value, value.removesuffix(" se")}
        for word in lemmas.spelled(lemma).tolist()
        if value in (lemmas[word], lemma_of(index.words[word].as_py()))
    ]
