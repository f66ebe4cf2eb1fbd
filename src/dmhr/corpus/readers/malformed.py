"""Lines that do not fit their file's format."""

from dmhr.corpus.drops import Drops
from dmhr.errors import InputError


class Malformed:
    """Counts the lines that are skipped. A file made mostly of them is in another format."""

    def __init__(self, where: str, expected: str, drops: Drops) -> None:
        self.where, self.expected, self.drops = where, expected, drops
        self.count = self.first = 0

    def add(self, name: str, number: int, line: str) -> None:
        self.count += 1
        self.first = self.first or number
        self.drops.skip_line("malformed_line", f"{name}, line {number}: {line[:200]!a}")
        if self.count % 10_000 == 0:
            self.check(number - self.count)

    def check(self, good: int) -> None:
        if self.count > good:
            raise InputError(
                f"{self.where}: most lines, from line {self.first} on, are not {self.expected}"
            )
