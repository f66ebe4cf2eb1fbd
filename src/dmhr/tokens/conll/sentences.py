"""Split a batch of CoNLL lines into sentences, and find the ones that are not trees."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import reduce

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dmhr.core.text import GLUED
from dmhr.tokens.conll.entries import entries_of
from dmhr.tokens.conll.lines import COLUMNS, Lines
from dmhr.tokens.words import EMPTY, describe

# Far above real sentences. It bounds the pairs of conjuncts that one sentence can give.
MAX_TOKENS = 2000
# Changes entries, each a form, lemma, universal tag and MSD with tabs between them.
Rewrite = Callable[[pa.Array], pa.Array]


@dataclass
class Sentences:
    """A batch's tokens, those of faulty sentences included."""

    first_line: np.ndarray  # by sentence
    last_line: np.ndarray
    faults: dict[int, tuple[int, str]]  # sentence -> its first faulty line, and the reason
    sentence: np.ndarray  # by token
    annotated: np.ndarray
    tokens: pa.Table


def read_sentences(lines: Lines, rewrites: Sequence[Rewrite] = ()) -> Sentences:
    rows = np.flatnonzero(~lines.blank & ~lines.comment)
    group = np.cumsum(lines.blank)[rows]
    opens = np.diff(group, prepend=-1) > 0
    first_line, last_line = rows[opens], rows[np.roll(opens, -1)]
    count = len(first_line)
    sentence = np.cumsum(opens) - 1
    faults: dict[int, tuple[int, str]] = {}

    def reject(bad: np.ndarray, reason: str) -> None:
        which, first = np.unique(sentence[bad], return_index=True)
        for number, line in zip(which.tolist(), rows[bad][first].tolist(), strict=True):
            faults.setdefault(number, (line, reason))

    whole = lines.columns[rows] == COLUMNS
    reject(~whole, "wrong column count")
    rows, sentence = rows[whole], sentence[whole]

    ids = lines.fields(rows, 0, 0)
    # Ranges (1-2) and empty nodes (2.1) are no part of the tree.
    extra = pc.match_substring_regex(ids.dictionary, r"^\d+[-.]\d+$").take(ids.indices)
    words = ~extra.to_numpy(zero_copy_only=False)
    position = _numbers(ids.dictionary)[ids.indices.to_numpy()[words]]
    rows, sentence = rows[words], sentence[words]
    lengths = np.bincount(sentence, minlength=count)
    start, length = (np.cumsum(lengths) - lengths)[sentence], lengths[sentence]
    reject(position != np.arange(len(rows)) - start + 1, "tokens not numbered in order")
    reject(length > MAX_TOKENS, f"more than {MAX_TOKENS} tokens")

    arcs = lines.fields(rows, 6, 7)
    arc = arcs.indices.to_numpy()
    heads, labels = (pc.list_element(pc.split_pattern(arcs.dictionary, "\t"), i) for i in (0, 1))
    labelled = ~pc.is_in(labels, pa.array(EMPTY)).to_numpy(zero_copy_only=False)
    # As spaCy and ParlaMint spell them.
    labels = pc.replace_substring(pc.replace_substring_regex(labels, "^ROOT$", "root"), "_", ":")
    # Taggers fill in dummy heads, so it is the labels that show a parse.
    parsed = np.bincount(sentence[labelled[arc]], minlength=count).astype(bool)[sentence]
    head = np.where(parsed, _numbers(heads)[arc], -1)
    outside = parsed & ((head < 0) | (head > length))
    reject(outside, "head out of range")
    reject(_never_reach_root(np.where((head > 0) & ~outside, start + head - 1, -1)), "cycle")

    entries = entries_of(lines, rows)
    entry = entries.indices.to_numpy()
    described = describe(reduce(lambda own, rewrite: rewrite(own), rewrites, entries.dictionary))
    misc = lines.fields(rows, 9, 9)
    tokens = {
        "position": position,
        **{
            name: _coded(described[name].combine_chunks(), entry)
            for name in ("form", "word", "tag")
        },
        "head": head,
        "label": _coded(pc.if_else(labelled, labels, ""), arc),
        "glued": pc.match_substring(misc.dictionary, GLUED).fill_null(False).take(misc.indices),
    }
    annotated = described["annotated"].to_numpy()[entry]
    return Sentences(first_line, last_line, faults, sentence, annotated, pa.table(tokens))


def _numbers(texts: pa.Array) -> np.ndarray:
    """-1 for whatever is not a number."""
    numeric = pc.match_substring_regex(texts, r"^\d{1,9}$")
    return pc.if_else(numeric, texts, "-1").cast(pa.int32()).to_numpy()


def _coded(values: pa.Array, codes: np.ndarray) -> pa.DictionaryArray:
    distinct = values.dictionary_encode()
    indices = distinct.indices.to_numpy()[codes]
    return pa.DictionaryArray.from_arrays(indices, distinct.dictionary, safe=False)


def _never_reach_root(parent: np.ndarray) -> np.ndarray:
    """Pointer doubling: each pass climbs twice as far, and a root's -1 is final."""
    ancestor = np.append(parent, -1)
    climbing = np.flatnonzero(ancestor >= 0)
    for _ in range(MAX_TOKENS.bit_length()):
        ancestor[climbing] = above = ancestor[ancestor[climbing]]
        climbing = climbing[above >= 0]
    return ancestor[:-1] >= 0
