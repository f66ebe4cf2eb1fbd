"""Rules that turn a word into its lemma by its ending, learned from examples."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable
from os.path import commonprefix

LONGEST_SUFFIX = 8
# How many examples the estimate from a shorter suffix is worth.
SMOOTHING = 2.0
# How much likelier a lemma is for having been seen elsewhere.
KNOWN_ODDS = 100.0

Rule = tuple[int, str]  # letters to cut, and the ending to add


class SuffixRules:
    def __init__(self, examples: Iterable[tuple[str, str]]) -> None:
        self.rules: dict[str, Counter[Rule]] = defaultdict(Counter)
        for word, lemma in examples:
            stem = len(commonprefix([word, lemma]))
            cut = len(word) - stem
            for length in range(cut, min(len(word), LONGEST_SUFFIX) + 1):
                self.rules[word[len(word) - length :]][cut, lemma[stem:]] += 1

    def guesses(self, word: str) -> dict[str, float]:
        """Possible lemmas with their probabilities, which longer suffixes refine."""
        odds: dict[Rule, float] = {}
        for length in range(min(len(word), LONGEST_SUFFIX) + 1):
            if seen := self.rules.get(word[len(word) - length :]):
                total = seen.total() + SMOOTHING
                odds = {rule: SMOOTHING * odds[rule] / total for rule in odds}
                for rule, count in seen.items():
                    odds[rule] = odds.get(rule, 0) + count / total
        return {word[: len(word) - cut] + ending: p for (cut, ending), p in odds.items()}

    def lemma(self, word: str, known: Container[str]) -> str:
        guesses = self.guesses(word)
        best = max(guesses, key=lambda g: guesses[g] * KNOWN_ODDS ** (g in known), default=word)
        return best or word
