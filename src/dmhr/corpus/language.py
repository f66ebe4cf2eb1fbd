"""Languages other than Croatian, by py3langid. It cannot tell Serbian, which word lists do."""

_OURS = ("hr", "bs", "sr")
_PIECE = 400
# In log-likelihood. Short or odd Croatian comes out a few points behind a neighbour.
_MARGIN = 25


def other_language(text: str) -> str | None:
    """Its code, judged from five places, so that a foreign motto or abstract decides nothing."""
    import py3langid

    step = max(len(text) // 5, _PIECE)
    scores = dict(py3langid.rank(" ".join(text[n : n + _PIECE] for n in range(0, len(text), step))))
    best = max(scores, key=scores.__getitem__)
    return best if scores[best] > max(scores[code] for code in _OURS) + _MARGIN else None
