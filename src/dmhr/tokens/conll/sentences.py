"""Split a batch of CoNLL lines into sentences, and find the ones that are not trees."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dmhr.annotate.conllu import COLUMNS, DEPREL, HEAD, ID, MISC
from dmhr.core.text import GLUED
from dmhr.tokens.conll.entries import entries_of
from dmhr.tokens.conll.lines import Lines
from dmhr.tokens.words import EMPTY

# Far above real sentences. It bounds the pairs of conjuncts that one sentence can give.
MAX_TOKENS = 2000

_RANGE_OR_EMPTY_NODE = r"^\d+[-.]\d+$"  # the ids `1-2` and `2.1`, which are no part of the tree


class SentenceFault(NamedTuple):
    line: int  # within the batch, from 0
    reason: str


@dataclass
class Sentences:
    """A batch's sentences, the faulty ones included."""

    # An item for each sentence.
    first_line: np.ndarray
    last_line: np.ndarray
    # The first fault of each sentence that has one, by the sentence's number.
    faults: dict[int, SentenceFault]
    # An item for each token.
    sentence_of_token: np.ndarray
    tokens: pa.Table  # its column `entry` has rows of `entries`
    # The distinct entries, and the entry of each line that has all columns.
    entries: pa.Array
    entry_lines: np.ndarray
    entry_of_line: np.ndarray

    @property
    def count(self) -> int:
        return len(self.first_line)


class _TokenLines:
    """The lines that count as tokens so far, with their sentences and the faults found."""

    def __init__(self, line: np.ndarray, sentence: np.ndarray, sentence_count: int) -> None:
        self.line = line
        self.sentence = sentence
        self.sentence_count = sentence_count
        self.faults: dict[int, SentenceFault] = {}

    def keep(self, mask: np.ndarray) -> None:
        if not mask.all():
            self.line = self.line[mask]
            self.sentence = self.sentence[mask]

    def reject_sentences(self, is_faulty: np.ndarray, reason: str) -> None:
        if not is_faulty.any():
            return
        sentences, first_of_each = np.unique(self.sentence[is_faulty], return_index=True)
        lines = self.line[is_faulty][first_of_each]
        for sentence, line in zip(sentences.tolist(), lines.tolist(), strict=True):
            self.faults.setdefault(sentence, SentenceFault(line, reason))

    def sentence_extents(self) -> tuple[np.ndarray, np.ndarray]:
        """For each token, its sentence's first token and its sentence's length."""
        lengths = np.bincount(self.sentence, minlength=self.sentence_count)
        starts = np.cumsum(lengths) - lengths
        return starts.take(self.sentence), lengths.take(self.sentence)


def read_sentences(lines: Lines) -> Sentences:
    """The batch must have a line that is neither blank nor a comment."""
    filled = np.flatnonzero(~lines.blank & ~lines.comment)
    blanks_before = np.cumsum(lines.blank)[filled]
    opens_sentence = np.diff(blanks_before, prepend=-1) > 0
    first_line = filled[opens_sentence]
    last_line = filled[np.roll(opens_sentence, -1)]
    tokens = _TokenLines(filled, np.cumsum(opens_sentence) - 1, len(first_line))

    has_all_columns = lines.columns[filled] == COLUMNS
    tokens.reject_sentences(~has_all_columns, "wrong column count")
    tokens.keep(has_all_columns)
    entry_lines = tokens.line
    entries = entries_of(lines, entry_lines)
    entry_of_line = entries.indices.to_numpy()

    ids = lines.fields(tokens.line, ID, ID)
    outside_tree = pc.match_substring_regex(ids.dictionary, _RANGE_OR_EMPTY_NODE).take(ids.indices)
    in_tree = ~outside_tree.to_numpy(zero_copy_only=False)
    tokens.keep(in_tree)
    position = _numbers(ids.dictionary).take(ids.indices.to_numpy())[in_tree]
    head, label, is_parsed = _syntax(lines, tokens)
    _reject_all_but_trees(tokens, position, head, is_parsed)

    columns = {
        "position": position,
        "entry": entry_of_line[in_tree],
        "head": head,
        "label": label,
        "glued": lines.field_has(tokens.line, MISC, GLUED),
    }
    return Sentences(
        first_line=first_line,
        last_line=last_line,
        faults=tokens.faults,
        sentence_of_token=tokens.sentence,
        tokens=pa.table(columns),
        entries=entries.dictionary,
        entry_lines=entry_lines,
        entry_of_line=entry_of_line,
    )


class _Syntax(NamedTuple):
    """An item for each token."""

    head: np.ndarray  # -1 where the sentence is not parsed, or the head is no number
    label: pa.DictionaryArray
    is_parsed: np.ndarray  # its sentence is


def _syntax(lines: Lines, tokens: _TokenLines) -> _Syntax:
    arcs = lines.fields(tokens.line, HEAD, DEPREL)
    arc_of_token = arcs.indices.to_numpy().astype(np.intp)
    arc_fields = pc.split_pattern(arcs.dictionary, "\t")
    heads, labels = pc.list_element(arc_fields, 0), pc.list_element(arc_fields, 1)
    has_label = ~pc.is_in(labels, pa.array(EMPTY)).to_numpy(zero_copy_only=False)
    labels = pc.replace_substring_regex(labels, "^ROOT$", "root")  # spaCy's spelling
    labels = pc.replace_substring(labels, "_", ":")  # ParlaMint's `nummod_gov`

    # Taggers fill in dummy heads, so it is the labels that show a parse.
    sentence_is_parsed = np.zeros(tokens.sentence_count, bool)
    sentence_is_parsed[tokens.sentence[has_label[arc_of_token]]] = True
    is_parsed = sentence_is_parsed[tokens.sentence]
    return _Syntax(
        head=np.where(is_parsed, _numbers(heads)[arc_of_token], -1),
        label=_dictionary_column(pc.if_else(has_label, labels, ""), arc_of_token),
        is_parsed=is_parsed,
    )


def _reject_all_but_trees(
    tokens: _TokenLines, position: np.ndarray, head: np.ndarray, is_parsed: np.ndarray
) -> None:
    sentence_start, sentence_length = tokens.sentence_extents()
    due_position = np.arange(len(position)) - sentence_start + 1
    tokens.reject_sentences(position != due_position, "tokens not numbered in order")
    tokens.reject_sentences(sentence_length > MAX_TOKENS, f"more than {MAX_TOKENS} tokens")
    head_outside = is_parsed & ((head < 0) | (head > sentence_length))
    tokens.reject_sentences(head_outside, "head out of range")
    parent = np.where((head > 0) & ~head_outside, sentence_start + head - 1, -1)
    tokens.reject_sentences(_never_reach_root(parent), "cycle")


def _numbers(texts: pa.Array) -> np.ndarray:
    """The texts as integers, with -1 for whatever is not a number."""
    numeric = pc.match_substring_regex(texts, r"^\d{1,9}$")
    return pc.if_else(numeric, texts, "-1").cast(pa.int32()).to_numpy()


def _dictionary_column(values: pa.Array, value_of_token: np.ndarray) -> pa.DictionaryArray:
    """`values[value_of_token]`, with each distinct value stored once."""
    distinct = values.dictionary_encode()
    indices = distinct.indices.to_numpy()[value_of_token]
    return pa.DictionaryArray.from_arrays(indices, distinct.dictionary, safe=False)


def _never_reach_root(parent: np.ndarray) -> np.ndarray:
    """Pointer doubling: each pass climbs twice as far, and a root's -1 is final."""
    ancestor = np.append(parent, -1)
    for _ in range(MAX_TOKENS.bit_length()):
        if ancestor.max() < 0:
            break
        ancestor = ancestor.take(ancestor)
    return ancestor[:-1] >= 0
