"""How good an example each sentence makes, after Kilgarriff et al.'s GDEX."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

_BEST_LENGTH, _RARE = 11, 5
# A sentence that opens so leans on the one before it.
_LEANING = "^(I|A|Ali|No|Pa|Jer|To|Taj|Ta|On|Ona|Oni|Ovo|Tako|Tada|Zato|Naime|Stoga|Međutim)$"


class Judge:
    def __init__(self, forms: pa.Array, words: pa.Array, counts: np.ndarray) -> None:
        def fits(texts: pa.Array, pattern: str) -> np.ndarray:
            return pc.match_substring_regex(texts, pattern).to_numpy(zero_copy_only=False)

        self._opens, self._closes = fits(forms, r"^\p{Lu}"), fits(forms, "^[.!?]$")
        self._leans, self._odd = fits(forms, _LEANING), ~fits(forms, r"^(\pL+|[,.!?])$")
        self._verb, self._rare = fits(words, "_V$"), counts < _RARE

    def penalties(self, form: np.ndarray, word: np.ndarray, starts: np.ndarray) -> np.ndarray:
        """Lowest for a whole, short sentence of common words. `starts` has the end too."""
        first, last, lengths = starts[:-1], starts[1:] - 1, np.diff(starts)

        def count(flags: np.ndarray) -> np.ndarray:
            return np.add.reduceat(flags, first, dtype=np.int64)

        whole = self._opens[form[first]] & self._closes[form[last]] & (count(self._verb[word]) > 0)
        penalty = 40 * ~whole + 6 * self._leans[form[first]] + np.abs(lengths - _BEST_LENGTH)
        penalty += 5 * count(self._odd[form]) + 4 * count(self._rare[word]) + 10 * (lengths < 6)
        penalty += 2 * np.maximum(count(self._opens[form]) - 1, 0)
        return np.minimum(penalty, 255).astype(np.uint8)
