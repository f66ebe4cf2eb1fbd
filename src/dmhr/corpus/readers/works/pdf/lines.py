"""The printed lines of one page, with accents on their letters and without the marks of notes.

Asking PDFium where a character stands is slow, so it is asked only about a few in each line.
"""

import ctypes
import math
import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from itertools import groupby, pairwise
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium

from dmhr.corpus.readers.text_blocks import when_raised
from dmhr.corpus.readers.works.pdf.printed import INITIAL_SIZE, PrintedLine

# PDFium marks a hyphen at the end of a line so, and does not end the line there.
_LINE_END_HYPHENS = "\x02\ufffe"
_PIECE_OF_A_LINE = re.compile(f"[^\r\n{_LINE_END_HYPHENS}]+[{_LINE_END_HYPHENS}]?")
# TeX's fonts have no Đ, and use the Icelandic letter that looks the same.
_MENDED = str.maketrans(dict.fromkeys(_LINE_END_HYPHENS, "-") | {"Ð": "Đ"})
# TeX prints an accent as a character of its own, over or under its letter.
_COMBINING = dict(
    zip(
        "`´ˆ˜¯˘˙¨˚˝ˇ¸",
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327",
        strict=True,
    )
)
_STROKED = {"d¯": "đ", "D¯": "Đ"}
_IN_A_MARK = frozenset("0123456789*∗†‡[](),–")
_LONGEST_FONT_NAME = 128
# As shares of the size of the type:
_WORD_SPACE = 0.15
_SAME_LINE = 0.6  # the most by which two baselines of one line differ
_RAISED_BY = 0.15


class _Glyph(NamedTuple):
    left: float
    right: float
    baseline: float
    size: float


class PageReader:
    """A row is a line as the numbers of its characters."""

    def __init__(self, text_page: Any) -> None:
        self._page = text_page.raw
        codes = (pdfium.FPDFText_GetUnicode(self._page, n) for n in range(text_page.count_chars()))
        self._characters = [chr(code) for code in codes]
        self._glyph = cache(self._measure)

    def lines(self) -> Iterator[PrintedLine]:
        for row in self._rows():
            yield self._line(row)

    def _measure(self, number: int) -> _Glyph:
        box, matrix = pdfium.FS_RECTF(), pdfium.FS_MATRIX()
        left, baseline = ctypes.c_double(), ctypes.c_double()
        pdfium.FPDFText_GetLooseCharBox(self._page, number, box)
        pdfium.FPDFText_GetMatrix(self._page, number, matrix)
        pdfium.FPDFText_GetCharOrigin(self._page, number, left, baseline)
        size = pdfium.FPDFText_GetFontSize(self._page, number) * math.hypot(matrix.c, matrix.d)
        return _Glyph(box.left, box.right, baseline.value, abs(size))

    def _font(self, number: int) -> str:
        name = ctypes.create_string_buffer(_LONGEST_FONT_NAME)
        pdfium.FPDFText_GetFontInfo(self._page, number, name, len(name), None)
        return name.value.decode(errors="replace")

    def _text(self, row: list[int]) -> str:
        return "".join([self._characters[number] for number in row])

    def _printed(self, row: list[int]) -> list[int]:
        return [number for number in row if self._characters[number].strip()]

    def _is_guessed_space(self, number: int) -> bool:
        return pdfium.FPDFText_IsGenerated(self._page, number) == 1

    def _rows(self) -> list[list[int]]:
        """PDFium also breaks a line after a superscript. Such pieces are joined again."""
        rows: list[list[int]] = []
        last = None  # the printed character before the piece
        for piece in _PIECE_OF_A_LINE.finditer("".join(self._characters)):
            row = list(range(*piece.span()))
            if not _COMBINING.keys().isdisjoint(piece[0]):
                self._put_accents_on_letters(row)
            if not (printed := self._printed(row)):
                continue
            if last is not None and self._goes_on(last, printed[0]):
                line_break = piece.start() - 1
                if self._characters[line_break] == "\n" and self._are_apart(last, printed[0]):
                    self._characters[line_break] = " "
                    rows[-1].append(line_break)
                rows[-1] += row
            else:
                rows.append(row)
            last = printed[-1]
        return rows

    def _goes_on(self, earlier: int, later: int) -> bool:
        first, second = self._glyph(earlier), self._glyph(later)
        size = max(first.size, second.size)
        is_level = abs(first.baseline - second.baseline) < _SAME_LINE * size
        return is_level and first.left < second.left < first.right + size

    def _are_apart(self, earlier: int, later: int) -> bool:
        first, second = self._glyph(earlier), self._glyph(later)
        return second.left - first.right > _WORD_SPACE * min(first.size, second.size)

    def _put_accents_on_letters(self, row: list[int]) -> None:
        """An accent may come anywhere in the row. One over no letter is an apostrophe."""
        characters = self._characters
        letters = [n for n in row if characters[n].isalpha() and characters[n] not in _COMBINING]
        for number in row:
            accent = characters[number]
            if accent not in _COMBINING:
                continue
            middle = (self._glyph(number).left + self._glyph(number).right) / 2
            # The letter is usually the next one.
            for letter in sorted(letters, key=lambda letter: abs(letter - number - 1)):
                if self._glyph(letter).left < middle < self._glyph(letter).right:
                    characters[letter] = _accented(characters[letter], accent)
                    characters[number] = ""
                    break
        self._remove_false_spaces(row)

    def _remove_false_spaces(self, row: list[int]) -> None:
        """Those that PDFium guessed around an accent that has now gone to its letter."""
        printed = self._printed(row)
        for earlier, later in pairwise(printed):
            if "" in self._characters[earlier + 1 : later]:
                between = range(earlier + 1, later)
                for number in between:
                    self._characters[number] = ""
                if self._are_apart(earlier, later):
                    self._characters[between[0]] = " "

    def _line(self, row: list[int]) -> PrintedLine:
        printed = self._printed(row)
        letters = [number for number in printed if self._characters[number].isalpha()] or printed
        ordinary = letters[len(letters) // 2]
        body = self._glyph(ordinary)

        def is_raised(number: int) -> bool:
            if self._characters[number] not in _IN_A_MARK:
                return False
            return self._glyph(number).baseline - body.baseline > _RAISED_BY * body.size

        initial = ""
        if len(printed) > 1 and self._is_initial(printed[0], printed[1], body):
            initial, row = self._characters[printed[0]], row[row.index(printed[1]) :]
        text, opening_mark, marks = "", "", []
        for raised, numbers in groupby(row, is_raised):
            piece = self._text(list(numbers)).replace("∗", "*")
            shown = when_raised(piece, text) if raised else piece
            if raised and not shown and text.strip():
                marks += piece.split(",")
            elif raised and not shown:
                opening_mark = piece
            text += shown
        return PrintedLine(
            text=text.strip().translate(_MENDED),
            size=body.size,
            font=self._font(ordinary),
            baseline=body.baseline,
            opening_mark=opening_mark,
            marks=marks,
            initial=initial,
        )

    def _is_initial(self, first: int, second: int, body: _Glyph) -> bool:
        is_large = self._glyph(first).size > INITIAL_SIZE * max(body.size, self._glyph(second).size)
        between = range(first + 1, second)
        return is_large and len(between) > 0 and all(map(self._is_guessed_space, between))


def _accented(letter: str, accent: str) -> str:
    composed = unicodedata.normalize("NFC", letter.replace("ı", "i") + _COMBINING[accent])
    return _STROKED.get(letter + accent, composed)
