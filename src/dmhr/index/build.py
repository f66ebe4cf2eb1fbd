"""Building the corpus index, in two passes over arrays on disk."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.feather as feather
from numpy.typing import ArrayLike, DTypeLike

from dmhr.core import spill
from dmhr.core.arrays import offsets, row_ranges, run_starts, stable_order
from dmhr.core.files import StrPath
from dmhr.core.progress import Progress, tracked
from dmhr.core.spill import Buckets, release_pages
from dmhr.core.storage import writing
from dmhr.errors import Unavailable
from dmhr.index import parts
from dmhr.index.documents.conditions import select
from dmhr.index.documents.left_out import LeftOut
from dmhr.index.documents.table import DocumentTable
from dmhr.index.documents.write import write_documents
from dmhr.index.gather import COLUMNS, Gathered
from dmhr.index.layout import (
    ARRAYS,
    CODED,
    FLAG_BITS,
    FLAGS,
    KIND,
    MOST_TOKENS,
    NAME,
    code_type,
    read_array,
)
from dmhr.index.quality import ExampleScorer
from dmhr.tokens.whole_text import read_outline, searchable_batches, searchable_token_count

# Spellings that sort as in the Croatian alphabet: `{` and `|` come just after `z`.
_SORTED_AS = {"dž": "d{", "lj": "l{", "nj": "n{"}
_SORTED_AS |= {"č": "c{", "ć": "c|", "đ": "d|", "š": "s{", "ž": "z{"}
_ONE_CHUNK = 2**31 - 1


class TokenTable(NamedTuple):
    path: StrPath
    source: str


class _IndexFiles:
    """The arrays of `layout.py`, which start empty and grow."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        for name in (*ARRAYS, *CODED, "relation"):
            (folder / f"{name}.bin").touch()

    def append(self, **arrays: ArrayLike) -> None:
        for name, values in arrays.items():
            self.append_as(name, values, ARRAYS[name])

    def append_as(self, name: str, values: ArrayLike, dtype: DTypeLike) -> None:
        with (self.folder / f"{name}.bin").open("ab") as file:
            file.write(np.ascontiguousarray(values, dtype).data)

    def append_recoded(self, name: str, codes: np.ndarray, final_code: np.ndarray) -> np.ndarray:
        """Writes a coded column with its final codes. Returns how often each of them occurs."""
        counts = np.zeros(len(final_code), np.int64)
        for piece in _pieces(codes):
            self.append_as(name, final_code[piece], code_type(len(final_code)))
            counts[final_code] += np.bincount(piece, minlength=len(counts))
        return counts

    def read(self, name: str) -> np.ndarray:
        return read_array(self.folder, name)

    def write_strings(self, name: str, texts: pa.Array) -> None:
        file = self.folder / f"{name}.arrow"
        feather.write_feather(pa.table({"text": texts}), file, "uncompressed", chunksize=_ONE_CHUNK)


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
        files = _IndexFiles(out.folder)
        gathered = _gather(tables, total, out.folder)
        files.append(sentence_starts=gathered.sentence_starts.finished())
        files.append(sentence_starts=[total])
        for piece in _pieces(gathered.head.finished()):
            files.append(head=piece)

        # The first pass numbered things as they came. Their final numbers are in sorted order.
        words, final_word = gathered.words.finished()
        relations, final_relation = gathered.relations.finished()
        types, final_type = gathered.types.finished()
        for name in CODED:
            values, final_code = gathered.values[name].finished()
            counts = files.append_recoded(name, gathered.codes[name].finished(), final_code)
            out.facts[name] = {"values": values.to_pylist(), "counts": counts.tolist()}
        _write_lemmas(files, words)
        _write_collocations(files, gathered.arcs, final_word, final_relation)
        forms = _write_types(files, types, words)
        type_counts = _write_tokens(files, gathered.token.finished(), final_type)
        scorer = ExampleScorer(forms, words, files.read("type_word"), type_counts)
        _write_places(files, type_counts, scorer, gathered.search_only.finished())

        outline = _outline(tables)
        dates = write_documents(out.folder, outline, total, catalogue, file_names or {})
        documents = DocumentTable(out.folder, total, dates)
        out.facts["dates"], out.facts["left_out"] = dates, list(left_out)
        out.facts["relations"] = [text.split("\t") for text in relations.to_pylist()]
        out.facts["parts"] = _write_parts(files, documents)


def _pieces(array: np.ndarray) -> Iterator[np.ndarray]:
    """Of a mapped array, so that little of it is in memory at a time."""
    for start in range(0, len(array), spill.STEP):
        yield array[start : start + spill.STEP]
        release_pages()


def _gather(tables: list[TokenTable], total: int, scratch: Path) -> Gathered:
    progress = Progress("Indexing", "tokens", total)
    gathered = Gathered(scratch, total)
    for table in tables:
        for batch in searchable_batches(table.path, COLUMNS):
            gathered.add(batch)
            progress.advance(len(batch))
    gathered.finish()
    return gathered


def _write_collocations(
    files: _IndexFiles, arcs: Buckets, final_word: np.ndarray, final_relation: np.ndarray
) -> None:
    """Sorts each bucket of arcs into collocations. All arcs of a word are in one bucket."""
    spans = np.zeros((len(final_word), 4), np.int64)
    rows_written = arcs_written = 0
    for word, relation, collocate, place, to_collocate, to_preposition in arcs.drain():
        relation, collocate = final_relation[relation], final_word[collocate]
        # A bucket's words leave the same remainder, so their quotients serve as shorter keys.
        order = stable_order(word // len(arcs), relation, collocate, place)
        word, relation, collocate = word[order], relation[order], collocate[order]
        firsts = run_starts(word, relation, collocate)  # each collocation's first arc
        arc_bounds = np.append(firsts, len(order))
        files.append_as("relation", relation[firsts], code_type(len(final_relation)))
        files.append(collocate=collocate[firsts], count=np.diff(arc_bounds))
        files.append(
            arc_place=place[order], arc_other=to_collocate[order], arc_via=to_preposition[order]
        )

        word_of_row = word[firsts]
        row_starts = run_starts(word_of_row)
        row_ends = np.append(row_starts, len(firsts))[1:]
        spans[final_word[word_of_row[row_starts]]] = np.column_stack(
            [
                rows_written + row_starts,
                rows_written + row_ends,
                arcs_written + arc_bounds[row_starts],
                arcs_written + arc_bounds[row_ends],
            ]
        )
        rows_written += len(firsts)
        arcs_written += len(order)
    files.append(word_spans=spans.ravel())


def _write_lemmas(files: _IndexFiles, words: pa.Array) -> None:
    """As a query's `lemma` has them: in lower case, and without a verb's `se`."""
    lemmas = pc.utf8_lower(
        pc.replace_substring_regex(words, r"(?: se_V|_.)$", "", max_replacements=1)
    )
    files.write_strings("lemmas", lemmas)
    files.append(words_by_lemma=pc.sort_indices(lemmas))


def _write_types(files: _IndexFiles, types: pa.Array, words: pa.Array) -> pa.Array:
    """Returns each type's form."""
    halves = pc.split_pattern(types, "\t", max_splits=1)
    word_texts, forms = pc.list_element(halves, 0), pc.list_element(halves, 1)
    type_word = pc.index_in(word_texts, words).to_numpy()
    lower_forms = pc.utf8_lower(forms)
    tab = pa.scalar("\t", pa.large_string())
    lowered = pc.binary_join_element_wise(word_texts, lower_forms, tab)
    lower_type = pc.index_in(lowered, types).fill_null(-1).to_numpy()
    is_name = pc.match_substring_regex(words, NAME).to_numpy(zero_copy_only=False)[type_word]
    files.append(
        type_word=type_word,
        type_spelling=np.where(is_name | (lower_type < 0), np.arange(len(types)), lower_type),
        type_rank=_alphabetical_ranks(lower_forms),
        types_by_form=pc.sort_indices(lower_forms),
        word_types=offsets(np.bincount(type_word)),
    )
    files.write_strings("forms", forms)
    files.write_strings("words", words)
    return forms


def _alphabetical_ranks(forms: pa.Array) -> pa.Array:
    """From 1 up, and the same only for the same form. Foreign accents matter only in a tie."""
    keys = forms
    for letter, stand_in in _SORTED_AS.items():
        keys = pc.replace_substring(keys, letter, stand_in)
    accented = pc.invert(pc.string_is_ascii(keys))
    plain = pc.replace_substring_regex(
        pc.utf8_normalize(keys.filter(accented), "NFD"), r"\p{Mn}", ""
    )
    tied = pc.binary_join_element_wise(plain, forms.filter(accented), pa.scalar("\t", forms.type))
    return pc.rank(pc.replace_with_mask(keys, accented, tied), tiebreaker="dense")


def _write_tokens(files: _IndexFiles, token: np.ndarray, final_type: np.ndarray) -> np.ndarray:
    """Writes the tokens with their types' final numbers. Returns how often each type occurs."""
    type_counts = np.zeros(len(final_type), np.int64)
    for piece in _pieces(token):
        types = final_type[piece >> FLAG_BITS]
        np.add.at(type_counts, types, 1)
        files.append(token=(types.view(np.uint32) << FLAG_BITS) | (piece & FLAGS))
    return type_counts


def _write_places(
    files: _IndexFiles, type_counts: np.ndarray, scorer: ExampleScorer, search_only: np.ndarray
) -> None:
    """Scores the sentences, and sorts all places by their type."""
    token, sentence_starts = files.read("token"), files.read("sentence_starts")
    buckets = Buckets.for_rows(len(token), files.folder, type="i4", place="u4")
    bucket_of_type = buckets.by_ranges(type_counts)
    for first, last in tracked(row_ranges(sentence_starts, spill.STEP), "Sorting places", "parts"):
        bounds = sentence_starts[first : last + 1]
        types = token[bounds[0] : bounds[-1]] >> FLAG_BITS
        files.append(penalty=scorer.penalties(types, bounds - bounds[0], search_only[first:last]))
        places = np.arange(bounds[0], bounds[-1], dtype=np.uint32)
        buckets.add(bucket_of_type[types], types, places)
        release_pages()
    for types, places in buckets.drain():
        files.append(places=places[stable_order(types)])
    files.append(type_starts=offsets(type_counts))


def _write_parts(files: _IndexFiles, documents: DocumentTable) -> dict[str, tuple[int, int]]:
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
