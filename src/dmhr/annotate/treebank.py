"""Gold trees from CoNLL-X with SETimes.HR labels, or from CoNLL-U."""

import re
from collections.abc import Iterable
from itertools import groupby

from dmhr.annotate.conllu import COLUMNS, DEPREL, FEATS, HEAD, ID, LEMMA, MISC, UPOS, XPOS, Sentence
from dmhr.annotate.lines import read_lines
from dmhr.annotate.msd import features_of, upos_of
from dmhr.core.files import StrPath
from dmhr.core.progress import log
from dmhr.core.text import GLUED
from dmhr.errors import InputError

_RANGE_OR_EMPTY_NODE = re.compile(r"\d+[-.]\d+\t")


def read_treebank(path: StrPath, trees: bool = True) -> list[Sentence]:
    """The well-formed sentences, as CoNLL-U. The others are counted and named in the log."""
    sentences: list[Sentence] = []
    faults: list[str] = []
    for filled, group in groupby(enumerate(read_lines(path), 1), lambda x: bool(x[1].strip())):
        lines = [(number, line) for number, line in group if not line.startswith("#")]
        if not (filled and lines):
            continue
        rows = [line.split("\t") for _, line in lines if not _RANGE_OR_EMPTY_NODE.match(line)]
        if fault := _fault(rows, trees):
            faults.append(f"line {lines[0][0]}: {fault}")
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


def _fault(rows: list[list[str]], trees: bool) -> str | None:
    if not rows or any(len(row) != COLUMNS or "" in row[:DEPREL] for row in rows):
        return f"not {COLUMNS} tab-separated columns"
    heads = {"0": 0} | {str(number): number for number in range(1, len(rows) + 1)}
    if [row[ID] for row in rows] != list(heads)[1:]:
        return "word ids that do not count from 1"
    if not trees:
        return None
    if any(row[HEAD] not in heads for row in rows):
        return "a head that is missing or out of range"
    if any({row[XPOS], row[DEPREL]} & {"", "_", "-"} for row in rows):
        return "a word without an MSD or a label"
    # Each round doubles the distance climbed, so every word of a tree ends at the root.
    ancestors = [0, *(heads[row[HEAD]] for row in rows)]
    for _ in range(len(rows).bit_length()):
        ancestors = [ancestors[node] for node in ancestors]
    return "a cycle" if any(ancestors) else None


def _as_conllu(row: list[str]) -> list[str]:
    row = [*row[: DEPREL + 1], "_", GLUED if GLUED in row[MISC] else "_"]
    row[LEMMA] = row[LEMMA].strip() or "_"
    # CoNLL-X has the first letter of the MSD where CoNLL-U has a universal tag.
    if len(row[UPOS]) == 1:
        row[UPOS], row[FEATS] = upos_of(row[XPOS]), features_of(row[XPOS])
    return row


def label_scheme(sentences: Iterable[Sentence]) -> str:
    """Universal Dependencies writes its labels in lower case, and SETimes.HR with a capital."""
    capitals = [row[DEPREL][0].isupper() for sentence in sentences for row in sentence.rows]
    return "SETimes.HR" if 2 * sum(capitals) > len(capitals) else "Universal Dependencies"


def tagset(sentences: Iterable[Sentence]) -> str | None:
    """Later MULTEXT-East marks definiteness on every adjective: `Agpfsny` for `Agpfsn`."""
    tags = (tag for sentence in sentences for tag in sentence.column(XPOS))
    marked = [len(tag) > 6 for tag in tags if re.match("A..[fn]", tag)]
    if not marked:
        return None
    return "hr500k's MULTEXT-East" if 2 * sum(marked) > len(marked) else "SETimes.HR's MULTEXT-East"


def has_several_roots(sentences: Iterable[Sentence]) -> bool:
    return any(sentence.column(HEAD).count("0") > 1 for sentence in sentences)
