"""A line of a page, as the layout needs it."""

from typing import NamedTuple

INITIAL_SIZE = 1.7  # the least ratio of a dropped capital's size to its line's


class PrintedLine(NamedTuple):
    text: str
    size: float
    font: str
    baseline: float  # from the foot of the page
    opening_mark: str  # the raised mark that it starts with, as a note does
    marks: list[str]  # the others that were taken out of it
    initial: str  # a large capital before it, if the file does not say that a space follows
