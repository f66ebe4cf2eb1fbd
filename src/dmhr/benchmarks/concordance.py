"""A page of concordance against DuckDB scanning the token tables."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import duckdb

from dmhr.api.experiment import Experiment
from dmhr.benchmarks.measure import PeerRow, measure, row
from dmhr.benchmarks.setting import token_files

_LINES = 20
_AROUND = 40  # tokens on either side of a hit
_ROW_BITS = 32  # a place is a file's number, shifted by so many bits, and a row's


class TimedPage(NamedTuple):
    total: int
    matches: list[str]


def ours(results: Path, word: str) -> Callable[[], TimedPage]:
    experiment = Experiment(results)

    def work() -> TimedPage:
        table = experiment.concordance(word, _LINES)
        return TimedPage(table.attrs["total"], table.match.tolist())

    return work


def duckdb_scan(results: Path, word: str) -> Callable[[], TimedPage]:
    """It reads the text around the hits only from the tables that have them."""
    connection = duckdb.connect()
    paths = list(map(str, token_files(results)))

    def forms_around(path: str, hits: list[int]) -> dict[int, str]:
        near = " OR ".join(f"n BETWEEN {hit - _AROUND} AND {hit + _AROUND}" for hit in hits)
        query = f"SELECT file_row_number AS n, form FROM read_parquet($1) WHERE {near}"
        return dict(connection.execute(query, [path]).fetchall())

    def work() -> TimedPage:
        places = f"min(file_index::BIGINT << {_ROW_BITS} | file_row_number, {_LINES})"
        query = f"SELECT count(*), {places} FROM read_parquet($1) WHERE word = $2"
        ((total, first_places),) = connection.execute(query, [paths, word]).fetchall()
        rows_by_file: dict[int, list[int]] = {}
        for place in first_places:
            file, hit = divmod(place, 2**_ROW_BITS)
            rows_by_file.setdefault(file, []).append(hit)
        matches = []
        for file, hits in rows_by_file.items():
            forms = forms_around(paths[file], hits)
            matches += [forms[hit] for hit in hits]
        return TimedPage(total, matches)

    return work


def run(results: Path) -> list[PeerRow]:
    """For the commonest and the rarest noun of the vocabulary."""
    vocabulary = Experiment(results).vocabulary
    rows = []
    nouns = vocabulary.most_frequent(len(vocabulary), "N")
    for word in nouns[0], nouns[-1]:
        our_run = measure(ours, results, word, repeats=3)
        peer_run = measure(duckdb_scan, results, word, repeats=3)
        if our_run.answer != peer_run.answer:
            raise ArithmeticError(f"our page is {our_run.answer}, and the peer's {peer_run.answer}")
        workload = (
            f"{vocabulary.totals['tokens']:,} tokens, a lemma with {our_run.answer.total:,} hits"
        )
        rows.append(
            row("concordance", "DuckDB", our_run, peer_run, "the same total and matches", workload)
        )
    return rows
