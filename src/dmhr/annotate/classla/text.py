"""Unlabelled text to learn from, without the sentences that will be tested."""

import re
from collections.abc import Iterable
from sys import intern

from dmhr.annotate.conllu import FORM, Sentence
from dmhr.annotate.lines import read_lines
from dmhr.core.files import StrPath
from dmhr.core.progress import log

# The corpus stage is not used, so that changing a filter does not mean training again.
_MARKUP = re.compile(r"<[^<>]*>")
_TOKEN = re.compile(r"\w+(?:-\w+)*|[^\w\s]")
# Words in a row that mark a line as holding a test sentence.
_RUN = 7
MOST_TOKENS = 20_000_000


def _words(tokens: Iterable[str]) -> list[str]:
    return [token for token in tokens if token[0].isalnum()]


def read_text(paths: Iterable[StrPath], held_out: list[Sentence]) -> list[list[str]]:
    """Lower-cased tokens of each line, up to MOST_TOKENS in all."""
    runs = set()
    for sentence in held_out:
        words = _words(_TOKEN.findall(" ".join(sentence.column(FORM)).lower()))
        runs |= {tuple(words[i : i + _RUN]) for i in range(max(1, len(words) - _RUN + 1)) if words}
    lengths: dict[str, set[int]] = {}
    for run in runs:
        lengths.setdefault(run[0], set()).add(len(run))
    lines, total, removed = [], 0, 0
    for line in (line for path in paths for line in read_lines(path)):
        tokens = _TOKEN.findall(_MARKUP.sub(" ", line).lower())
        words = _words(tokens)
        if any(
            tuple(words[i : i + length]) in runs
            for i, word in enumerate(words)
            for length in lengths.get(word, ())
        ):
            removed += 1
        elif tokens:
            lines.append(list(map(intern, tokens)))
            total += len(tokens)
        if total >= MOST_TOKENS:
            log.info("Stopped reading at %d tokens", total)
            break
    log.info("Text: %d tokens; %d lines left out for holding test sentences", total, removed)
    return lines
