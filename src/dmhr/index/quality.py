"""How good an example each sentence makes, after Kilgarriff et al.'s GDEX."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

_BEST_LENGTH, _RARE = 11, 5
# A sentence that opens so leans on the one before it.
_LEANING = "^(I|A|Ali|No|Pa|Jer|To|Taj|Ta|On|Ona|Oni|Ovo|Tako|Tada|Zato|Naime|Stoga|Međutim)$"


class ExampleScorer:
    def __init__(
        self, forms: pa.Array, words: pa.Array, word: np.ndarray, counts: np.ndarray
    ) -> None:
        """`forms`, `word` and `counts` have a row for each type."""

        def fits(texts: pa.Array, pattern: str) -> np.ndarray:
            return pc.match_substring_regex(texts, pattern).to_numpy(zero_copy_only=False)

        self._opens, self._closes = fits(forms, r"^\p{Lu}"), fits(forms, "^[.!?]$")
        self._leans, self._odd = fits(forms, _LEANING), ~fits(forms, r"^(\pL+|[,.!?])$")
        self._verb, self._rare = fits(words, "_V$")[word], (np.bincount(word, counts) < _RARE)[word]

    def penalties(self, kind: np.ndarray, starts: np.ndarray) -> np.ndarray:
        """Lowest for a whole, short sentence of common words. `starts` has the end too."""
        first, last, lengths = starts[:-1], starts[1:] - 1, np.diff(starts)

        def count(flags: np.ndarray) -> np.ndarray:
            return np.add.reduceat(flags, first, dtype=np.int32)

        whole = self._opens[kind[first]] & self._closes[kind[last]] & (count(self._verb[kind]) > 0)
        penalty = 40 * ~whole + 6 * self._leans[kind[first]] + np.abs(lengths - _BEST_LENGTH)
        penalty += 5 * count(self._odd[kind]) + 4 * count(self._rare[kind]) + 10 * (lengths < 6)
        penalty += 2 * np.maximum(count(self._opens[kind]) - 1, 0)
        return np.minimum(penalty, 255).astype(np.uint8)
