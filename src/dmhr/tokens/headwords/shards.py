"""A shard's way from its scan to its token table: surveyed first, and encoded once all are judged.

A survey is a folder. Beside the counts for the judging it keeps, for each section of the scan, the
entries' words and the tokens' signs, so that encoding need not work them out again.
"""

from collections.abc import Iterator, Sequence
from pathlib import Path

import pyarrow as pa

from dmhr.annotate.lemmas.corrections import Corrections
from dmhr.core.files import StrPath, atomic
from dmhr.core.parquet import parquet_writer
from dmhr.core.progress import tracked
from dmhr.tokens.counts import COUNTS_SCHEMA, EntryCounter, counts_path
from dmhr.tokens.encoding import table_writer
from dmhr.tokens.entry_words import TEXT_COLUMNS, Rewrite, with_words
from dmhr.tokens.headwords.batch import Batch, Tested
from dmhr.tokens.headwords.decide import Decider
from dmhr.tokens.headwords.evidence import SURVEY_SCHEMA, CueCounter, HeadwordEvidence
from dmhr.tokens.headwords.signs import Signs, cues_and_signs
from dmhr.tokens.scans import Section, sections_of, sections_with_words
from dmhr.tokens.table import coded, read_batches, read_whole, write_whole

_CUES_FILE, _WORDS_FILE = "cues.parquet", "words.parquet"


def write_survey(
    scan: StrPath,
    survey: StrPath,
    rewrites: Sequence[Rewrite] = (),
    respellings: Sequence[Rewrite] = (),
) -> None:
    with atomic(survey) as folder, parquet_writer(folder / _CUES_FILE, SURVEY_SCHEMA) as writer:
        for section, words in sections_with_words(scan, rewrites, respellings):
            writer.write_table(_surveyed(section, words, folder / section.folder.name))


def _surveyed(section: Section, words: pa.Table, folder: Path) -> pa.Table:
    write_whole(words.select(TEXT_COLUMNS), folder / _WORDS_FILE)
    headwords, _ = coded(words, "headword")
    counters = {side: CueCounter(headwords, search_only=side) for side in (False, True)}
    tested: Tested = {}
    for group in tracked(section.groups(), "Surveying", "batches"):
        tokens = group.tokens(["position", "head", "label", "entry"])
        batch = Batch(with_words(tokens, words), tested)
        cues, signs = cues_and_signs(batch)
        counters[group.search_only].add(batch, cues)
        signs.save(folder / group.path.stem)
    return pa.concat_tables(counter.table() for counter in counters.values())


def counted_cues(survey: StrPath) -> Iterator[pa.Table]:
    """For `evidence.judged`."""
    return read_batches(Path(survey, _CUES_FILE))


def write_tokens(
    scan: StrPath,
    survey: StrPath,
    table: StrPath,
    evidence: HeadwordEvidence,
    corrections: Corrections | None = None,
) -> None:
    """Writes the token table, and beside it the files of `whole_text.py` and `counts.py`."""
    with (
        table_writer(scan, table) as write,
        parquet_writer(counts_path(table), COUNTS_SCHEMA) as counts_writer,
    ):
        for section in sections_of(scan):
            folder = Path(survey, section.folder.name)
            words = read_whole(folder / _WORDS_FILE)
            decider = Decider(coded(words, "headword")[0], evidence, corrections)
            counter = EntryCounter(words)
            for group in tracked(section.groups(), "Encoding", "batches"):
                tokens = with_words(group.tokens(), words)
                changes = decider.changes(tokens, Signs.load(folder / group.path.stem))
                write(group, changes.applied_to(tokens))
                if not group.search_only:
                    counter.add(tokens, changes.rows, changes.headwords)
            for counts in filter(len, counter.tables()):
                counts_writer.write_table(counts, row_group_size=len(counts))
