"""Queries, a frequency table and the building of the index, against Manatee.

Both sides work on one thread, and are timed in CPU seconds, which other work disturbs least.
"""

import re
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import geometric_mean
from typing import Any, NamedTuple

import numpy as np
import pyarrow.compute as pc

from dmhr.benchmarks import manatee
from dmhr.benchmarks.generated_files import write_parsed_corpus
from dmhr.benchmarks.measure import Measured, PeerRow, cpu_seconds, measure, row
from dmhr.benchmarks.setting import WHOLE_FILES_MB, generated_experiment, run_workflow, token_files
from dmhr.core.files import scratch_beside
from dmhr.core.text import pos_of
from dmhr.index.build import TokenTable, build_index
from dmhr.index.concordance import lines_of, page_of
from dmhr.index.frequency import count_values
from dmhr.index.query.hits import QueryHits
from dmhr.index.query.parser import parse
from dmhr.index.reader import Index

_LINES = 20
_FREQUENCY_QUERY = '[tag="N.*"]'
_FREQUENCY_TASK = f"frequency of {_FREQUENCY_QUERY} by lemma"
# A task is repeated until it has taken this long in all, and its best time counts.
_ENOUGH_SECONDS, _LEAST_RUNS, _MOST_RUNS = 0.5, 2, 20
_NAMED_WORDS = re.compile(r'(?P<before>(?:lemma|word|lc)=|^| )"(?P<words>[^\W\d]+(?:\|[^\W\d]+)*)"')


class Timed(NamedTuple):
    seconds: float
    answer: Any


class QueryRow(NamedTuple):
    input: str
    task: str
    hits: int
    ours_ms: float
    peer_ms: float
    ratio: float


def _timed(work: Callable[[], Any]) -> Timed:
    times: list[float] = []
    while len(times) < _LEAST_RUNS or (sum(times) < _ENOUGH_SECONDS and len(times) < _MOST_RUNS):
        started = time.process_time()
        answer = work()
        times.append(time.process_time() - started)
    return Timed(min(times), answer)


def read_queries(file: Path) -> list[str]:
    """One on each line. Of a table, the first column, under the heading `query`."""
    lines = file.read_text(encoding="utf-8-sig").splitlines()
    return [query for line in lines if (query := line.partition("\t")[0]) not in ("", "query")]


def generated_tokens(scratch: Path, tokens: int) -> Path:
    """The results of a generated corpus, as far as its token tables."""
    results = generated_experiment(
        scratch, f"papers-{tokens}", write_parsed_corpus, tokens, shard_mb=WHOLE_FILES_MB
    )
    run_workflow(results, "vocabulary", "documents.parquet")
    return results


def our_index(results: Path, folder: Path) -> Callable[[], None]:
    files = token_files(results)
    tables = [TokenTable(file, file.parent.name.partition(".")[0]) for file in files]
    return partial(build_index, tables, results / "documents.parquet", folder / "index")


def our_queries(folder: Path, queries: list[str]) -> Callable[[], dict[str, Timed]]:
    index = Index(folder / "index")

    def first_page(query: str) -> int:
        page = page_of(QueryHits(index, parse(query)), "corpus", _LINES, 1, seed=0)
        list(lines_of(index, page.spans))
        return page.total

    def frequencies() -> int:
        table = count_values(QueryHits(index, parse(_FREQUENCY_QUERY)), "lemma", _LINES)
        return len(table.to_pylist())

    def work() -> dict[str, Timed]:
        times = {query: _timed(partial(first_page, query)) for query in queries}
        return times | {_FREQUENCY_TASK: _timed(frequencies)}

    return work


def manatee_queries(folder: Path, queries: list[str]) -> Callable[[], dict[str, Timed]]:
    """It is timed on each query as typed. Its hits within sentences are counted apart, untimed."""
    corpus = manatee.ManateeCorpus(folder)

    def timed_query(query: str) -> Timed:
        seconds = _timed(partial(corpus.first_page, query, _LINES)).seconds
        return Timed(seconds, corpus.count_in_sentences(query))

    def work() -> dict[str, Timed]:
        times = {query: timed_query(query) for query in queries}
        table = _timed(lambda: len(corpus.frequencies(_FREQUENCY_QUERY, _LINES)))
        return times | {_FREQUENCY_TASK: table}

    return work


def with_stand_ins(query: str, index: Index, real: Index) -> str:
    """In place of each word that generated text lacks, one that is as frequent as it really is."""

    def stand_in(text: str, by_lemma: bool) -> str:
        strings = index.lemma_strings if by_lemma else index.form_strings
        real_rows = (real.lemma_strings if by_lemma else real.form_strings).spelled(text)
        if len(strings.spelled(text)) or not len(real_rows):
            return text
        real_counts, counts = (
            corpus.counts if by_lemma else np.diff(corpus.arrays["type_starts"].astype(int))
            for corpus in (real, index)
        )
        commonest = real_rows[real_counts[real_rows].argmax()]
        real_word = commonest if by_lemma else real.arrays["type_word"][commonest]
        wanted = real_counts[real_rows].sum() * len(index.token) / len(real.token)
        pos = pos_of(real.words[real_word].as_py())
        fits = pc.ends_with(index.words, f"_{pos}").to_numpy(zero_copy_only=False)
        fits = fits if by_lemma else fits[index.arrays["type_word"]]
        rows = np.flatnonzero(fits) if fits.any() else np.arange(len(fits))
        return strings[rows[np.abs(counts[rows] - wanted).argmin()]]

    def replaced(match: re.Match[str]) -> str:
        words = (stand_in(word, match["before"] == "lemma=") for word in match["words"].split("|"))
        return f'{match["before"]}"{"|".join(words)}"'

    return _NAMED_WORDS.sub(replaced, query)


def run(
    results: Path, queries: list[str], real: Path | None
) -> tuple[list[PeerRow], list[QueryRow]]:
    """The rows of the table of peers, and a row for each query."""
    manatee.require_installed()
    with scratch_beside(results / "query") as folder:
        our_build = measure(our_index, results, folder, clock=cpu_seconds)
        index = Index(folder / "index")
        manatee.write_input(index, folder)
        peer_build = measure(manatee.encodevert, folder, clock=cpu_seconds)
        if real:
            real_index = Index(real / "corpus_index")
            queries = [with_stand_ins(query, index, real_index) for query in queries]
        ours = measure(our_queries, folder, queries)
        theirs = measure(manatee_queries, folder, queries)
        for query in queries:
            if theirs.answer[query].answer != ours.answer[query].answer:
                total = manatee.ManateeCorpus(folder).recount_in_sentences(query, index)
                total += _beyond_manatees_reach(index, query)
                theirs.answer[query] = theirs.answer[query]._replace(answer=total)
        size = sum(file.stat().st_size for file in (folder / "index").iterdir()) / len(index.token)
    corpus = f"{results.name}, {len(index.token):,} tokens"
    rows = [
        _query_row(corpus, task, ours.answer[task], theirs.answer[task]) for task in ours.answer
    ]
    agreement = (
        f"the same totals, for hits of up to 100 tokens; geometric mean of {len(rows)} tasks"
    )
    return [
        row("query", "Manatee", _mean_time(ours), _mean_time(theirs), agreement, corpus),
        row("index", "encodevert", our_build, peer_build, f"{size:.1f} bytes a token", corpus),
    ], rows


def _beyond_manatees_reach(index: Index, query: str) -> int:
    blocks = QueryHits(index, parse(query)).blocks()
    return sum(int((spans.end - spans.start > manatee.LONGEST_HIT).sum()) for spans in blocks)


def _query_row(corpus: str, task: str, ours: Timed, theirs: Timed) -> QueryRow:
    if ours.answer != theirs.answer:
        raise ArithmeticError(f"{task}: we count {ours.answer:,}, and Manatee {theirs.answer:,}")
    times = 1000 * ours.seconds, 1000 * theirs.seconds
    return QueryRow(corpus, task, ours.answer, *times, theirs.seconds / ours.seconds)


def _mean_time(tasks: Measured) -> Measured:
    return tasks._replace(seconds=geometric_mean(task.seconds for task in tasks.answer.values()))
