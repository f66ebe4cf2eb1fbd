"""A cache whose hits run no Python code."""

from collections.abc import Callable

_MOST_ENTRIES = 500_000


class Memo(dict[str, str]):
    def __init__(self, function: Callable[[str], str]) -> None:
        self.function = function

    def __missing__(self, key: str) -> str:
        value = self.function(key)
        if len(self) >= _MOST_ENTRIES:
            self.clear()
        if len(key) <= 40:
            self[key] = value
        return value
