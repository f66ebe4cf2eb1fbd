"""The lemmas chosen for a whole corpus, once for each distinct form, lemma and tags."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dmhr.annotate.lemmas.choice import Chooser
from dmhr.annotate.lemmas.lexicon import Lexicon
from dmhr.annotate.lemmas.token import Token
from dmhr.config.sources import ReadOptions
from dmhr.core.files import StrPath
from dmhr.core.hashing import stable_ids
from dmhr.core.progress import Progress, tracked
from dmhr.core.storage import writing
from dmhr.core.text import normalise
from dmhr.tokens.conll.entries import entries_of
from dmhr.tokens.conll.lines import COLUMNS, Lines
from dmhr.tokens.conll.spans import Span
from dmhr.tokens.rewrites import KIND, forms_of
from dmhr.tokens.vocabulary.tally import tally

# Frequencies are estimated from this many of the commonest entries, which bounds the memory.
_MOST_LEARNT = 3_000_000


def choose_lemmas(files: list[tuple[str, ReadOptions]], path: StrPath) -> None:
    """The counts are summed and sorted first, so the choices do not depend on the sharding."""
    batches = (own for file in tracked(files, "Counting forms", "files") for own in _counts(*file))
    table = tally(batches, entry=pa.string())
    forms = pc.utf8_lower(forms_of(table["entry"]))
    table = table.append_column("form", forms)
    table = table.sort_by([("form", "ascending"), ("entry", "ascending")]).drop_columns("form")
    counts = np.sort(table["count"].to_numpy())
    least = counts[-_MOST_LEARNT] + 1 if len(counts) > _MOST_LEARNT else 0

    chooser = Chooser(Lexicon.load())
    chooser.learn(_tokens(table.filter(pc.field("count") >= least), "Estimating frequencies"))
    changed, numbers = np.full(len(table), -1, np.int32), dict[str, int]()
    for row, (old, new) in enumerate(chooser.choose(_tokens(table, "Choosing lemmas"))):
        if new != old:
            changed[row] = numbers.setdefault("\t".join(new[1:]), len(numbers))
    entries = table["entry"].filter(changed >= 0).to_numpy()
    keys = stable_ids(entries)
    order = np.argsort(keys)
    with writing(path, KIND) as out:
        out.array("keys", keys[order])
        out.array("choices", changed[changed >= 0][order])
        out.strings("replacements", list(numbers))


def _counts(file: str, reading: ReadOptions) -> Iterator[pa.Table]:
    for _, batches in Span(Path(file), file).texts(reading, lambda name: None, lambda file: None):
        for lines in map(Lines, batches):
            rows = np.flatnonzero(~lines.blank & ~lines.comment & (lines.columns == COLUMNS))
            entries = entries_of(lines, rows)
            counts = np.bincount(entries.indices.to_numpy(), minlength=len(entries.dictionary))
            yield pa.table({"entry": entries.dictionary, "count": counts}).filter(counts > 0)


def _tokens(table: pa.Table, task: str) -> Iterable[tuple[Token, int]]:
    progress = Progress(task, "forms", len(table))
    for batch in table.to_batches(10_000):
        for entry, count in zip(*batch.to_pydict().values(), strict=True):
            form, *rest = normalise(entry).split("\t")
            yield Token(form or "_", *rest), count
        progress.advance(len(batch))
