"""Unlabelled text to learn from, without the sentences that will be tested."""

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import chain
from sys import intern

from dmhr.annotate.conllu import FORM, Sentence
from dmhr.annotate.lines import read_lines
from dmhr.core.files import StrPath
from dmhr.core.progress import log

# The corpus stage is not used, so that changing a filter does not mean training again.
_MARKUP = re.compile(r"<[^<>]*>")
_TOKEN = re.compile(r"\w+(?:-\w+)*|[^\w\s]")
# Words in a row that mark a line as holding a test sentence.
_RUN_LENGTH = 7
MOST_TOKENS = 20_000_000


def _words(tokens: Iterable[str]) -> list[str]:
    return [token for token in tokens if token[0].isalnum()]


class _HeldOutRuns:
    """Every run of words in the test sentences. A short sentence is one run."""

    def __init__(self, sentences: list[Sentence]) -> None:
        self._runs: set[tuple[str, ...]] = set()
        self._lengths_by_first_word: dict[str, set[int]] = defaultdict(set)
        for sentence in sentences:
            words = _words(_TOKEN.findall(" ".join(sentence.column(FORM)).lower()))
            if not words:
                continue
            length = min(len(words), _RUN_LENGTH)
            for start in range(len(words) - length + 1):
                self._runs.add(tuple(words[start : start + length]))
                self._lengths_by_first_word[words[start]].add(length)

    def occur_in(self, words: list[str]) -> bool:
        for start, word in enumerate(words):
            for length in self._lengths_by_first_word.get(word, ()):
                if tuple(words[start : start + length]) in self._runs:
                    return True
        return False


def read_text(paths: Iterable[StrPath], held_out: list[Sentence]) -> list[list[str]]:
    """Lower-cased tokens of each line, up to MOST_TOKENS in all."""
    held_out_runs = _HeldOutRuns(held_out)
    lines = []
    token_count = lines_left_out = 0
    for line in chain.from_iterable(map(read_lines, paths)):
        tokens = _TOKEN.findall(_MARKUP.sub(" ", line).lower())
        if held_out_runs.occur_in(_words(tokens)):
            lines_left_out += 1
        elif tokens:
            lines.append([intern(token) for token in tokens])
            token_count += len(tokens)
        if token_count >= MOST_TOKENS:
            log.info("Stopped reading at %d tokens", token_count)
            break
    log.info(
        "Text: %d tokens; %d lines left out for holding test sentences", token_count, lines_left_out
    )
    return lines
