"""What a curve of accuracy against dimensions is drawn from. Planning a run imports this."""

from typing import NamedTuple


class Curve(NamedTuple):
    decomposition: str
    exponent: float
    vocabulary: str  # the words of the decomposition's rows
