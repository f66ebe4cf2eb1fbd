"""Lines that do not fit their file's format."""

from dmhr.corpus.drops import Drops, escaped
from dmhr.corpus.masking import masked_start
from dmhr.errors import InputError

_QUOTED_CHARACTERS = 200
# A huge file in another format is refused early, and not at its end.
_CHECK_EVERY = 10_000


class Malformed:
    """Counts the lines that are skipped. A file made mostly of them is in another format."""

    def __init__(self, where: str, expected: str, drops: Drops) -> None:
        self.where, self.expected, self.drops = where, expected, drops
        self.count = 0
        self.first_line = 0

    def add(self, name: str, number: int, line: str) -> None:
        self.count += 1
        self.first_line = self.first_line or number
        # Masked before it is cut and escaped, which would disguise an address.
        quoted = escaped(masked_start(line, _QUOTED_CHARACTERS))
        self.drops.skip_line("malformed_line", f"{name}, line {number}: '{quoted}'")
        if self.count % _CHECK_EVERY == 0:
            self.check(good_lines=number - self.count)

    def check(self, good_lines: int) -> None:
        if self.count > good_lines:
            raise InputError(
                f"{self.where}: most lines, from line {self.first_line} on, are not {self.expected}"
            )
