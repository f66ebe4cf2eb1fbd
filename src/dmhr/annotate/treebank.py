"""Gold trees from CoNLL-X with SETimes.HR labels, or from CoNLL-U."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from dmhr.annotate.conllu import (
    COLUMNS,
    DEPREL,
    DEPS,
    FEATS,
    HEAD,
    ID,
    LEMMA,
    MISC,
    UPOS,
    XPOS,
    Sentence,
)
from dmhr.annotate.lines import read_lines
from dmhr.annotate.msd import features_of, upos_of
from dmhr.core.files import StrPath
from dmhr.core.progress import log
from dmhr.core.text import GLUED
from dmhr.errors import InputError

_RANGE_OR_EMPTY_NODE = re.compile(r"\d+[-.]\d+\t")
_FEMININE_OR_NEUTER_ADJECTIVE = re.compile("A..[fn]")
_EMPTY = ("", "_", "-")


def read_treebank(path: StrPath, trees: bool = True) -> list[Sentence]:
    """The well-formed sentences, as CoNLL-U. The others are counted and named in the log."""
    sentences: list[Sentence] = []
    faults: list[str] = []
    for first_line, rows in _sentence_rows(path):
        if fault := _fault(rows, trees):
            faults.append(f"line {first_line}: {fault}")
        else:
            comment = f"# sent_id = {len(sentences) + len(faults) + 1}"
            sentences.append(Sentence([comment], [_as_conllu(row) for row in rows]))
    if len(faults) >= len(sentences):
        cause = f"{len(faults)} sentences are faulty ({faults[0]})" if faults else "it is empty"
        raise InputError(f"{path} is not a CoNLL-X or CoNLL-U treebank: {cause}")
    for fault in faults:
        log.warning("%s, %s; the sentence is skipped", path, fault)
    log.info("%s: %d sentences read, %d skipped", path, len(sentences), len(faults))
    return sentences


def _sentence_rows(path: StrPath) -> Iterator[tuple[int, list[list[str]]]]:
    """The number of each sentence's first line, comments apart, and the cells of its words."""
    numbered_lines = enumerate(read_lines(path), 1)
    for is_blank, group in groupby(numbered_lines, key=lambda pair: not pair[1].strip()):
        lines = {number: line for number, line in group if not line.startswith("#")}
        if lines and not is_blank:
            words = [line for line in lines.values() if not _RANGE_OR_EMPTY_NODE.match(line)]
            yield min(lines), [line.split("\t") for line in words]


def _fault(rows: list[list[str]], trees: bool) -> str | None:
    if not rows or any(len(row) != COLUMNS or "" in row[:DEPREL] for row in rows):
        return f"not {COLUMNS} tab-separated columns"
    ids = [str(number) for number in range(1, len(rows) + 1)]
    if [row[ID] for row in rows] != ids:
        return "word ids that do not count from 1"
    if not trees:
        return None
    if not {row[HEAD] for row in rows} <= {"0", *ids}:
        return "a head that is missing or out of range"
    if any(row[XPOS] in _EMPTY or row[DEPREL] in _EMPTY for row in rows):
        return "a word without an MSD or a label"
    return "a cycle" if _has_cycle([int(row[HEAD]) for row in rows]) else None


def _has_cycle(heads: list[int]) -> bool:
    """Each round doubles the distance climbed, so every word of a tree ends at the root, 0."""
    ancestors = [0] + heads
    for _ in range(len(heads).bit_length()):
        ancestors = [ancestors[node] for node in ancestors]
    return any(ancestors)


def _as_conllu(row: list[str]) -> list[str]:
    row = list(row)
    row[LEMMA] = row[LEMMA].strip() or "_"
    row[DEPS] = "_"
    row[MISC] = GLUED if GLUED in row[MISC] else "_"
    # CoNLL-X has the first letter of the MSD where CoNLL-U has a universal tag.
    if len(row[UPOS]) == 1:
        row[UPOS], row[FEATS] = upos_of(row[XPOS]), features_of(row[XPOS])
    return row


def label_scheme(sentences: Iterable[Sentence]) -> str:
    """Universal Dependencies writes its labels in lower case, and SETimes.HR with a capital."""
    has_capital = [row[DEPREL][0].isupper() for sentence in sentences for row in sentence.rows]
    return "SETimes.HR" if _mostly(has_capital) else "Universal Dependencies"


def tagset(sentences: Iterable[Sentence]) -> str | None:
    """Later MULTEXT-East marks definiteness on every adjective: `Agpfsny` for `Agpfsn`."""
    tags = (tag for sentence in sentences for tag in sentence.column(XPOS))
    telling_tags = [tag for tag in tags if _FEMININE_OR_NEUTER_ADJECTIVE.match(tag)]
    if not telling_tags:
        return None
    marks_definiteness = [len(tag) > len("Agpfsn") for tag in telling_tags]
    return "hr500k's MULTEXT-East" if _mostly(marks_definiteness) else "SETimes.HR's MULTEXT-East"


def _mostly(flags: list[bool]) -> bool:
    return flags.count(True) > len(flags) / 2


def has_several_roots(sentences: Iterable[Sentence]) -> bool:
    return any(sentence.column(HEAD).count("0") > 1 for sentence in sentences)
