"""Building the corpus index, in two passes over the token tables and a third over its tokens."""

import os
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dmhr.core import spill
from dmhr.core.arrays import offsets, row_ranges
from dmhr.core.files import StrPath
from dmhr.core.progress import Progress, tracked
from dmhr.core.spill import Buckets, Growing, release_pages
from dmhr.core.storage import writing
from dmhr.errors import Unavailable
from dmhr.index import lists, parts
from dmhr.index.collocations import CollocationWriter
from dmhr.index.documents.conditions import select
from dmhr.index.documents.left_out import LeftOut
from dmhr.index.documents.table import DocumentTable
from dmhr.index.documents.write import write_documents
from dmhr.index.files import IndexFiles
from dmhr.index.layout import (
    ARRAYS,
    CODED,
    FLAG_BITS,
    GLUED,
    KIND,
    MOST_TOKENS,
    OPENS,
    code_type,
    pair_keys,
)
from dmhr.index.quality import ExampleScorer
from dmhr.index.types import COLUMNS as TYPE_COLUMNS
from dmhr.index.types import Types, TypeTally
from dmhr.tokens.table import coded
from dmhr.tokens.trees import COLUMNS as TREE_COLUMNS
from dmhr.tokens.whole_text import read_outline, searchable_batches, searchable_token_count

_SMALLER_STEPS = 8  # whose arrays stay in the processor's cache
_FIRST_COLUMNS = [*TYPE_COLUMNS, *CODED.values()]
_SECOND_COLUMNS = [*TREE_COLUMNS, "glued"]


class TokenTable(NamedTuple):
    path: StrPath
    source: str


class _CodedColumn:
    """The tags or the labels. The first pass collects their values, and the second writes codes."""

    def __init__(self, name: str) -> None:
        self.name, self._column = name, CODED[name]
        self._counts: dict[str, int] = {}

    def count(self, batch: pa.Table) -> None:
        values, codes = coded(batch, self._column)
        counts = np.bincount(codes, minlength=len(values)).tolist()
        for value, count in zip(values.to_pylist(), counts, strict=True):
            self._counts[value] = self._counts.get(value, 0) + count

    @cached_property
    def facts(self) -> dict[str, list]:
        values = sorted(self._counts)
        return {"values": values, "counts": [self._counts[value] for value in values]}

    def write(self, batch: pa.Table, files: IndexFiles) -> None:
        values, codes = coded(batch, self._column)
        final_code = pc.index_in(values, pa.array(self.facts["values"], pa.string())).to_numpy()
        files.append_codes(self.name, final_code.astype(code_type(len(self._counts))).take(codes))


def build_index(
    tables: list[TokenTable],
    catalogue: StrPath,
    path: StrPath,
    left_out: Sequence[LeftOut] = (),
    file_names: Mapping[str, str] | None = None,
) -> None:
    """`file_names` has the lasting name of each `source/label` that is not one already."""
    total = sum(searchable_token_count(table.path) for table in tables)
    if total >= MOST_TOKENS:
        raise Unavailable(f"concordances are limited to {MOST_TOKENS:,} tokens")
    with writing(path, KIND) as out:
        files, columns = IndexFiles(out.folder), [_CodedColumn(name) for name in CODED]
        types = _count_types(_batches(tables, _FIRST_COLUMNS, "Counting forms"), files, columns)
        words, forms = lists.write_types(files, types.texts)
        lists.write_lemmas(files, words)
        type_word = files.read("type_word")
        word_counts = np.bincount(type_word, types.counts).astype(np.int64)
        collocations = CollocationWriter(out.folder, words, word_counts)
        batches = _batches(tables, _SECOND_COLUMNS, "Indexing")
        search_only = _write_tokens(batches, files, types, columns, collocations)
        out.facts.update({column.name: column.facts for column in columns})
        out.facts["relations"] = collocations.write(files)
        scorer = ExampleScorer(forms, words, type_word, types.counts)
        _write_places(files, types.counts, scorer, search_only)

        outline = _outline(tables)
        dates = write_documents(out.folder, outline, total, catalogue, file_names or {})
        documents = DocumentTable(out.folder, total, dates)
        out.facts["dates"], out.facts["left_out"] = dates, list(left_out)
        out.facts["parts"] = _write_parts(files, documents)


def _batches(tables: list[TokenTable], columns: list[str], task: str) -> Iterator[pa.Table]:
    progress = Progress(task, "tokens", sum(searchable_token_count(path) for path, _ in tables))
    for table in tables:
        for batch in searchable_batches(table.path, columns):
            yield batch
            progress.advance(len(batch))
            release_pages()


def _count_types(
    batches: Iterator[pa.Table], files: IndexFiles, columns: list[_CodedColumn]
) -> Types:
    """Leaves the draft number of each token's type in the tokens' own file, which saves disk."""
    tally = TypeTally(files.folder)
    for batch in batches:
        files.append(token=tally.add(batch))
        for column in columns:
            column.count(batch)
    return tally.finished()


def _write_tokens(
    batches: Iterator[pa.Table],
    files: IndexFiles,
    types: Types,
    columns: list[_CodedColumn],
    collocations: CollocationWriter,
) -> np.ndarray:
    """Writes all that is stored by place. Returns, for each sentence, whether it is search-only."""
    type_word, search_only, first_place = files.read("type_word"), Growing(bool, files.folder), 0
    with files.path("token").open("r+b") as file:
        for batch in batches:
            drafts = np.fromfile(file, ARRAYS["token"], len(batch))
            type_at = types.of_drafts(drafts)
            head, position = batch["head"].to_numpy(), batch["position"].to_numpy()
            openers = np.flatnonzero(position == 1)
            token = type_at << FLAG_BITS | batch["glued"].to_numpy() * np.uint32(GLUED)
            token[openers] |= OPENS
            file.seek(-drafts.nbytes, os.SEEK_CUR)
            file.write(token.data)
            files.append(head=(head - position) * (head > 0), sentence_starts=first_place + openers)
            search_only.append(batch["search_only"].to_numpy()[openers])
            for column in columns:
                column.write(batch, files)
            collocations.add(batch, type_word.take(type_at), first_place)
            first_place += len(batch)
    files.append(sentence_starts=[first_place])
    return search_only.finished()


def _write_places(
    files: IndexFiles, type_counts: np.ndarray, scorer: ExampleScorer, search_only: np.ndarray
) -> None:
    """Scores the sentences, and sorts all places by their type."""
    token, sentence_starts = files.read("token"), files.read("sentence_starts")
    buckets = Buckets.for_rows(_SMALLER_STEPS * len(token), files.folder, type_and_place="i8")
    first_types = buckets.by_ranges(type_counts).searchsorted(np.arange(len(buckets) + 1))
    first_keys = pair_keys(first_types, np.zeros_like(first_types))
    steps = row_ranges(sentence_starts, spill.STEP // _SMALLER_STEPS)
    for first, last in tracked(steps, "Sorting places", "parts"):
        bounds = sentence_starts[first : last + 1]
        types = token[bounds[0] : bounds[-1]] >> FLAG_BITS
        files.append(penalty=scorer.penalties(types, bounds - bounds[0], search_only[first:last]))
        places = np.arange(bounds[0], bounds[-1], dtype=np.uint32)
        keys = pair_keys(types, places)
        keys.sort()
        buckets.add_sorted(keys.searchsorted(first_keys), keys)
        release_pages()
    for (keys,) in buckets.drain():
        keys.sort()
        files.append(places=keys.astype(np.uint32))  # a key's lower half
    files.append(type_starts=offsets(type_counts))


def _write_parts(files: IndexFiles, documents: DocumentTable) -> dict[str, tuple[int, int]]:
    """Counts the words of each offered part. Returns where each part's counts begin and end."""
    token = files.read("token")
    spans = {}
    written = 0
    for condition in parts.offered_parts(documents):
        bounds = parts.bounds_of(select([condition], documents).chosen, documents)
        counts = parts.word_counts(bounds, token, files.read("type_word"))
        present = np.flatnonzero(counts)
        files.append(part_word=present, part_count=counts[present])
        spans[str(condition)] = (written, written + len(present))
        written += len(present)
    return spans


def _outline(tables: list[TokenTable]) -> pa.Table:
    """The shards' outlines as one, with places that count from the start of the corpus."""
    outlines = []
    start = 0
    for table in tables:
        outline = read_outline(table.path)
        outline = outline.set_column(0, "place", pc.add(outline["place"], start))
        outlines.append(outline.append_column("source", pa.repeat(table.source, len(outline))))
        start += searchable_token_count(table.path)
    return pa.concat_tables(outlines)
