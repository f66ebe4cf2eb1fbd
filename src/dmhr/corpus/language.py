"""Languages other than Croatian, by py3langid. It cannot tell Serbian, which word lists do."""

_OURS = ("hr", "bs", "sr")
_PIECES = 5
_PIECE_CHARACTERS = 400
# In log-likelihood. Short or odd Croatian comes out a few points behind a neighbour.
_MARGIN = 25


def other_language(text: str) -> str | None:
    """Its code, judged from five places, so that a foreign motto or abstract decides nothing."""
    import py3langid

    step = max(len(text) // _PIECES, _PIECE_CHARACTERS)
    pieces = [text[start : start + _PIECE_CHARACTERS] for start in range(0, len(text), step)]
    scores = dict(py3langid.rank(" ".join(pieces)))
    best = max(scores, key=scores.__getitem__)
    return best if scores[best] > max(scores[code] for code in _OURS) + _MARGIN else None
