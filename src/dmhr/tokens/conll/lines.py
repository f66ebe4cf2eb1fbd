"""Find the lines and fields of a batch of CoNLL text, without making Python strings."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

COLUMNS = 10
_TAB, _NEWLINE, _RETURN, _SPACE, _HASH = b"\t\n\r #"
_BOM = "\ufeff".encode()


class Lines:
    """The lines of UTF-8 text that ends with a newline."""

    def __init__(self, text: bytes) -> None:
        self.text = text
        raw = np.frombuffer(text, np.uint8)
        self.breaks = np.flatnonzero(raw - _TAB <= _NEWLINE - _TAB).astype(np.int32)
        last_break = np.flatnonzero(raw[self.breaks] == _NEWLINE)
        self.first_break = np.r_[0, last_break[:-1] + 1]
        self.columns = last_break - self.first_break + 1
        self.end = self.breaks[last_break]
        self.start = np.r_[0, self.end[:-1] + 1].astype(np.int32)

        # Files joined by `cat` have byte-order marks in the middle too.
        for line in np.flatnonzero(raw[self.start] == _BOM[0]):
            self.start[line] += len(_BOM) * text.startswith(_BOM, self.start[line])
        first = raw[self.start]
        self.comment = first == _HASH
        self.blank = (first == _NEWLINE) | ((first == _RETURN) & (self.end == self.start + 1))
        indented = np.flatnonzero((first <= _SPACE) & ~self.blank)
        self.blank[indented] = self.match(indented, r"^[ \t\r]*$")

    def fields(self, lines: np.ndarray, first: int, last: int) -> pa.DictionaryArray:
        """Columns `first` to `last` of these lines, with the tabs between them."""
        breaks = self.first_break[lines]
        start = self.breaks[breaks + first - 1] + 1 if first else self.start[lines]
        coded = self._spans(start, self.breaks[breaks + last]).dictionary_encode()
        codes = np.frombuffer(coded.indices.buffers()[1], np.int32, 2 * len(lines))[1::2]
        return pa.DictionaryArray.from_arrays(codes, coded.dictionary, safe=False)

    def whole(self, lines: np.ndarray) -> pa.Array:
        return self._spans(self.start[lines], self.end[lines]).drop_null()

    def match(self, lines: np.ndarray, pattern: str) -> np.ndarray:
        return pc.match_substring_regex(self.whole(lines), pattern).to_numpy(zero_copy_only=False)

    def _spans(self, start: np.ndarray, end: np.ndarray) -> pa.Array:
        """A view of the text in which each span follows a null that covers the gap before it."""
        offsets = np.zeros(2 * len(start) + 1, np.int32)
        offsets[1::2], offsets[2::2] = start, end
        valid = np.full(len(start) // 4 + 1, 0b10101010, np.uint8)
        buffers = [pa.py_buffer(part) for part in (valid, offsets, self.text)]
        return pa.Array.from_buffers(pa.string(), 2 * len(start), buffers)
