"""How good an example each sentence makes, after Kilgarriff et al.'s GDEX."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

_BEST_LENGTH = 11  # each token more or fewer costs a point
_SHORT_BELOW = 6  # tokens
_RARE_BELOW = 5  # occurrences in the corpus
# A sentence that opens so leans on the one before it.
_LEANING = "^(I|A|Ali|No|Pa|Jer|To|Taj|Ta|On|Ona|Oni|Ovo|Tako|Tada|Zato|Naime|Stoga|Međutim)$"

_DROPPED_PENALTY = 150
_FRAGMENT_PENALTY = 40
_SHORT_PENALTY = 10
_LEANING_PENALTY = 6
_ODD_TOKEN_PENALTY = 5
_RARE_WORD_PENALTY = 4
_CAPITAL_PENALTY = 2  # for each capitalised word but one


class ExampleScorer:
    def __init__(
        self, forms: pa.Array, words: pa.Array, type_word: np.ndarray, type_counts: np.ndarray
    ) -> None:
        """`forms`, `type_word` and `type_counts` have a row for each type."""
        self._is_capitalised = _fits(forms, r"^\p{Lu}")
        self._is_full_stop = _fits(forms, "^[.!?]$")
        self._leans = _fits(forms, _LEANING)
        self._is_odd = ~_fits(forms, r"^(\pL+|[,.!?])$")
        self._is_verb = _fits(words, "_V$")[type_word]
        self._is_rare = (np.bincount(type_word, type_counts) < _RARE_BELOW)[type_word]

    def penalties(
        self, types: np.ndarray, bounds: np.ndarray, search_only: np.ndarray
    ) -> np.ndarray:
        """Lowest for a whole, short sentence of common words.

        `types` has each token's type, and `bounds` each sentence's start and the last one's end.
        `search_only` marks the sentences that a filter dropped.
        """
        starts, lengths = bounds[:-1], np.diff(bounds)
        first, last = types[starts], types[bounds[1:] - 1]

        def tokens_that(test: np.ndarray) -> np.ndarray:
            return np.add.reduceat(test[types], starts, dtype=np.int32)

        has_verb = tokens_that(self._is_verb) > 0
        is_whole = self._is_capitalised[first] & self._is_full_stop[last] & has_verb
        penalty = np.abs(lengths - _BEST_LENGTH)
        penalty[~is_whole] += _FRAGMENT_PENALTY
        penalty[lengths < _SHORT_BELOW] += _SHORT_PENALTY
        penalty[search_only] += _DROPPED_PENALTY
        penalty[self._leans[first]] += _LEANING_PENALTY
        penalty += _ODD_TOKEN_PENALTY * tokens_that(self._is_odd)
        penalty += _RARE_WORD_PENALTY * tokens_that(self._is_rare)
        penalty += _CAPITAL_PENALTY * np.maximum(tokens_that(self._is_capitalised) - 1, 0)
        return np.minimum(penalty, np.iinfo(np.uint8).max).astype(np.uint8)


def _fits(texts: pa.Array, pattern: str) -> np.ndarray:
    return pc.match_substring_regex(texts, pattern).to_numpy(zero_copy_only=False)
