"""The filters' word lists and URL patterns, from the files in `data/`."""

import re
from fnmatch import translate
from functools import cache
from importlib.resources import files

_START_LETTERS = 3


def _entries(name: str) -> list[str]:
    text = (files("dmhr.corpus") / "data" / f"{name}.txt").read_text(encoding="utf-8")
    return [entry for line in text.splitlines() for entry in line.partition("#")[0].split()]


class WordList:
    """Words, `beginnings*` and `*endings`, less the same three kinds written after a `!`."""

    def __init__(self, entries: list[str]) -> None:
        exceptions = [entry[1:] for entry in entries if entry[0] == "!"]
        self.exceptions = WordList(exceptions) if exceptions else ()
        entries = [entry for entry in entries if entry[0] != "!"]
        self.words = {entry for entry in entries if "*" not in entry}
        self.beginnings = {entry[:-1] for entry in entries if entry[-1] == "*"}
        self.endings = tuple(entry[1:] for entry in entries if entry[0] == "*")
        # Grouped by their first letters, so that a word is compared with only a few.
        self._by_start: dict[str, tuple[str, ...]] = {}
        for beginning in self.beginnings:
            start = beginning[:_START_LETTERS]
            self._by_start[start] = (*self._by_start.get(start, ()), beginning)

    def __contains__(self, word: str) -> bool:
        return (
            word in self.words
            or word.startswith(self._by_start.get(word[:_START_LETTERS], ()))
            or word.endswith(self.endings)
        ) and word not in self.exceptions


@cache
def word_list(*names: str) -> WordList:
    return WordList([entry for name in names for entry in _entries(name)])


@cache
def any_of_lists(*names: str) -> WordList:
    """In lower case and without the exceptions, so a word that it lacks is in none of them."""
    entries = [entry.lower() for name in names for entry in _entries(name)]
    return WordList([entry for entry in entries if entry[0] != "!"])


@cache
def _site_patterns() -> tuple[re.Pattern[str], re.Pattern[str]]:
    entries = _entries("forums_and_blogs")
    hosts = "|".join(translate(entry) for entry in entries if not entry.startswith("/"))
    paths = "|".join(translate(f"*{entry}*") for entry in entries if entry.startswith("/"))
    return re.compile(hosts), re.compile(paths)


def is_forum_or_blog(url: str) -> bool:
    hosts, paths = _site_patterns()
    without_query = re.split("[?#]", url.strip().lower())[0]
    host_and_port, _, path = re.sub(r"^[a-z]+://", "", without_query).partition("/")
    host = host_and_port.partition(":")[0]
    return bool(hosts.match(f".{host}") or paths.match(f"/{path}/"))
