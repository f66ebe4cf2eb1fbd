"""Groups of mutual synonyms, as proposals for new synsets."""

from collections import defaultdict
from itertools import combinations

import pandas as pd

# A further word joins if each of its pairs has this share of the first pair's score.
_LEAST_SHARE_OF_SCORE = 0.6
# The feature `rank` sums log(1 + nearer neighbours) over both words. Up to this value, each word
# is among the other's first few neighbours.
_HIGHEST_RANK = 2.8


def synonym_groups(pairs: pd.DataFrame, known: set[str]) -> pd.DataFrame:
    """Grown from the best pairs of words that are not `known`. No pair is in two groups."""
    both_new = ~pairs["first"].isin(known) & ~pairs.second.isin(known)
    usable = pairs[both_new & ~pairs.related_in_form & (pairs["rank"] <= _HIGHEST_RANK)]
    best_first = usable.sort_values("score", ascending=False, kind="stable")
    ranked = list(best_first[["first", "second", "score"]].itertuples(index=False))
    # The scores of the pairs that are in no group yet, from either word.
    unused: dict[str, dict[str, float]] = defaultdict(dict)
    for pair in ranked:
        unused[pair.first][pair.second] = unused[pair.second][pair.first] = pair.score

    rows = []
    for pair in ranked:
        if pair.second not in unused[pair.first]:
            continue
        group = _grown(pair.first, pair.second, unused)
        scores = []
        for first, second in combinations(group, 2):
            scores.append(unused[first].pop(second))
            del unused[second][first]
        rows.append((sorted(group), sum(scores) / len(scores)))
    table = pd.DataFrame(rows, columns=["words", "score"])
    return table.sort_values("score", ascending=False, kind="stable", ignore_index=True)


def _grown(first: str, second: str, scores: dict[str, dict[str, float]]) -> list[str]:
    """The two words, and each further one that pairs well with all that are already there."""
    least_score = _LEAST_SHARE_OF_SCORE * scores[first][second]
    group = [first, second]
    for other in scores[first]:
        if all(other in scores[word] and scores[word][other] >= least_score for word in group):
            group.append(other)
    return group
