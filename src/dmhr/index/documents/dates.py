"""Dates as people write them. A date is given as `2024`, `2024-03` or `2024-03-15`."""

import re
from collections.abc import Sequence
from datetime import date, timedelta
from typing import NamedTuple

# How many characters of such a date each unit takes.
UNITS = {"year": 4, "month": 7, "day": 10}

# Each month's Croatian name in any case, its international name, and its Roman number.
_MONTHS = (
    "sije[čc](?:anj|nj[au])|sij|jan(?:uar[auy]?)?|i",
    "velja[čc][aei]|velj|feb(?:ruar[auy]?)?|ii",
    "o[žz]uj(?:ak|k[au])|o[žz]u|mar(?:t[au]?|ch)?|iii",
    "trav(?:anj|nj[au])|tra|apr(?:il[au]?)?|iv",
    "svib(?:anj|nj[au])|svi|maj[au]?|may|v",
    "lip(?:anj|nj[au])?|jun[aeiu]?|vi",
    "srp(?:anj|nj[au])?|jul[aiuy]?|vii",
    "kolovoz[au]?|kol|a[uv]g(?:ust[au]?)?|viii",
    "ruj(?:an|n[au])?|sep(?:t|temb(?:[ae]r|r[au]))?|ix",
    "listopad[au]?|lis|o[ck]t(?:ob(?:[ae]r|r[au]))?|x",
    "studen(?:i|oga?|om[eu]?)|stu|nov(?:emb(?:[ae]r|r[au]))?|xi",
    "prosin(?:ac|c[au])|pro|dec(?:emb(?:[ae]r|r[au]))?|xii",
)
_MONTH_NAMES = [re.compile(names) for names in _MONTHS]
_WEEKDAYS = "pon|uto|sri|[čc]et|pet|sub|ned|mon|tue|wed|thu|fri|sat|sun"
_WEEKDAY = re.compile(rf"^(?:u )?(?:{_WEEKDAYS})[^\W\d]*\W+")
# A time of day with its zone. The date stays as written, which is the local one.
_TIME = re.compile(
    r"(?:(?<=\d)t|[ ,|/-]+(?:u |at )?)\d{1,2}:\d\d\b.*$|,? u \d{1,2}(?:\.\d\d)? ?(?:h|sat\w*)$"
)
_END = re.compile(r"\.?(?: ?(?:g|god|godin[ae])\.?)?$")

_YEAR, _MONTH, _DAY = r"(?P<year>[12]\d{3})", r"(?P<month>\d\d?)", r"(?P<day>\d\d?)"
_NAMED_MONTH, _GAP = r"(?P<month>[^\W\d]+)", r"[ .,/-]+"
_FORMS = [
    re.compile(form)
    for form in (
        rf"{_YEAR}(?:\.0)?",  # a table with gaps gives whole numbers a decimal point
        rf"{_YEAR}{_GAP}{_MONTH}(?:{_GAP}{_DAY})?",
        rf"{_YEAR}(?P<month>\d\d)(?P<day>\d\d)",
        rf"{_DAY}\. ?{_MONTH}[. ] ?{_YEAR}",
        rf"(?:{_DAY}(?:st|nd|rd|th)?{_GAP})?{_NAMED_MONTH}{_GAP}{_YEAR}",
        rf"{_NAMED_MONTH}{_GAP}{_DAY}(?:st|nd|rd|th)?{_GAP}{_YEAR}",
        rf"{_MONTH}{_GAP}{_YEAR}",
    )
]
# Europe writes the day first here, and America the month.
_EITHER_ORDER = re.compile(rf"(?P<first>\d\d?) ?[/-] ?(?P<second>\d\d?) ?[/-] ?{_YEAR}")
_SPREADSHEET_DAYS = re.compile(r"(?P<days>[1-7]\d{4})(?:[.,]\d+)?")
_SPREADSHEET_EPOCH = date(1899, 12, 30)
_UNIX_TIME = re.compile(r"(?P<seconds>\d{9,10})(?:\d{3})?(?:\.\d+)?")
_UNIX_EPOCH = date(1970, 1, 1)


class Readings(NamedTuple):
    """What a text means in either order of day and month; empty where it is no date."""

    day_first: str
    month_first: str


class ReadDates(NamedTuple):
    dates: list[str]  # empty for a text that is no date
    is_ambiguous: list[bool]  # then only its year is given


def readings_of(text: str, numbers_are_dates: bool = False) -> Readings:
    """A bare count of days or seconds is a date only if `numbers_are_dates`."""
    text = _WEEKDAY.sub("", " ".join(text.lower().split()))
    text = _END.sub("", _TIME.sub("", text))
    if match := _EITHER_ORDER.fullmatch(text):
        year, first, second = match["year"], match["first"], match["second"]
        return Readings(_checked(year, second, first), _checked(year, first, second))
    meaning = ""
    if match := next(filter(None, (form.fullmatch(text) for form in _FORMS)), None):
        meaning = _checked(**match.groupdict())
    elif numbers_are_dates:
        meaning = _counted_date(text)
    return Readings(meaning, meaning)


def read_dates(texts: Sequence[str], numbers_are_dates: bool = False) -> ReadDates:
    """The dates of one file. `03/04/2024` follows the order that its other dates prove, if any."""
    readings = [readings_of(text, numbers_are_dates) for text in texts]
    proves_day_first = any(reading.day_first and not reading.month_first for reading in readings)
    proves_month_first = any(reading.month_first and not reading.day_first for reading in readings)
    result = ReadDates([], [])
    for day_first, month_first in readings:
        has_two_meanings = bool(day_first and month_first) and day_first != month_first
        is_ambiguous = has_two_meanings and proves_day_first == proves_month_first
        if is_ambiguous:
            result.dates.append(day_first[: UNITS["year"]])
        elif has_two_meanings and proves_month_first:
            result.dates.append(month_first)
        else:
            result.dates.append(day_first or month_first)
        result.is_ambiguous.append(is_ambiguous)
    return result


def _checked(year: str, month: str | None = None, day: str | None = None) -> str:
    """Empty if the calendar has no such date."""
    if month is None:
        return year
    try:
        exact = date(int(year), _month_number(month), int(day or 1))
    except ValueError:
        return ""
    return exact.isoformat()[: UNITS["day" if day else "month"]]


def _month_number(month: str) -> int:
    """0 for an unknown name."""
    if month.isdecimal():
        return int(month)
    numbers = (number for number, names in enumerate(_MONTH_NAMES, 1) if names.fullmatch(month))
    return next(numbers, 0)


def _counted_date(text: str) -> str:
    if match := _SPREADSHEET_DAYS.fullmatch(text):
        return (_SPREADSHEET_EPOCH + timedelta(days=int(match["days"]))).isoformat()
    if match := _UNIX_TIME.fullmatch(text):
        return (_UNIX_EPOCH + timedelta(seconds=int(match["seconds"]))).isoformat()
    return ""
