"""Turn CoNLL files into token rows, and keep account of what was left out."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa

from dmhr.config.sources import ReadOptions
from dmhr.core.garbled import require_legible
from dmhr.core.progress import Tell
from dmhr.core.streams import Member
from dmhr.errors import InputError
from dmhr.tokens.conll.boundaries import Boundaries, sentence_texts
from dmhr.tokens.conll.lines import Lines
from dmhr.tokens.conll.sentences import Rewrite, Sentences, read_sentences
from dmhr.tokens.conll.spans import Span
from dmhr.tokens.schemes import checked_scheme, label_counts, likeliest_scheme
from dmhr.tokens.summary import ShardSummary, require_one_scheme

MAX_EXAMPLES = 20
# Part of a file is judged only when it has this many sentences; a whole file always is.
ENOUGH_TO_JUDGE = 200
_JUDGED_FOR_GARBLING = 500  # sentences


@dataclass
class _FileAccount:
    name: str
    lines_before: int | None = None
    lines: int = 0
    sentences: int = 0
    skipped: int = 0
    first_fault: str = ""
    tokens: int = 0
    annotated: int = 0
    labels: Counter[str] = field(default_factory=Counter)


class Reader:
    def __init__(
        self,
        reading: ReadOptions,
        source: str = "",
        unique_ids: bool = False,
        rewrites: Sequence[Rewrite] = (),
    ) -> None:
        self.reading, self.source, self.unique_ids = reading, source, unique_ids
        self.rewrites = rewrites
        self.met = 0  # sentences, the skipped ones too
        self.summary = ShardSummary()

    def read(self, span: Span, tell: Tell = lambda file: None) -> Iterator[pa.Table]:
        """Tables of whole sentences. Their `sentence` counts the skipped ones too."""
        for member, batches in span.texts(self.reading, self._skip_member, tell):
            yield from self._read_file(span, member, batches)

    def _skip_member(self, name: str) -> None:
        self.summary.skipped["archive member that is not a corpus file"] += 1

    def _read_file(
        self, span: Span, member: Member, batches: Iterator[bytes]
    ) -> Iterator[pa.Table]:
        file = _FileAccount(member.where)
        boundaries = Boundaries(f"{self.source}\n{span.label}\n{member.name}", self.unique_ids)
        offset = span.start
        for batch in batches:
            lines = Lines(batch)
            if not (lines.blank | lines.comment).all():
                found = read_sentences(lines, self.rewrites)
                if not file.sentences and not self.unique_ids:
                    require_legible(
                        sentence_texts(found, np.arange(_JUDGED_FOR_GARBLING)), file.name
                    )
                self._record_faults(found, file, span)
                table = _rows(found, *boundaries.identify(lines, found, offset), self.met)
                self._count(table, found, file)
                if file.sentences >= ENOUGH_TO_JUDGE:
                    self._judge(file)
                yield table
            offset += len(batch)
            file.lines += len(lines.start)
        if span.bounds is None and not file.sentences and not self.unique_ids:
            self.summary.skipped["file without sentences"] += 1
            self.summary.skipped_examples.append(f"{file.name}: no sentences")
        elif span.bounds is None:
            self._judge(file)
        elif scheme := likeliest_scheme(file.labels):
            self.summary.schemes.setdefault(scheme, file.name)

    def _record_faults(self, found: Sentences, file: _FileAccount, span: Span) -> None:
        for line, reason in sorted(found.faults.values())[:MAX_EXAMPLES]:
            if file.lines_before is None:
                file.lines_before = span.lines_before()
            example = f"{file.name}:{file.lines_before + file.lines + line + 1}: {reason}"
            file.first_fault = file.first_fault or example
            if len(self.summary.skipped_examples) < MAX_EXAMPLES:
                self.summary.skipped_examples.append(example)

    def _count(self, table: pa.Table, found: Sentences, file: _FileAccount) -> None:
        self.summary.tokens += len(table)
        self.met += len(found.first_line)
        self.summary.sentences += len(found.first_line) - len(found.faults)
        for _, reason in found.faults.values():
            self.summary.skipped[reason] += 1
        self.summary.tokens_without["documents"] += int((table["document"].to_numpy() == 0).sum())
        self.summary.tokens_without["paragraphs"] += int((table["paragraph"].to_numpy() == 0).sum())
        self.summary.tokens_without["syntax"] += int((table["head"].to_numpy() < 0).sum())
        file.sentences += len(found.first_line)
        file.skipped += len(found.faults)
        file.tokens += len(found.annotated)
        file.annotated += int(found.annotated.sum())
        file.labels.update(label_counts(table))

    def _judge(self, file: _FileAccount) -> None:
        if 2 * file.skipped > file.sentences:
            raise InputError(
                f"{file.name}: not CoNLL-U or CoNLL-X: {file.skipped:,} of {file.sentences:,} "
                f"sentences are malformed. The first is {file.first_fault}"
            )
        if 2 * file.annotated < file.tokens:
            raise InputError(f"{file.name}: most tokens have no lemma or no part of speech")
        if scheme := checked_scheme(file.labels, file.name):
            self.summary.schemes.setdefault(scheme, file.name)
        require_one_scheme(self.summary.schemes)


def _rows(found: Sentences, document: np.ndarray, paragraph: np.ndarray, before: int) -> pa.Table:
    table = found.tokens.add_column(0, "document", [document[found.sentence]])
    table = table.add_column(1, "paragraph", [paragraph[found.sentence]])
    table = table.append_column("sentence", [found.sentence + before])
    if not found.faults:
        return table
    return table.filter(~np.isin(found.sentence, list(found.faults)))
