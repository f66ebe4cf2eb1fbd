"""Rules that turn a word into its lemma by its ending, learned from examples."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable
from os.path import commonprefix
from typing import NamedTuple

LONGEST_SUFFIX = 8
# How many examples the estimate from a shorter suffix is worth.
SMOOTHING = 2.0
# How much likelier a lemma is for having been seen elsewhere.
KNOWN_ODDS = 100.0


class _SuffixChange(NamedTuple):
    letters_cut: int
    ending: str

    def applied(self, word: str) -> str:
        return word[: len(word) - self.letters_cut] + self.ending


class SuffixRules:
    def __init__(self, examples: Iterable[tuple[str, str]]) -> None:
        """Learn from pairs of a word and its lemma."""
        self._changes_by_suffix: dict[str, Counter[_SuffixChange]] = defaultdict(Counter)
        for word, lemma in examples:
            stem_length = len(commonprefix([word, lemma]))
            change = _SuffixChange(len(word) - stem_length, lemma[stem_length:])
            for suffix in _suffixes(word, shortest=change.letters_cut):
                self._changes_by_suffix[suffix][change] += 1

    def guesses(self, word: str) -> dict[str, float]:
        """Possible lemmas with their probabilities, which longer suffixes refine."""
        probability: dict[_SuffixChange, float] = {}
        for suffix in _suffixes(word, shortest=0):
            if seen := self._changes_by_suffix.get(suffix):
                total = seen.total() + SMOOTHING
                for change in probability:
                    probability[change] = SMOOTHING * probability[change] / total
                for change, count in seen.items():
                    probability[change] = probability.get(change, 0) + count / total
        return {change.applied(word): probability[change] for change in probability}

    def lemma(self, word: str, known: Container[str]) -> str:
        """The likeliest guess; the word itself if there is none."""
        odds = self.guesses(word)
        for guess in odds:
            if guess in known:
                odds[guess] *= KNOWN_ODDS
        return max(odds, key=odds.__getitem__, default=word) or word


def _suffixes(word: str, shortest: int) -> list[str]:
    longest = min(len(word), LONGEST_SUFFIX)
    return [word[len(word) - length :] for length in range(shortest, longest + 1)]
