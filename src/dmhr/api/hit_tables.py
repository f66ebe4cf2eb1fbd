"""The tables that are made from a search's hits. `Searches` documents them."""

import re
from typing import cast

import numpy as np
import pandas as pd

from dmhr.api.plain import wildcards_as_expression
from dmhr.api.queries import BY_COLLOCATE, Selection, field_named
from dmhr.api.search import tidied
from dmhr.api.sheets import Rows
from dmhr.core.arrays import first_rows
from dmhr.core.text import WORD_CLASSES, counted
from dmhr.errors import InputError
from dmhr.index import concordance
from dmhr.index.collocates import Window, count_collocates, logdice
from dmhr.index.dispersion import FieldCounts, count_by_field, spread_of_words
from dmhr.index.frequency import ATTRIBUTES, commonest_rows, unsorted_counts
from dmhr.index.query import syntax
from dmhr.index.query.hits import QueryHits
from dmhr.index.query.limits import Deadline
from dmhr.index.query.parser import parse
from dmhr.index.query.values import accepted, words_accepted
from dmhr.index.reader import Index
from dmhr.index.sketch import least_shown

_MILLION = 1e6
_SIGN_OF_A_REGULAR_EXPRESSION = re.compile(r"[][.(){}+^$]|\\[^*?|]")
_NAMED_CLASSES = {"noun": "N", "verb": "V", "adjective": "A", "adverb": "R"}
# Up to so many words are looked for by name, and not by reading the whole corpus.
_MOST_WORDS_BY_NAME = 1000
# The places of a page's hits go in `attrs`, which pandas copies at every step.
_MOST_LISTED_SPANS = 1000


def lines(selection: Selection, top: int | None, page: int, sort: str, context: int) -> Rows:
    _require_rows(top)
    if page < 1:
        raise InputError("`page` starts at 1")
    if top is None and page > 1:
        raise InputError("all lines are on the first page")
    if not 0 <= context <= concordance.MOST_CONTEXT:
        raise InputError(f"the context is 0 to {concordance.MOST_CONTEXT} sentences on each side")
    index = selection.hits.index
    spans, total = concordance.page_of(selection.hits, sort, top, page, selection.seed)
    rows = (
        (line.left, line.match, line.right, *line.fields.values(), line.sentence)
        for line in concordance.lines_of(index, spans, context)
    )
    facts = selection.facts(total)
    if len(spans) <= _MOST_LISTED_SPANS:
        facts["spans"] = list(zip(spans.start.tolist(), spans.end.tolist(), strict=True))
    return Rows(["left", "match", "right", *index.fields, "sentence"], rows, len(spans), facts)


def frequency(selection: Selection, by: str, top: int | None) -> pd.DataFrame:
    _require_rows(top)
    if by in ATTRIBUTES:
        return _frequency_by_attribute(selection, by, top)
    return _frequency_by_field(selection, by, top)


def _frequency_by_attribute(selection: Selection, by: str, top: int | None) -> pd.DataFrame:
    if by.endswith("tag") and selection.hits.index.column("tag").is_empty:
        raise InputError("this corpus has no MULTEXT-East tags")
    needs_syntax = by == "deprel" or by.startswith("head.")
    if needs_syntax and selection.hits.index.column("deprel").is_empty:
        raise InputError("this corpus has no syntax")
    counts = unsorted_counts(selection.hits, by)
    table = commonest_rows(counts, top).to_pandas()
    table["per_million"] = _per_million(selection, table["count"].to_numpy(), selection.tokens)
    return _described(table, selection, int(counts["count"].to_numpy().sum()), by, len(counts))


def _frequency_by_field(selection: Selection, by: str, top: int | None) -> pd.DataFrame:
    counts = count_by_field(selection.hits, field_named(by))
    table = counts.table[:top].copy()
    tokens = table.pop("tokens").to_numpy()
    table["per_million"] = _per_million(selection, table["count"].to_numpy(), tokens)
    by = by.removesuffix(field_named(by)) + counts.by
    _described(table, selection, counts.total, by, len(counts.table))
    table.attrs["in_time"] = counts.in_time
    table.attrs["notes"] += _notes_on(counts)
    return table


def _notes_on(counts: FieldCounts) -> list[str]:
    notes, table = [], counts.table
    if table["count"].sum() > counts.total:
        notes.append("A document with several values counts under each of them.")
    if without_text := int((table.tokens == 0).sum()):
        notes.append(f"There is no text at all from {without_text:,} of these periods.")
    if (table.value == "").any():
        notes.append("The row without a value is of the documents that have none.")
    return [*notes, counts.note] if counts.note else notes


def collocates(
    selection: Selection, size: int | str, top: int | None, min_count: int | None, pos: str | None
) -> pd.DataFrame:
    _require_rows(top)
    index, window = selection.hits.index, Window.parse(size)
    (of_classes,) = _parsed_tests(_of_classes(pos))
    together, total = count_collocates(selection.hits, window)
    least = max(min_count or least_shown(total), 1)
    words = np.flatnonzero(together >= least)
    words = words[accepted(index.words.take(words), of_classes, Deadline())]
    # A sample's counts are scaled up, since the collocates' own counts are of the whole text.
    scale, word_counts = selection.hits_for_each, index.counts_in(selection.hits.part)
    scores = logdice(together[words] * scale, total * scale, word_counts[words])
    best = _highest(scores, top)
    table = pd.DataFrame(
        {
            "word": index.words.take(words[best]).to_pylist(),
            "count": together[words[best]],
            "logdice": scores[best],
        }
    )
    _described(table, selection, total, f"{BY_COLLOCATE}{window}", len(words))
    if least > 1:
        table.attrs["notes"].append(f"A collocate is listed from {counted(least, 'line')}.")
    return table


def word_list_query(pos: str | None, match: str | None) -> str:
    """The CQL of the tokens that a word list counts."""
    tests = [_of_classes(pos)]
    if pattern := tidied(match or ""):
        if _SIGN_OF_A_REGULAR_EXPRESSION.search(pattern):
            expression = re.sub(r'\\.|(")', lambda sign: '\\"' if sign[1] else sign[0], pattern)
        else:
            expression = wildcards_as_expression(pattern)
        tests.insert(0, f'lemma="{expression}"')
    return f"[{' & '.join(tests)}]"


def wordlist(selection: Selection, top: int | None, is_narrowed: bool) -> pd.DataFrame:
    """`is_narrowed` says that the hits are not simply all tokens of some words in the part."""
    _require_rows(top)
    index, part = selection.hits.index, selection.hits.part
    if is_narrowed or top is None or top > _MOST_WORDS_BY_NAME:
        counts, documents = spread_of_words(selection.hits)
        words = _commonest(counts, top)
    else:
        is_listed = _words_meeting(index, selection.search.cql[1:-1])
        counts = np.where(is_listed, index.counts_in(part), 0)
        words = _commonest(counts, top)
        documents = _document_counts(selection, words)
    table = pd.DataFrame(
        {
            "word": index.words.take(words).to_pylist(),
            "count": counts[words],
            "per_million": _per_million(selection, counts[words], selection.tokens),
            "documents": documents[words],
        }
    )
    rows = int(np.count_nonzero(counts))
    return _described(table, selection, int(counts.sum()), "headword", rows)


def _document_counts(selection: Selection, words: np.ndarray) -> np.ndarray:
    """For each word of the index; 0 for all but these."""
    index = selection.hits.index
    if not len(words):
        return np.zeros(len(index.words), np.int64)
    names = index.words.take(words).to_pylist()
    any_of_them = syntax.Or(tuple(syntax.Test("headword", name, literal=True) for name in names))
    hits = QueryHits(index, syntax.OneToken(any_of_them), selection.hits.part)
    return spread_of_words(hits).documents


def _of_classes(pos: str | None) -> str:
    """The CQL test for these parts of speech; by default, for all but punctuation."""
    if not pos:
        return 'headword=".*_[^Z]"'
    letters = _NAMED_CLASSES.get(pos.lower().removesuffix("s"), pos.upper().replace(",", ""))
    if not letters or not set(letters) <= set(WORD_CLASSES):
        raise InputError(
            f"`{pos}` is no part of speech: give N, A, V or R, or several letters of {WORD_CLASSES}"
        )
    return f'headword=".*_{letters}"' if len(letters) == 1 else f'headword=".*_[{letters}]"'


def _words_meeting(index: Index, tests: str) -> np.ndarray:
    """For each word, whether it meets CQL tests of the lemma or the headword, joined by `&`."""
    meets_all = np.ones(len(index.words), bool)
    for test in _parsed_tests(tests):
        meets = np.zeros(len(index.words), bool)
        meets[words_accepted(index, test, Deadline())] = True
        meets_all &= meets
    return meets_all


def _parsed_tests(tests: str) -> list[syntax.Test]:
    token = parse(f"[{tests}]")
    assert isinstance(token, syntax.OneToken)
    condition = token.condition
    joined = condition.conditions if isinstance(condition, syntax.And) else [condition]
    return cast(list[syntax.Test], joined)


def _commonest(counts: np.ndarray, top: int | None) -> np.ndarray:
    words = np.flatnonzero(counts)
    return words[_highest(counts[words], top)]


def _highest(scores: np.ndarray, top: int | None) -> np.ndarray:
    """The rows of the highest scores. Ties keep their order."""
    if top is None or top >= len(scores):
        return np.argsort(-scores, kind="stable")
    return first_rows([lambda rows: -scores[rows]], top)


def _per_million(selection: Selection, counts: np.ndarray, tokens: np.ndarray | int) -> np.ndarray:
    """From a sample, it is an estimate for all hits. A period without text has 0."""
    return _MILLION * selection.hits_for_each * counts / np.maximum(tokens, 1)


def _described(
    table: pd.DataFrame, selection: Selection, total: int, by: str, rows: int
) -> pd.DataFrame:
    table.attrs.update(selection.facts(total), by=by, rows=rows, in_time=False)
    if selection.hits_for_each > 1:
        note = "Counts are of the sample. Figures per million and scores are estimates for all."
        table.attrs["notes"].append(note)
    return table


def _require_rows(top: int | None) -> None:
    if top is not None and top < 1:
        raise InputError("`top` starts at 1")
