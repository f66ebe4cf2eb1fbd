"""A scan: one shard's CoNLL as columns of numbers, so that its text is parsed only once.

A token's word depends on the whole corpus, so a scan has only the number of the token's entry
(see `conll/entries.py`). Entries are numbered within a section of the shard, which bounds the
memory. Each section is a folder, with its entries and a file for each group of whole sentences.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from dmhr.core.files import StrPath, read_json
from dmhr.errors import InputError
from dmhr.tokens.entry_words import TEXT_COLUMNS, Rewrite, words_of_entries
from dmhr.tokens.summary import ShardSummary
from dmhr.tokens.table import SCHEMA, read_whole

SCANNED_SCHEMA = pa.schema(
    [field for field in SCHEMA if field.name not in TEXT_COLUMNS]
    + [pa.field("entry", pa.int32()), pa.field("file", pa.int32())]
)
# The files of a scan.
SUMMARY_FILE, OUTLINE_FILE = "summary.json", "outline.parquet"
JUDGED_FILE = "judged.json"  # the number, name and tokens of each file that is long enough to judge
# Those of a section. The names of groups start with one of the last two.
ENTRIES_FILE = "entries.parquet"
KEPT, SEARCH_ONLY = "kept", "search-only"


class Group(NamedTuple):
    """Whole sentences, which become one row group of a token table."""

    path: Path

    @property
    def search_only(self) -> bool:
        """Whether a filter dropped these sentences."""
        return self.path.name.startswith(SEARCH_ONLY)

    def tokens(self, columns: Sequence[str] | None = None) -> pa.Table:
        return read_whole(self.path, columns)


class Section(NamedTuple):
    folder: Path

    def entries(self) -> pa.Table:
        """Each `entry`, and how many lines of `kept` and of `search_only` sentences have it."""
        return read_whole(self.folder / ENTRIES_FILE)

    def groups(self) -> list[Group]:
        sides = (sorted(self.folder.glob(f"{side}.*")) for side in (KEPT, SEARCH_ONLY))
        return [Group(path) for paths in sides for path in paths]


def summary_of(scan: StrPath) -> ShardSummary:
    return ShardSummary.load(Path(scan, SUMMARY_FILE))


def sections_of(scan: StrPath) -> list[Section]:
    return [Section(folder) for folder in sorted(Path(scan).glob("[0-9]*"))]


def sections_with_words(
    scan: StrPath, rewrites: Sequence[Rewrite] = (), respellings: Sequence[Rewrite] = ()
) -> Iterator[tuple[Section, pa.Table]]:
    """Each section with its `words_of_entries`. A file that mostly lacks them is refused.

    That is judged only here, since the rewrites may give a file the lemmas that it lacks.
    """
    files = read_json(Path(scan, JUDGED_FILE))
    bare_tokens: Counter[int] = Counter()
    for section in sections_of(scan):
        entries = section.entries()["entry"].combine_chunks()
        words = words_of_entries(entries, rewrites, respellings)
        bare_tokens += _tokens_by_file(section, ~words["annotated"].to_numpy())
        for number, name, tokens in files:
            if bare_tokens[number] > tokens / 2:
                raise InputError(f"{name}: most tokens have no lemma or no part of speech")
        yield section, words


def _tokens_by_file(section: Section, is_counted: np.ndarray) -> Counter[int]:
    """`is_counted` has an item for each entry."""
    counts: Counter[int] = Counter()
    for group in section.groups() if is_counted.any() else ():
        tokens = group.tokens(["entry", "file"])
        files = tokens["file"].to_numpy()[is_counted[tokens["entry"].to_numpy()]]
        counts.update(dict(enumerate(np.bincount(files).tolist())))
    return counts
