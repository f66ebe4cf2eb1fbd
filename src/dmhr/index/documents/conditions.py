"""The conditions of `--in`, such as `portal=index.hr` and `date=2020..2023-06`."""

import re
import unicodedata
from calendar import monthrange
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dmhr.errors import InputError
from dmhr.index.documents.dates import UNITS, readings_of
from dmhr.index.documents.field import composed_texts
from dmhr.index.documents.table import DocumentTable, counted_documents

_CONDITION = re.compile(r"(?P<field>[^=<>]*)(?P<operator>==|>=|<=|=|>|<)(?P<value>.*)", re.DOTALL)
# The first date may end in a full stop of its own: `1.3.2024...5.3.2024.`
_RANGE = re.compile(r"(?P<first>.*?)\.?\.\.(?P<last>.*)")
_EQUALITIES = ("=", "==")
_VALUES_IN_AN_ERROR = 10
_EARLIEST, _LATEST = date.min.toordinal(), date.max.toordinal()
# After other conditions, it stands for the documents that do not meet them.
REST = "(the rest)"


class PartCondition(NamedTuple):
    """With `=` the value may be a pattern, a date or a range. With `==` it is literal."""

    field: str
    operator: str
    value: str

    @classmethod
    def parse(cls, text: str) -> "PartCondition":
        """A text without an operator is the name of a source."""
        if match := _CONDITION.fullmatch(text):
            return cls(match["field"].strip(), match["operator"], match["value"].strip())
        return cls("source", "=", text.strip())

    @classmethod
    def exactly(cls, field: str, value: str, documents: DocumentTable) -> "PartCondition":
        """The plainest condition that just the documents with this value meet."""
        means_more = "*" in value or value.startswith("=") or documents.dated_field(field)
        return cls(field, "==" if means_more else "=", value)

    def __str__(self) -> str:
        return f"{self.field}{self.operator}{self.value}"


class ChosenDocuments(NamedTuple):
    chosen: np.ndarray  # for each document
    note: str  # on the documents that may belong there, though their dates do not tell


class _Outcome(NamedTuple):
    """For each document, whether it meets a condition, and whether it may."""

    surely: np.ndarray
    possibly: np.ndarray


class _Period(NamedTuple):
    """Its first and last day, by their ordinal numbers."""

    first: int
    last: int


def select(conditions: Sequence[PartCondition], documents: DocumentTable) -> ChosenDocuments:
    surely, possibly = _outcome_of_all(conditions, documents)
    note = ""
    if undecided := int(np.count_nonzero(possibly & ~surely)):
        note = (
            f"This part leaves out {counted_documents(undecided)} whose date is missing, "
            "unreadable or not exact enough."
        )
    if not surely.any():
        wanted = ", ".join(f"`{condition}`" for condition in conditions)
        if len(conditions) > 1:
            wanted = f"these conditions together: {wanted}"
        raise InputError(f"no document meets {wanted}. {note}".removesuffix(". "))
    return ChosenDocuments(surely, note)


def _outcome_of_all(conditions: Sequence[PartCondition], documents: DocumentTable) -> _Outcome:
    """The conditions with `=` on one field are alternatives. All others must hold together."""
    alternatives: dict[object, list[_Outcome]] = {}
    rest = PartCondition.parse(REST)
    if rest in conditions:
        place = max(place for place, condition in enumerate(conditions) if condition == rest)
        if not place:
            raise InputError(f"`{REST}` must follow the conditions whose rest it is")
        others = ~_outcome_of_all(conditions[:place], documents).surely
        alternatives[REST] = [_Outcome(others, others)]
        conditions = conditions[place + 1 :]
    for condition in conditions:
        field = documents.dated_field(condition.field) or condition.field
        group = field if condition.operator == "=" else condition
        alternatives.setdefault(group, []).append(_outcome(condition, documents))
    return _Outcome(*np.all([np.any(group, axis=0) for group in alternatives.values()], axis=0))


def _outcome(condition: PartCondition, documents: DocumentTable) -> _Outcome:
    field, operator, value = condition
    dated, _, unit = field.rpartition(":")
    is_unit = unit in UNITS and field not in documents.fields
    if operator not in _EQUALITIES or (operator == "=" and is_unit and ".." in value):
        return _within(_period_of(condition), dated if is_unit else field, documents)
    is_period = _RANGE.fullmatch(value) or any(readings_of(value))
    if operator == "=" and is_period and documents.dated_field(field):
        return _within(_period_of(condition), field, documents)
    values = documents.field(field).values
    fitting = _fitting_values(condition, values)
    if not fitting.any():
        some = ", ".join(filter(None, values[:_VALUES_IN_AN_ERROR].to_pylist()))
        raise InputError(f"no document has `{value}` as its {field}; some have {some}")
    meeting = documents.field(field).documents_with(fitting)
    return _Outcome(meeting, meeting)


def _fitting_values(condition: PartCondition, values: pa.Array) -> np.ndarray:
    field, operator, value = condition
    literal = pc.equal(values, value).to_numpy(zero_copy_only=False)
    if operator == "==" or (literal.any() and "*" not in value):
        return literal
    # A Mac stores the accents of a file's name apart from their letters.
    composed = composed_texts(values)
    pattern = ".*".join(map(re.escape, unicodedata.normalize("NFC", value).split("*")))
    patterns = [pattern]
    if field == "file":  # it may go without its source, or by its bare name, or by a folder's
        patterns += [f"[^/]*/{pattern}", f".*/{pattern}", f"(.*/)?{pattern.rstrip('/')}/.*"]
    for whole in patterns:
        fitting = pc.match_substring_regex(composed, f"(?s)^{whole}$")
        if fitting.true_count:
            break
    return fitting.to_numpy(zero_copy_only=False)


def _within(period: _Period, field: str, documents: DocumentTable) -> _Outcome:
    if not documents.dated_field(field):
        raise InputError(documents.no_dates_in(field))
    dates = documents.dates(field)
    periods = [_days_of(text) for text in dates.values.to_pylist()]
    first, last = np.array(periods).reshape(-1, 2).T
    is_dated = first > _EARLIEST
    inside = is_dated & (first >= period.first) & (last <= period.last)
    overlapping = (last >= period.first) & (first <= period.last)
    return _Outcome(dates.documents_with(inside), dates.documents_with(overlapping))


def _period_of(condition: PartCondition) -> _Period:
    _, operator, value = condition
    if operator == "=" and (ends := _RANGE.fullmatch(value)):
        period = _Period(_typed(ends["first"]).first, _typed(ends["last"]).last)
        if period.first > period.last:
            raise InputError(f"`{condition}` ends before it begins")
        return period
    if not value:
        raise InputError(f"`{condition}` needs a date")
    typed = _typed(value)
    return {
        "=": typed,
        ">=": _Period(typed.first, _LATEST),
        ">": _Period(typed.last + 1, _LATEST),
        "<=": _Period(_EARLIEST, typed.last),
        "<": _Period(_EARLIEST, typed.first - 1),
    }[operator]


def _typed(text: str) -> _Period:
    """The open end of a range is empty, and stands for all time."""
    meanings = sorted(set(filter(None, readings_of(text))))
    if text.strip() and not meanings:
        raise InputError(f"`{text}` is not a date; write one as 2024, 2024-03 or 15. 3. 2024.")
    if len(meanings) > 1:
        raise InputError(f"`{text}` is ambiguous; write {meanings[0]} or {meanings[1]}")
    return _days_of(meanings[0] if meanings else "")


def _days_of(text: str) -> _Period:
    """Of a year, a month or a day. A missing date may be any day."""
    match [int(number) for number in text.split("-") if number]:
        case [year]:
            first, last = date(year, 1, 1), date(year, 12, 31)
        case [year, month]:
            first, last = date(year, month, 1), date(year, month, monthrange(year, month)[1])
        case [year, month, day]:
            first = last = date(year, month, day)
        case _:
            return _Period(_EARLIEST, _LATEST)
    return _Period(first.toordinal(), last.toordinal())
