"""A cache whose hits run no Python code."""

from collections.abc import Callable
from typing import TypeVar

_MOST_ENTRIES = 500_000
_LONGEST_KEY = 40  # longer ones seldom come again
T = TypeVar("T")


class Memo(dict[str, T]):
    def __init__(self, function: Callable[[str], T]) -> None:
        self.function = function

    def __missing__(self, key: str) -> T:
        value = self.function(key)
        if len(self) >= _MOST_ENTRIES:
            self.clear()
        if len(key) <= _LONGEST_KEY:
            self[key] = value
        return value
