"""Groups of mutual synonyms, as proposals for new synsets."""

from collections import defaultdict
from itertools import combinations

import pandas as pd

# A further word joins if each of its pairs has this share of the first pair's score.
_SHARE = 0.6
# Of the sum over both words of log(1 + nearer neighbours): each is among the other's first few.
_MUTUAL = 2.8


def synonym_groups(pairs: pd.DataFrame, known: set[str]) -> pd.DataFrame:
    """Grown from the best pairs of words that are not `known`. No pair is in two groups."""
    new = ~pairs["first"].isin(known) & ~pairs.second.isin(known)
    free = pairs[new & ~pairs.related_in_form & (pairs["rank"] <= _MUTUAL)]
    free = free.sort_values("score", ascending=False, kind="stable")
    ranked = list(free[["first", "second", "score"]].itertuples(index=False))
    links: dict[str, dict[str, float]] = defaultdict(dict)
    for first, second, score in ranked:
        links[first][second] = links[second][first] = score
    rows = []
    for first, second, score in ranked:
        if second not in links[first]:
            continue
        group = [first, second]
        for other in links[first]:
            if all(links[word].get(other, -1) >= _SHARE * score for word in group):
                group.append(other)
        scores = [links[a].pop(b) + links[b].pop(a) for a, b in combinations(group, 2)]
        rows.append((sorted(group), sum(scores) / 2 / len(scores)))
    table = pd.DataFrame(rows, columns=["words", "score"])
    return table.sort_values("score", ascending=False, kind="stable", ignore_index=True)
