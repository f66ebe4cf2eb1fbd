"""A batch of whole sentences as the rules for headwords see it."""

from collections.abc import Callable, Collection

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dmhr.tokens.table import coded
from dmhr.tokens.trees import Trees

# What tests have said of each value of a column. Batches with the same dictionaries can share it.
Tested = dict[tuple[str, ...], np.ndarray]
_SHORT_FORM_LETTERS = 5


class Batch(Trees):
    """The trees, with their forms and the order of their tokens.

    Its words are the headwords so far: in the dictionary's spelling, without capitals or `se`.
    """

    def __init__(self, table: pa.Table, tested: Tested | None = None) -> None:
        super().__init__(table, "headword")
        self.forms, form_code = coded(table, "form")
        self.form_code = np.append(form_code, len(self.forms))
        opens_sentence = np.append(table["position"].to_numpy() == 1, True)
        self.sentence = np.cumsum(opens_sentence, dtype=np.int32)
        # The token before, within the sentence.
        self.previous = self.rows - 1
        self.previous[opens_sentence] = self.none
        self.is_parsed = np.append(table["head"].to_numpy() >= 0, False)
        self._tested = {} if tested is None else tested

    def form(self, pattern: str) -> np.ndarray:
        """Tokens whose whole form matches this regular expression."""
        of_form = self._once(("form", pattern), lambda: _is_whole_match(self.forms, pattern))
        return of_form.take(self.form_code)

    def short_form(self, pattern: str) -> np.ndarray:
        """The same, but quicker, for a pattern of five letters at most."""

        def test() -> pa.Array:
            is_short = pc.less_equal(pc.utf8_length(self.forms), _SHORT_FORM_LETTERS)
            matches = _is_whole_match(self.forms.filter(is_short), pattern)
            return pc.replace_with_mask(is_short, is_short, matches)

        return self._once(("short form", pattern), test).take(self.form_code)

    def word(self, words: Collection[str]) -> np.ndarray:
        of_word = self._once(("word", *words), lambda: pc.is_in(self.words, pa.array(list(words))))
        return of_word.take(self.word_code)

    def word_matches(self, pattern: str) -> np.ndarray:
        """Tokens whose word has a match of this regular expression."""
        of_word = self._once(
            ("match", pattern), lambda: pc.match_substring_regex(self.words, pattern)
        )
        return of_word.take(self.word_code)

    def _once(self, name: tuple[str, ...], test: Callable[[], pa.Array]) -> np.ndarray:
        if name not in self._tested:
            self._tested[name] = np.append(test().to_numpy(zero_copy_only=False), False)
        return self._tested[name]

    def nearest_before(self, rows: np.ndarray, wanted: np.ndarray, unit: np.ndarray) -> np.ndarray:
        """For each row, the last wanted token before it that has the same `unit`, or `none`."""
        candidates = np.append(np.flatnonzero(wanted), self.none)
        nearest = candidates[np.searchsorted(candidates, rows) - 1]
        return np.where(unit[nearest] == unit[rows], nearest, self.none)

    def nearest_after(self, rows: np.ndarray, wanted: np.ndarray, unit: np.ndarray) -> np.ndarray:
        """For each row, the next wanted token after it that has the same `unit`, or `none`."""
        candidates = np.append(np.flatnonzero(wanted), self.none)
        nearest = candidates[np.searchsorted(candidates, rows, "right")]
        return np.where(unit[nearest] == unit[rows], nearest, self.none)


def _is_whole_match(texts: pa.Array, pattern: str) -> pa.Array:
    return pc.match_substring_regex(texts, f"^(?:{pattern})$")
