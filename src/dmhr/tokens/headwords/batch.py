"""A batch of whole sentences as the rules for headwords see it."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dmhr.tokens.table import coded
from dmhr.tokens.trees import Trees, spread


class Batch(Trees):
    """The trees, with their forms and the order of their tokens.

    Its words are the headwords so far: in the dictionary's spelling, without capitals or `se`.
    """

    def __init__(self, table: pa.Table) -> None:
        super().__init__(table, "headword")
        self.forms, form_code = coded(table, "form")
        self.form_code = np.append(form_code, len(self.forms))
        opens_sentence = np.append(table["position"].to_numpy() == 1, True)
        self.sentence = np.cumsum(opens_sentence)
        # The token before, within the sentence.
        self.previous = np.where(opens_sentence, self.none, self.rows - 1)
        self.is_parsed = np.append(table["head"].to_numpy() >= 0, False)

    def form(self, pattern: str) -> np.ndarray:
        """Tokens whose whole form matches this regular expression."""
        return spread(pc.match_substring_regex(self.forms, f"^(?:{pattern})$"), self.form_code)

    def word_matches(self, pattern: str) -> np.ndarray:
        """Tokens whose word has a match of this regular expression."""
        return spread(pc.match_substring_regex(self.words, pattern), self.word_code)

    def nearest_before(self, wanted: np.ndarray, unit: np.ndarray) -> np.ndarray:
        """For each token, the last wanted token before it that has the same `unit`, or `none`."""
        latest = np.maximum.accumulate(np.where(wanted, self.rows, -1))
        nearest = np.append(-1, latest[:-1])
        return np.where((nearest >= 0) & (unit[nearest] == unit), nearest, self.none)

    def nearest_after(self, wanted: np.ndarray, unit: np.ndarray) -> np.ndarray:
        """For each token, the next wanted token after it that has the same `unit`, or `none`."""
        soonest = np.minimum.accumulate(np.where(wanted, self.rows, self.none)[::-1])[::-1]
        nearest = np.append(soonest[1:], self.none)
        return np.where(unit[nearest] == unit, nearest, self.none)
