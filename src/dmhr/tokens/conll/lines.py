"""Find the lines and fields of a batch of CoNLL text, without making Python strings."""

import codecs

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

_TAB, _NEWLINE, _RETURN, _SPACE, _HASH = b"\t\n\r #"
# A byte of Arrow's validity bitmap in which the items 0, 2, 4 and 6 are null.
_EVERY_OTHER_NULL = 0b10101010


class Lines:
    """The lines of UTF-8 text that ends with a newline.

    The public arrays have an item for each line: `start` and `end` are byte offsets, `columns`
    counts its fields, and `comment` and `blank` say what it is. Methods take line numbers.
    """

    def __init__(self, text: bytes) -> None:
        self._text = text
        raw = np.frombuffer(text, np.uint8)
        # A field ends at a tab or a newline. Their codes are adjacent, and smaller bytes wrap
        # around in the subtraction, so one comparison finds both.
        self._field_ends = np.flatnonzero(raw - _TAB <= _NEWLINE - _TAB).astype(np.int32)
        last_field = np.flatnonzero(raw[self._field_ends] == _NEWLINE)
        self._first_field = np.r_[0, last_field[:-1] + 1]
        self.columns = last_field - self._first_field + 1
        self.end = self._field_ends[last_field]
        self.start = np.r_[0, self.end[:-1] + 1].astype(np.int32)

        # Files joined by `cat` have byte-order marks in the middle too.
        for line in np.flatnonzero(raw[self.start] == codecs.BOM_UTF8[0]):
            if text.startswith(codecs.BOM_UTF8, self.start[line]):
                self.start[line] += len(codecs.BOM_UTF8)

        first_byte = raw[self.start]
        self.comment = first_byte == _HASH
        only_return = (first_byte == _RETURN) & (self.end == self.start + 1)
        self.blank = (first_byte == _NEWLINE) | only_return
        indented = np.flatnonzero((first_byte <= _SPACE) & ~self.blank)
        self.blank[indented] = self.match(indented, r"^[ \t\r]*$")

    def fields(self, lines: np.ndarray, first: int, last: int) -> pa.DictionaryArray:
        """Columns `first` to `last` of these lines, with the tabs between them."""
        coded = self._slices_with_gaps(*self._bounds(lines, first, last)).dictionary_encode()
        _validity, code_buffer = coded.indices.buffers()
        codes_with_gaps = np.frombuffer(code_buffer, np.int32, 2 * len(lines))
        return pa.DictionaryArray.from_arrays(codes_with_gaps[1::2], coded.dictionary, safe=False)

    def field_has(self, lines: np.ndarray, column: int, part: str) -> np.ndarray:
        start, end = self._bounds(lines, column, column)
        has_part = end - start >= len(part)
        long_enough = np.flatnonzero(has_part)
        fields = self._slices_with_gaps(start[long_enough], end[long_enough]).drop_null()
        has_part[long_enough] = pc.match_substring(fields, part).to_numpy(zero_copy_only=False)
        return has_part

    def _bounds(self, lines: np.ndarray, first: int, last: int) -> tuple[np.ndarray, np.ndarray]:
        first_field = self._first_field.take(lines)
        start = self._field_ends[first - 1 :].take(first_field) + 1 if first else self.start[lines]
        return start, self._field_ends[last:].take(first_field)

    def whole(self, lines: np.ndarray) -> pa.Array:
        return self._slices_with_gaps(self.start[lines], self.end[lines]).drop_null()

    def match(self, lines: np.ndarray, pattern: str) -> np.ndarray:
        return pc.match_substring_regex(self.whole(lines), pattern).to_numpy(zero_copy_only=False)

    def _slices_with_gaps(self, start: np.ndarray, end: np.ndarray) -> pa.Array:
        """A view of the text in which each slice follows a null that covers the gap before it.

        Arrow's strings must be adjacent, and the nulls make them so without a copy.
        """
        items = 2 * len(start)
        offsets = np.zeros(items + 1, np.int32)
        offsets[1::2] = start
        offsets[2::2] = end
        validity = np.full(items // 8 + 1, _EVERY_OTHER_NULL, np.uint8)
        buffers = [pa.py_buffer(part) for part in (validity, offsets, self._text)]
        return pa.Array.from_buffers(pa.string(), items, buffers)
