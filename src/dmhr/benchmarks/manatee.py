"""Our corpus as Manatee, the engine of NoSketch Engine, indexes and searches it.

Manatee must be installed: its `encodevert` on the PATH, and its Python module importable.
"""

import shutil
import subprocess
from array import array
from collections.abc import Callable
from heapq import nlargest
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dmhr.core.arrays import row_ranges
from dmhr.errors import InputError
from dmhr.index.layout import OPENS
from dmhr.index.query.spans import Spans
from dmhr.index.reader import Index

VERTICAL, REGISTRY = "corpus.vert", "registry"
LONGEST_HIT = 100  # Manatee stops a repetition there
_TOKENS_AT_ONCE = 1_000_000
_SETTINGS = """PATH "{folder}/manatee"
ENCODING "utf-8"
ATTRIBUTE word
ATTRIBUTE lemma
ATTRIBUTE tag
ATTRIBUTE deprel
ATTRIBUTE lc {{
    DYNAMIC utf8lowercase
    DYNLIB internal
    FROMATTR word
    FUNTYPE s
    ARG1 "C"
    DYNTYPE index
    TRANSQUERY yes
}}
STRUCTURE doc {{
    ATTRIBUTE source
}}
STRUCTURE s
"""


def require_installed() -> None:
    if not (shutil.which("encodevert") and find_spec("manatee")):
        raise InputError("this benchmark needs Manatee: `encodevert`, and the module `manatee`")


def write_input(index: Index, folder: Path) -> None:
    """The index's tokens as vertical text, and the settings that describe it."""
    (folder / REGISTRY).write_text(_SETTINGS.format(folder=folder.absolute()), encoding="utf-8")
    with (folder / VERTICAL).open("wb") as file:
        for first, last in row_ranges(index.sentence_starts, _TOKENS_AT_ONCE):
            places = np.arange(index.sentence_starts[first], index.sentence_starts[last])
            lines = _vertical_lines(index, places)
            file.write(lines.buffers()[2][: pc.sum(pc.binary_length(lines)).as_py()])
        file.write(b"</s>\n</doc>\n")


def _vertical_lines(index: Index, places: np.ndarray) -> pa.Array:
    """A line for each token, after the tags that close and open before it."""
    field = index.field("source")
    openings = [f'<doc source="{source}">\n<s>\n' for source in field.values.to_pylist()]
    tags = ["", "</s>\n<s>\n", *(f"</s>\n</doc>\n{opening}" for opening in openings), *openings]
    tag = np.where(index.token[places] & OPENS, 1, 0)
    document = index.document_of(places)
    opening = np.flatnonzero(index.document_starts[document] == places)
    tag[opening] = 2 + field.codes[document[opening]]
    tag[places == 0] += len(openings)  # nothing closes before the first document
    columns = [
        index.forms.take(index.type_at(places)),
        index.lemma_strings.array.take(index.word_at(places)),
        *(
            column.values.take(column.codes[places])
            for column in map(index.column, ("tag", "deprel"))
        ),
    ]
    text = pa.large_string()
    cells = pc.binary_join_element_wise(*(c.cast(text) for c in columns), pa.scalar("\t", text))
    before = pa.array(tags, text).take(tag)
    return pc.binary_join_element_wise(before, cells, pa.scalar("\n", text), pa.scalar("", text))


def encodevert(folder: Path) -> Callable[[], None]:
    def work() -> None:
        command = ["encodevert", "-c", str(folder.absolute() / REGISTRY), str(folder / VERTICAL)]
        subprocess.run(command, check=True, capture_output=True)

    return work


class ManateeCorpus:
    def __init__(self, folder: Path) -> None:
        self._manatee = import_module("manatee")
        self._manatee.setEncoding("UTF-8")
        self._corpus = self._manatee.Corpus(str(folder.absolute() / REGISTRY))

    def first_page(self, query: str, size: int) -> int:
        """Finds every hit, and writes out the first lines. Returns the number of hits."""
        hits = self._manatee.Concordance(self._corpus, query, 0, -1)
        hits.sync()
        lines = self._manatee.KWICLines(
            self._corpus, hits.RS(True, 0, size), "-1:s", "1:s", "word", "word", "", "doc.source"
        )
        page = []
        while lines.nextline():
            page.append((lines.get_left(), lines.get_kwic(), lines.get_right(), lines.get_refs()))
        return hits.size()

    def count_in_sentences(self, query: str) -> int:
        """Quickly, but where hits overlap, Manatee's `within` may lose a few of them."""
        return self.first_page(f"({query}) within <s/>", 1)

    def recount_in_sentences(self, query: str, index: Index) -> int:
        """Slowly, by reading every hit, and only those of up to `LONGEST_HIT` tokens."""
        hits, starts, ends = self._corpus.eval_query(query), array("q"), array("q")
        while not hits.end():
            starts.append(hits.peek_beg())
            ends.append(hits.peek_end())
            hits.next()
        spans = Spans.distinct(np.asarray(starts), np.asarray(ends))
        spans = spans.where(spans.end - spans.start <= LONGEST_HIT)
        return int((index.sentence_of(spans.start) == index.sentence_of(spans.end - 1)).sum())

    def frequencies(self, query: str, top: int) -> list[int]:
        """The counts of the hits' commonest lemmas."""
        lemmas = self._manatee.StrVector()
        counts, norms = self._manatee.NumVector(), self._manatee.NumVector()
        hits = self._corpus.eval_query(query)
        self._corpus.freq_dist(hits, "lemma 0<0~0>0", 0, lemmas, counts, norms)
        return [count for count, _ in nlargest(top, zip(counts, lemmas, strict=True))]
