"""Building the corpus index, in two passes over arrays on disk."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.feather as feather

from dmhr.core import spill
from dmhr.core.arrays import offsets, row_ranges, run_starts, stable_order
from dmhr.core.files import StrPath
from dmhr.core.progress import Progress, tracked
from dmhr.core.spill import Buckets, release_pages
from dmhr.core.storage import writing
from dmhr.errors import Unavailable
from dmhr.index import parts
from dmhr.index.gather import COLUMNS, Gathered
from dmhr.index.layout import ARRAYS, FLAG_BITS, KIND, MOST_TOKENS, read_array
from dmhr.index.quality import ExampleScorer
from dmhr.tokens.conll.boundaries import document_id
from dmhr.tokens.table import read_batches, token_count

_TAKEN = ("start", "source", "file", "url", "left", "match", "right")
_LETTERS = {"č": "c\x7b", "ć": "c\x7c", "đ": "d\x7c", "š": "s\x7b", "ž": "z\x7b"}


class _Files:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.append(**{name: [] for name in ARRAYS})

    def append(self, **arrays: Any) -> None:
        for name, values in arrays.items():
            with (self.folder / f"{name}.bin").open("ab") as file:
                file.write(np.ascontiguousarray(values, ARRAYS[name]).data)

    def read(self, name: str) -> np.ndarray:
        return read_array(self.folder, name)

    def strings(self, name: str, texts: pa.Array) -> None:
        table, file = pa.table({"text": texts}), self.folder / f"{name}.arrow"
        feather.write_feather(table, file, "uncompressed", chunksize=2**31 - 1)


def build_index(tables: list[tuple[str, str, str]], catalogue: StrPath, path: StrPath) -> None:
    """Each token table comes with its source, and its file if it has only one."""
    total = sum(token_count(table) for table, _, _ in tables)
    if total >= MOST_TOKENS:
        raise Unavailable(f"concordances are limited to {MOST_TOKENS:,} tokens")
    progress = Progress("Indexing", "tokens", total)
    with writing(path, KIND) as out:
        files, gathered = _Files(out.folder), Gathered(out.folder, total)
        for table, source, file in tables:
            for batch in filter(len, read_batches(table, COLUMNS)):
                gathered.add(batch, source, file)
                progress.advance(len(batch))
        files.append(sentence_starts=gathered.sentence_starts.finished())
        files.append(sentence_starts=[total])
        words, word_place = gathered.words.finished()
        relations, relation_place = gathered.relations.finished()
        types, type_place = gathered.types.finished()
        _write_collocations(files, gathered.arcs, word_place, relation_place)
        forms = _write_types(files, types, words)
        counts = _write_tokens(files, gathered.token.finished(), type_place)
        _write_places(files, counts, ExampleScorer(forms, words, files.read("type_word"), counts))
        documents = _documents(gathered.documents, catalogue)
        documents.to_parquet(out.folder / "documents.parquet")
        out.facts["relations"] = [text.split("\t") for text in relations.to_pylist()]
        out.facts["parts"] = _write_parts(files, documents)


def _write_collocations(
    files: _Files, arcs: Buckets, word_place: np.ndarray, relation_place: np.ndarray
) -> None:
    spans, rows_before, arcs_before = np.zeros((len(word_place), 4), np.int64), 0, 0
    for word, relation, collocate, place, other, via in arcs.drain():
        # A bucket has every so many words, so their quotients are short keys.
        relation, collocate = relation_place[relation], word_place[collocate]
        order = stable_order(word // len(arcs), relation, collocate, place)
        word, relation, collocate = word[order], relation[order], collocate[order]
        rows = run_starts(word, relation, collocate)
        edges = np.append(rows, len(order))
        files.append(relation=relation[rows], collocate=collocate[rows], count=np.diff(edges))
        files.append(arc_place=place[order], arc_other=other[order], arc_via=via[order])
        own = np.append(run_starts(word[rows]), len(rows))
        ends = [rows_before + own, arcs_before + edges[own]]
        spans[word_place[word[rows[own[:-1]]]]] = np.column_stack(
            [side for end in ends for side in (end[:-1], end[1:])]
        )
        rows_before, arcs_before = rows_before + len(rows), arcs_before + len(order)
    files.append(word_spans=spans.ravel())


def _write_types(files: _Files, types: pa.Array, words: pa.Array) -> pa.Array:
    """Returns each type's form."""
    fields = pc.split_pattern(types, "\t", max_splits=1)
    own, forms = pc.list_element(fields, 0), pc.list_element(fields, 1)
    type_word, lower = pc.index_in(own, words).to_numpy(), pc.utf8_lower(forms)
    lowered = pc.binary_join_element_wise(own, lower, pa.scalar("\t", pa.large_string()))
    spelling, ranked = pc.index_in(lowered, types).fill_null(-1).to_numpy(), lower
    for letter, stand_in in _LETTERS.items():
        ranked = pc.replace_substring(ranked, letter, stand_in)
    files.append(
        type_word=type_word,
        type_spelling=np.where(spelling < 0, np.arange(len(types)), spelling),
        type_rank=pc.rank(ranked, tiebreaker="dense"),
        types_by_form=pc.sort_indices(lower),
        word_types=offsets(np.bincount(type_word)),
    )
    files.strings("forms", forms)
    files.strings("words", words)
    return forms


def _write_tokens(files: _Files, token: np.ndarray, type_place: np.ndarray) -> np.ndarray:
    """With the types' final numbers. Returns their counts."""
    counts = np.zeros(len(type_place), np.int64)
    for start in range(0, len(token), spill.STEP):
        own = token[start : start + spill.STEP]
        kind = type_place[own >> FLAG_BITS]
        np.add.at(counts, kind, 1)
        files.append(token=kind.view(np.uint32) << FLAG_BITS | own & (2**FLAG_BITS - 1))
        release_pages()
    return counts


def _write_places(files: _Files, counts: np.ndarray, judge: ExampleScorer) -> None:
    token, starts = files.read("token"), files.read("sentence_starts")
    buckets = Buckets.for_rows(len(token), files.folder, kind="i4", place="u4", penalty="u1")
    bucket = buckets.by_ranges(counts)
    for first, last in tracked(row_ranges(starts, spill.STEP), "Sorting places", "parts"):
        bounds = starts[first : last + 1]
        kind = token[bounds[0] : bounds[-1]] >> FLAG_BITS
        penalty = judge.penalties(kind, bounds - bounds[0])
        files.append(penalty=penalty)
        places = np.arange(bounds[0], bounds[-1], dtype=np.uint32)
        buckets.add(bucket[kind], kind, places, np.repeat(penalty, np.diff(bounds)))
        release_pages()
    for kind, places, penalty in buckets.drain():
        order = stable_order(kind)
        files.append(places=places[order], place_penalty=penalty[order])
    files.append(type_starts=offsets(counts))


def _write_parts(files: _Files, documents: pd.DataFrame) -> dict[str, tuple[int, int]]:
    """Returns the span of each part's word counts."""
    token, spans, end = files.read("token"), {}, 0
    for name in parts.offered_parts(documents):
        if parts.in_full(name) == name:
            bounds = parts.bounds_of(name, documents, len(token))
            counts = parts.word_counts(bounds, token, files.read("type_word"))
            found = np.flatnonzero(counts)
            files.append(part_word=found, part_count=counts[found])
            spans[name] = end, (end := end + len(found))
    return spans


def _documents(runs: list[pd.DataFrame], catalogue: StrPath) -> pd.DataFrame:
    """Each run of tokens from one document, with its source, file, URL and fields."""
    table = pd.concat(runs, ignore_index=True)
    known = pd.read_parquet(catalogue, columns=["document", "file", "url", "fields"])
    known.index = pd.Index(list(map(document_id, known.document)), "uint64")
    known = known[~known.index.duplicated()].reindex(table.pop("id")).reset_index(drop=True)
    fields = pd.DataFrame([dict(own) if isinstance(own, list) else {} for own in known.fields])
    table = table.assign(file=known.file.fillna(table.file), url=known.url)
    return table.join(fields.rename(columns={name: f"{name}_field" for name in _TAKEN})).fillna("")
