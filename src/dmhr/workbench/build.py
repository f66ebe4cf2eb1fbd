"""Building the corpus index, in two passes over arrays on disk."""

from contextlib import ExitStack
from pathlib import Path
from typing import IO, Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.feather as feather

from dmhr.core.arrays import offsets, row_ranges
from dmhr.core.files import StrPath
from dmhr.core.progress import Progress
from dmhr.core.storage import writing
from dmhr.errors import Unavailable
from dmhr.tensor.links.tree import Trees
from dmhr.tokens.conll.boundaries import document_id
from dmhr.tokens.schemes import label_counts, likeliest_scheme
from dmhr.tokens.table import coded, read_batches, token_count
from dmhr.workbench.layout import ARRAYS, KIND, MOST_TOKENS
from dmhr.workbench.quality import Judge
from dmhr.workbench.relations import find_relations, reflexive_verbs

_TAKEN = ("start", "source", "file", "url", "left", "match", "right")
_STEP = 4_000_000


def _numbered(known: dict[Any, int], names: list[Any]) -> np.ndarray:
    return np.array([known.setdefault(name, len(known)) for name in names], np.int32)


class _Builder:
    def __init__(self, files: dict[str, IO[bytes]]) -> None:
        self._files, self.tokens = files, 0
        self.forms: dict[str, int] = {}
        self.words: dict[str, int] = {}
        self.relations: dict[tuple[str, str], int] = {}
        self.documents: list[pd.DataFrame] = []

    def write(self, name: str, values: Any) -> None:
        self._files[name].write(np.asarray(values, ARRAYS[name]).tobytes())

    def add(self, batch: pa.Table, source: str, file: str) -> None:
        (forms, form), (words, word) = coded(batch, "form"), coded(batch, "word")
        names, word = words.to_pylist(), word.copy()
        if scheme := likeliest_scheme(label_counts(batch)):
            t = Trees(batch)
            is_se = pc.equal(pc.utf8_lower(forms), "se").to_numpy(zero_copy_only=False)[form]
            reflexive = reflexive_verbs(t, np.append(is_se, False))[:-1]
            verbs, own = np.unique(word[reflexive], return_inverse=True)
            word[reflexive] = len(names) + own
            names += [f"{names[verb][:-2]} se_V" for verb in verbs]
            self._add_arcs(t, scheme)
        self.write("form", _numbered(self.forms, forms.to_pylist())[form])
        self.write("word", _numbered(self.words, names)[word])
        self.write("glued", batch["glued"].to_numpy())
        self.write(
            "sentence_starts", self.tokens + np.flatnonzero(batch["position"].to_numpy() == 1)
        )
        document = batch["document"].to_numpy()
        starts = np.flatnonzero(np.r_[True, document[1:] != document[:-1]])
        runs = {
            "start": self.tokens + starts,
            "id": document[starts],
            "source": source,
            "file": file,
        }
        self.documents.append(pd.DataFrame(runs))
        self.tokens += len(batch)

    def _add_arcs(self, t: Trees, scheme: str) -> None:
        parts = []
        for relation, arcs in find_relations(t, scheme):
            ends = arcs.head, arcs.dependent
            names = (relation.name, relation.link), (relation.inverse, f"{relation.link}-1")
            for own, other, number in zip(
                ends, ends[::-1], _numbered(self.relations, [*names]), strict=True
            ):
                via = own if arcs.via is None else arcs.via
                parts.append(np.stack([own, other - own, via - own, np.full(len(own), number)]))
        place, other, via, relation_of = (every := np.hstack(parts))[
            :, np.argsort(every[0], kind="stable")
        ]
        self.write("arc_place", self.tokens + place)
        self.write("arc_other", other)
        self.write("arc_via", via)
        self.write("arc_relation", relation_of)


def build_index(tables: list[tuple[str, str, str]], catalogue: StrPath, path: StrPath) -> None:
    """Each token table comes with its source, and its file if it has only one."""
    total = sum(token_count(table) for table, _, _ in tables)
    if total >= MOST_TOKENS:
        raise Unavailable(f"concordances are limited to {MOST_TOKENS:,} tokens")
    progress = Progress("Indexing", "tokens", total)
    with writing(path, KIND) as out:
        with ExitStack() as stack:
            files = {n: stack.enter_context((out.folder / f"{n}.bin").open("wb")) for n in ARRAYS}
            builder = _Builder(dict(files))
            for table, source, file in tables:
                for batch in filter(len, read_batches(table)):
                    builder.add(batch, source, file)
                    progress.advance(len(batch))
            builder.write("sentence_starts", [total])
        strings = {"forms": pa.array(list(builder.forms)), "words": pa.array(list(builder.words))}
        for name, values in strings.items():
            feather.write_feather(
                pa.table({"text": values}),
                out.folder / f"{name}.arrow",
                "uncompressed",
                chunksize=2**31 - 1,
            )
        _second_pass(out.folder, *strings.values())
        _documents(builder.documents, catalogue).to_parquet(out.folder / "documents.parquet")
        out.facts = {"relations": list(builder.relations)}


def _second_pass(folder: Path, forms: pa.Array, words: pa.Array) -> None:
    """Each word's places, and each sentence's penalty, which both need the words' counts."""

    def opened(name: str, mode: Any = "r", size: int | None = None) -> np.ndarray:
        return np.memmap(folder / f"{name}.bin", ARRAYS[name], mode, shape=size)

    form, word, starts = opened("form"), opened("word"), opened("sentence_starts")
    steps = range(0, len(word), _STEP)
    counts = np.sum([np.bincount(word[n : n + _STEP], minlength=len(words)) for n in steps], axis=0)
    (free := offsets(counts)).astype(ARRAYS["word_starts"]).tofile(folder / "word_starts.bin")
    places, penalty = opened("places", "w+", len(word)), opened("penalty", "w+", len(starts) - 1)
    judge = Judge(forms, words, counts)
    for first, last in row_ranges(starts, _STEP):
        span = slice(starts[first], starts[last])
        own = np.asarray(word[span])
        penalty[first:last] = judge.penalties(
            form[span], own, starts[first : last + 1] - span.start
        )
        order, here = np.argsort(own, kind="stable"), np.bincount(own, minlength=len(words))
        places[(free - offsets(here))[own[order]] + np.arange(len(own))] = span.start + order
        free[:-1] += here


def _documents(runs: list[pd.DataFrame], catalogue: StrPath) -> pd.DataFrame:
    """Each run of tokens from one document, with its source, file, URL and fields."""
    table = pd.concat(runs, ignore_index=True)
    known = pd.read_parquet(catalogue, columns=["document", "file", "url", "fields"])
    known.index = pd.Index(list(map(document_id, known.document)), "uint64")
    known = known[~known.index.duplicated()].reindex(table.pop("id")).reset_index(drop=True)
    fields = pd.DataFrame([dict(own) if isinstance(own, list) else {} for own in known.fields])
    table = table.assign(file=known.file.fillna(table.file), url=known.url)
    return table.join(fields.rename(columns={name: f"{name}_field" for name in _TAKEN})).fillna("")
