"""A page of concordance against DuckDB scanning the token tables."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import duckdb

from dmhr.api.experiment import Experiment
from dmhr.benchmarks.measure import measure, row

_LINES, _AROUND = 20, 40
Page = tuple[int, list[str]]  # the total, and the matches shown


def ours(results: Path, word: str) -> Callable[[], Page]:
    experiment = Experiment(results)

    def work() -> Page:
        table = experiment.concordance(word, _LINES)
        return table.attrs["total"], table.match.tolist()

    return work


def duckdb_scan(results: Path, word: str) -> Callable[[], Page]:
    """It reads the text around the hits only from the tables that have them."""
    connection = duckdb.connect()
    files = sorted(
        results.glob("tokens/*/*.parquet"), key=lambda f: (f.parent, int(f.name.split("-")[0]))
    )
    paths = list(map(str, files))

    def work() -> Page:
        hits = "FROM read_parquet($1) WHERE word = $2"
        places = f"min(file_index::BIGINT << 32 | file_row_number, {_LINES})"
        ((total, first),) = connection.execute(
            f"SELECT count(*), {places} {hits}", [paths, word]
        ).fetchall()
        matches: list[str] = []
        for file in dict.fromkeys(place >> 32 for place in first):
            rows = [place % 2**32 for place in first if place >> 32 == file]
            near = " OR ".join(f"n BETWEEN {n - _AROUND} AND {n + _AROUND}" for n in rows)
            query = f"SELECT file_row_number AS n, form FROM read_parquet($1) WHERE {near}"
            matches += map(
                dict(connection.execute(query, [paths[file]]).fetchall()).__getitem__, rows
            )
        return total, matches

    return work


def run(results: Path) -> list[dict[str, Any]]:
    """For the commonest and the rarest noun of the vocabulary."""
    vocabulary, rows = Experiment(results).vocabulary, []
    nouns = vocabulary.most_frequent(len(vocabulary), "N")
    for word in nouns[0], nouns[-1]:
        own, peer = (measure(side, results, word, repeats=3) for side in (ours, duckdb_scan))
        if own.answer != peer.answer:
            raise ArithmeticError(f"our page is {own.answer}, and the peer's {peer.answer}")
        given = f"{vocabulary.totals['tokens']:,} tokens, a lemma with {own.answer[0]:,} hits"
        rows.append(row("concordance", "DuckDB", own, peer, "the same total and matches", given))
    return rows
