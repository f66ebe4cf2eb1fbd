"""Finding what separates the columns of a text table, and dividing its lines into cells."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

SAMPLE_LINES = 500
_SPREADSHEET_MARKS = "\t;,|"
_TYPED_MARKS = "\t;|:,"  # people also type `kuća: dom, zgrada`
_DECLARATION = re.compile(r'\ufeff?"?sep=(.)"?[\s,;]*')
_MARK_BESIDES_DECIMAL_COMMAS = re.compile(r"[\t;|]|(?<!\d),|,(?!\d)")
# A mark that divides fewer rows than this is only punctuation.
_LEAST_DIVIDED_SHARE = 0.3
# A mark this near to the best score is as likely as the best one.
_NEAR_BEST = 0.7

RowTest = Callable[[list[str]], bool]
Rows = list[list[str]]
TableTest = Callable[[Rows], bool]


class SplitLine(NamedTuple):
    """One row of a table. With a line break inside a quoted cell, it spans several lines."""

    line: int  # the number of its last line
    cells: list[str]
    text: str  # as in the file


def declared_delimiter(first_line: str) -> str | None:
    """Excel's `sep=;` on the first line."""
    declaration = _DECLARATION.fullmatch(first_line)
    return declaration[1] if declaration else None


def find_delimiter(
    lines: Sequence[str], has_header: TableTest | None = None, prose: bool = False
) -> str | None:
    """The declared mark, or the one that reveals a header, or the one that divides the rows best.

    `prose` says that cells hold running text. None means that no mark divides the lines.
    """
    if lines and (declared := declared_delimiter(lines[0])):
        return declared
    trials = {}
    for mark in _SPREADSHEET_MARKS if prose else _TYPED_MARKS:
        rows = _trial_rows(lines, mark, prose)
        if has_header and has_header(rows):
            return mark
        trials[mark] = rows
    return _most_regular(trials, lines) if prose else _most_dividing(trials, lines)


def _trial_rows(lines: Sequence[str], mark: str | None, prose: bool = False) -> Rows:
    if prose and mark:  # a quoted text may well run past the end of the sample
        return [row for row in csv.reader(lines, delimiter=mark, skipinitialspace=True) if any(row)]
    rows = ([cell.strip() for cell in row.cells] for row in split_lines(lines, mark))
    return [row for row in rows if any(row) and not is_comment(row[0])]


def is_comment(first_cell: str) -> bool:
    return first_cell == "#" or first_cell.startswith("# ")


def _most_regular(trials: dict[str, Rows], lines: Sequence[str]) -> str | None:
    """Prose is full of commas, but only the delimiter gives most rows one width."""
    regularity = {mark: _regularity(rows) for mark, rows in trials.items()}
    best = max(regularity, key=regularity.__getitem__)
    if lines and best not in lines[0] and regularity[best] < _NEAR_BEST:
        return None
    return best


def _regularity(rows: Rows) -> float:
    """The largest share of the text that lies in several divided rows of one width."""
    rows_by_width = Counter(len(row) for row in rows)
    characters_by_width: Counter[int] = Counter()
    for row in rows:
        characters_by_width[len(row)] += sum(map(len, row))
    regular = [
        characters_by_width[width]
        for width, count in rows_by_width.items()
        if width > 1 and count >= min(2, len(rows))
    ]
    return max(regular, default=0) / max(characters_by_width.total(), 1)


def _most_dividing(trials: dict[str, Rows], lines: Sequence[str]) -> str | None:
    """Lists of words differ in length, so any row with two cells speaks for a mark."""
    shares = {mark: _share_wider_than(1, rows) for mark, rows in trials.items()}
    best_share = max(shares.values())
    sample = "".join(lines)
    if best_share < _LEAST_DIVIDED_SHARE or _has_only_decimal_commas(lines):
        return None
    likely = [mark for mark, share in shares.items() if share >= _NEAR_BEST * best_share]
    for mark in likely:
        # Punctuation inside a cell has a space after it; a spreadsheet's delimiter has none.
        unspaced = len(re.findall(f"[{mark}][^ \\d]", sample))
        if mark == "\t" or unspaced >= len(trials[mark]) / 2:
            return mark
    return likely[0]


def _share_wider_than(width: int, rows: Rows) -> float:
    return sum(len(row) > width for row in rows) / max(len(rows), 1)


def _has_only_decimal_commas(lines: Sequence[str]) -> bool:
    """As in `kuća dom 7,5`, where spaces separate the columns."""
    if any(map(_MARK_BESIDES_DECIMAL_COMMAS.search, lines)):
        return False
    return _share_wider_than(2, _trial_rows(lines, None)) > 0.5


def split_lines(
    lines: Sequence[str], delimiter: str | None, is_row: RowTest | None = None, quoted: bool = True
) -> Iterator[SplitLine]:
    """Without a delimiter, white space separates the cells. Lines keep their ends.

    A stray quotation mark is only a character, and never swallows the rows below it: neither
    lines with tabs as their delimiter, nor those whose cells `is_row` recognises.
    """
    start = 0
    while start < len(lines):
        line, row = lines[start], None
        if delimiter and quoted and '"' in line:
            row = _quoted_row(lines, start, delimiter, is_row)
        if row is None:
            cells = [_unquoted(cell) for cell in line.rstrip("\r\n").split(delimiter)]
            row = SplitLine(start + 1, cells, line)
        yield row
        start = row.line


def _quoted_row(
    lines: Sequence[str], start: int, delimiter: str, is_row: RowTest | None
) -> SplitLine | None:
    """The row that begins at `start`, or None if its quotation marks are not those of CSV."""
    remaining = (lines[index] for index in range(start, len(lines)))
    reader = csv.reader(remaining, delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        cells = next(reader)
    except csv.Error:
        return None
    end = start + reader.line_num
    quoted_lines = [line for cell in cells if "\n" in cell for line in cell.splitlines()]
    if delimiter == "\t" and any("\t" in line for line in quoted_lines):
        return None
    if is_row and any(is_row(line.split(delimiter)) for line in quoted_lines):
        return None
    return SplitLine(end, cells, "".join(lines[start:end]))


def _unquoted(cell: str) -> str:
    quoted = '"' in cell and re.fullmatch(r'\s*"(.*)"\s*', cell)
    return quoted[1].replace('""', '"') if quoted else cell
