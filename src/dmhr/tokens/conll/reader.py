"""Turn CoNLL files into token rows, and keep account of what was left out."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from dmhr.config.sources import ReadOptions
from dmhr.core.arrays import offsets
from dmhr.core.garbled import require_legible
from dmhr.core.progress import Tell
from dmhr.core.streams import Member
from dmhr.corpus.blocks import SEARCH_ONLY
from dmhr.errors import InputError
from dmhr.tokens.conll.boundaries import Boundaries, Markers, markers_of, sentence_texts
from dmhr.tokens.conll.lines import Lines
from dmhr.tokens.conll.marks import marks_of, search_only_lines
from dmhr.tokens.conll.outline import Outliner
from dmhr.tokens.conll.sentences import Sentences, read_sentences
from dmhr.tokens.conll.spans import Span
from dmhr.tokens.schemes import checked_scheme, label_counts, likeliest_scheme
from dmhr.tokens.summary import ShardSummary, require_one_scheme
from dmhr.tokens.table import with_only_used_values

MAX_EXAMPLES = 20
# Part of a file is judged only when it has this many sentences; a whole file always is.
ENOUGH_TO_JUDGE = 200
_SENTENCES_JUDGED_FOR_GARBLING = 500


@dataclass
class _FileAccount:
    """What has been read of one file, or of one shard's span of it."""

    name: str
    number: int  # among those that this reader has met
    lines_before_span: int | None = None  # counted when a fault first needs it
    lines: int = 0
    sentences: int = 0  # the skipped ones too
    skipped_sentences: int = 0
    first_fault: str = ""
    tokens: int = 0  # without those of skipped sentences
    labels: Counter[str] = field(default_factory=Counter)


class TextBatch(NamedTuple):
    """Whole sentences. The tokens' column `entry` has rows of `entries`.

    See `scans.py` for the columns, and `whole_text.py` for those of the outline. An added
    column, `sentence`, counts the skipped sentences too.
    """

    entries: pa.Table
    kept: pa.Table
    search_only: pa.Table
    outline: pa.Table


class Reader:
    def __init__(self, options: ReadOptions, source: str = "", unique_ids: bool = False) -> None:
        self.summary = ShardSummary()
        self._options = options
        self._source = source
        # Only the text that we filtered has unique ids, and it has been checked already.
        self._unique_ids = unique_ids
        self._files_met = 0
        self._judged: dict[int, _FileAccount] = {}
        self._sentences_met = 0  # the skipped ones too
        self._searchable_tokens = 0

    def judged_files(self) -> list[tuple[int, str, int]]:
        """The number, name and tokens of each file of which enough was read to judge it."""
        return [
            # A name that is not UTF-8 could not be stored.
            (file.number, file.name.encode(errors="replace").decode(), file.tokens)
            for file in self._judged.values()
        ]

    def read(self, span: Span, tell: Tell = lambda stream: None) -> Iterator[TextBatch]:
        for member, batches in span.texts(self._options, self._skip_member, tell):
            yield from self._read_file(span, member, batches)

    def _skip_member(self, name: str) -> None:
        self.summary.skipped["archive member that is not a corpus file"] += 1

    def _read_file(
        self, span: Span, member: Member, batches: Iterator[bytes]
    ) -> Iterator[TextBatch]:
        file = _FileAccount(member.where, self._files_met)
        self._files_met += 1
        origin = "/".join(filter(None, [self._source, span.label, member.name]))
        outliner = Outliner(origin, is_filtered=self._unique_ids)
        boundaries = Boundaries(f"{self._source}\n{span.label}\n{member.name}", self._unique_ids)
        batch_offset = span.start
        for batch in batches:
            lines = Lines(batch)
            if not (lines.blank | lines.comment).all():
                sentences = read_sentences(lines)
                if not file.sentences and not self._unique_ids:
                    opening = sentence_texts(sentences, np.arange(_SENTENCES_JUDGED_FOR_GARBLING))
                    require_legible(opening, file.name)
                self._record_faults(sentences, file, span)
                newdoc, newpar = markers_of(lines, sentences)
                units = boundaries.identify(lines, sentences, newdoc, newpar, batch_offset)
                tokens = self._all_rows(sentences, *units, file)
                divided = self._divided(tokens, lines, sentences, newdoc, outliner)
                self._count(divided, sentences, file)
                if file.sentences >= ENOUGH_TO_JUDGE:
                    self._judge(file)
                yield divided
            batch_offset += len(batch)
            file.lines += len(lines.start)
        self._finish(file, is_whole=span.bounds is None)

    def _finish(self, file: _FileAccount, is_whole: bool) -> None:
        if not is_whole:
            if scheme := likeliest_scheme(file.labels):
                self.summary.schemes.setdefault(scheme, file.name)
        elif file.sentences or self._unique_ids:
            self._judge(file)
        else:
            self.summary.skipped["file without sentences"] += 1
            self.summary.skipped_examples.append(f"{file.name}: no sentences")

    def _all_rows(
        self, sentences: Sentences, document: np.ndarray, paragraph: np.ndarray, file: _FileAccount
    ) -> pa.Table:
        sentence = sentences.sentence_of_token
        table = sentences.tokens.add_column(0, "document", [document[sentence]])
        table = table.add_column(1, "paragraph", [paragraph[sentence]])
        table = table.append_column("file", [np.full(len(table), file.number, np.int32)])
        return table.append_column("sentence", [sentence + self._sentences_met])

    def _divided(
        self,
        tokens: pa.Table,
        lines: Lines,
        sentences: Sentences,
        newdoc: Markers,
        outliner: Outliner,
    ) -> TextBatch:
        """Sentences that have a fault go to neither side."""
        is_sound = np.ones(sentences.count, bool)
        is_sound[list(sentences.faults)] = False
        is_marked = np.zeros(sentences.count, bool)
        is_marked[marks_of(lines, sentences, SEARCH_ONLY).sentences] = True
        is_kept, is_search_only = is_sound & ~is_marked, is_sound & is_marked

        sentence = sentences.sentence_of_token
        lengths = np.bincount(sentence, minlength=sentences.count)
        kept_before = self.summary.tokens + offsets(np.where(is_kept, lengths, 0))
        places = self._searchable_tokens + offsets(np.where(is_sound, lengths, 0))
        self._searchable_tokens = int(places[-1])

        other_rows = np.flatnonzero(is_search_only[sentence])
        others = with_only_used_values(tokens.take(other_rows))
        return TextBatch(
            entries=_counted_entries(lines, sentences),
            kept=tokens
            if is_kept.all()
            else with_only_used_values(tokens.filter(is_kept[sentence])),
            search_only=others.append_column("kept_before", [kept_before[sentence[other_rows]]]),
            outline=outliner.outline(lines, sentences, newdoc, places),
        )

    def _record_faults(self, sentences: Sentences, file: _FileAccount, span: Span) -> None:
        for fault in sorted(sentences.faults.values())[:MAX_EXAMPLES]:
            if file.lines_before_span is None:
                file.lines_before_span = span.lines_before()
            line_number = file.lines_before_span + file.lines + fault.line + 1
            example = f"{file.name}:{line_number}: {fault.reason}"
            file.first_fault = file.first_fault or example
            if len(self.summary.skipped_examples) < MAX_EXAMPLES:
                self.summary.skipped_examples.append(example)

    def _count(self, batch: TextBatch, sentences: Sentences, file: _FileAccount) -> None:
        table = batch.kept
        self._sentences_met += sentences.count

        self.summary.tokens += len(table)
        self.summary.sentences += int(np.count_nonzero(table["position"].to_numpy() == 1))
        self.summary.malformed_sentences += len(sentences.faults)
        for fault in sentences.faults.values():
            self.summary.skipped[fault.reason] += 1
        tokens_without = self.summary.tokens_without
        tokens_without["documents"] += int(np.count_nonzero(table["document"].to_numpy() == 0))
        tokens_without["paragraphs"] += int(np.count_nonzero(table["paragraph"].to_numpy() == 0))
        tokens_without["syntax"] += int(np.count_nonzero(table["head"].to_numpy() < 0))

        file.sentences += sentences.count
        file.skipped_sentences += len(sentences.faults)
        file.tokens += len(batch.kept) + len(batch.search_only)
        file.labels.update(label_counts(table))

    def _judge(self, file: _FileAccount) -> None:
        """Refuse a file that is mostly malformed, or whose labels do not fit."""
        self._judged[file.number] = file
        if file.skipped_sentences > file.sentences / 2:
            raise InputError(
                f"{file.name}: not CoNLL-U or CoNLL-X: {file.skipped_sentences:,} of "
                f"{file.sentences:,} sentences are malformed. The first is {file.first_fault}"
            )
        if scheme := checked_scheme(file.labels, file.name):
            self.summary.schemes.setdefault(scheme, file.name)
        require_one_scheme(self.summary.schemes)


def _counted_entries(lines: Lines, sentences: Sentences) -> pa.Table:
    entries, entry_of_line = sentences.entries, sentences.entry_of_line
    is_search_only = search_only_lines(lines)[sentences.entry_lines]
    search_only = np.bincount(entry_of_line[is_search_only], minlength=len(entries))
    kept = np.bincount(entry_of_line, minlength=len(entries)) - search_only
    return pa.table({"entry": entries, "kept": kept, "search_only": search_only})
