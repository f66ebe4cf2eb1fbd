"""`python -m dmhr.benchmarks`: each command replaces its own rows of a published table."""

import logging
from enum import StrEnum
from importlib import import_module
from itertools import product
from pathlib import Path
from typing import Annotated

import pandas as pd
import typer

from dmhr.benchmarks.record import PUBLISHED, BenchmarkTable
from dmhr.config.home import HOME
from dmhr.core.progress import log
from dmhr.errors import InputError

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
Scratch = Annotated[Path, typer.Option(help="For generated data: up to 70 bytes a token.")]
SCRATCH = Path("results/benchmarks")


@app.command()
def peers(
    stages: Annotated[list[str] | None, typer.Argument(help="lsa, tuples, ri, windows")] = None,
    tokens: int = 14_000_000,  # gives a paragraph matrix of over 10M non-zeros
    scratch: Scratch = SCRATCH,
    output: Path = PUBLISHED / "benchmarks.tsv",
) -> None:
    """Time each stage and its peers on the same input and cores, and check that they agree."""
    from dmhr.benchmarks.peers import run

    table = BenchmarkTable(output, ["stage"])
    for stage in stages or ["lsa", "tuples", "ri", "windows"]:
        table.record(pd.DataFrame(run(stage, scratch.absolute(), tokens)))


@app.command()
def spacy(text: Path, repeats: int = 2, output: Path = PUBLISHED / "benchmarks.tsv") -> None:
    """Time the default annotator and spaCy itself on a Croatian text, and check that they agree."""
    from dmhr.benchmarks.spacy import run

    table = BenchmarkTable(output, ["stage"])
    table.record(pd.DataFrame(run(text, repeats)))


@app.command()
def peers_on(
    results: Path,
    stages: Annotated[
        list[str], typer.Argument(help="lookup, concordance, encoder, linking, skipgram")
    ],
    output: Path = PUBLISHED / "benchmarks.tsv",
) -> None:
    """Time these stages and their peers on a finished experiment, and check that they agree."""
    table = BenchmarkTable(output, ["stage"])
    for stage in stages:
        rows = import_module(f"dmhr.benchmarks.{stage}").run(results)
        table.record(pd.DataFrame(rows))


@app.command()
def query(
    results: Path,
    queries: Annotated[Path, typer.Argument(help="A file of CQL queries, one on each line.")],
    tokens: Annotated[int, typer.Option(help="Of generated text to time too, or 0.")] = 120_000_000,
    scratch: Scratch = SCRATCH,
    output: Path = PUBLISHED / "benchmarks.tsv",
) -> None:
    """Time queries and indexing against Manatee. Each query's times go in queries.tsv."""
    from dmhr.benchmarks.query import generated_tokens, read_queries, run

    peer_table = BenchmarkTable(output, ["stage"])
    query_table = BenchmarkTable(output.with_name("queries.tsv"), ["input"])
    peer_rows, query_rows = run(results, read_queries(queries), real=None)
    if tokens:
        generated = generated_tokens(scratch.absolute(), tokens)
        more_peer_rows, more_query_rows = run(generated, read_queries(queries), real=results)
        peer_rows += more_peer_rows
        query_rows += more_query_rows
    peer_table.record(pd.DataFrame(peer_rows))
    query_table.record(pd.DataFrame(query_rows))


@app.command()
def served(small: Path, large: Path, output: Path = PUBLISHED / "served.tsv") -> None:
    """Time every request of the served page on two finished experiments."""
    from dmhr.benchmarks.served import run

    table = BenchmarkTable(output, ["request", "nouns"])
    table.record(run(small, large))


@app.command()
def lsa_on(results: Path, output: Path = PUBLISHED / "lsa_on_real_text.tsv") -> None:
    """Check LSA500P against ARPACK on a finished experiment's own matrix and questions."""
    from dmhr.benchmarks.lsa import run

    table = BenchmarkTable(output, ["input"])
    table.record(pd.DataFrame(run(results, peers=1)))


@app.command()
def scaling(
    kind: Annotated[str, typer.Argument(help="default, papers, parsed, raw or vertical")],
    tokens: list[int],
    scratch: Scratch = SCRATCH,
    output: Path = PUBLISHED / "scaling.tsv",
) -> None:
    """Run the workflow on generated corpora of these sizes, and fail if it does not scale."""
    from dmhr.benchmarks.scaling import run, shortfalls

    table = BenchmarkTable(output, ["corpus", "tokens"])
    runs = []
    for size in tokens:
        runs.append(run(kind, scratch.absolute(), size))
        table.record(runs[-1])
    if faults := shortfalls(pd.concat(runs)):
        raise SystemExit("\n".join(faults))


class Task(StrEnum):
    concordance = "concordance"
    open = "open"


class Sides(StrEnum):
    both = "both"
    this = "this"
    release = "release"


@app.command()
def release(
    checkout: Annotated[Path, typer.Argument(help="Of an earlier release. This Python runs it.")],
    tasks: list[Task],
    side: Sides = Sides.both,
    mirror: Annotated[Path | None, typer.Option(exists=True, help="Serves the downloads.")] = None,
    corpus: Annotated[
        Path | None,
        typer.Option(exists=True, help="A parsed file for `concordance`; else one is generated."),
    ] = None,
    encoder: Annotated[bool, typer.Option(help="In the release's run for `concordance`.")] = True,
    scratch: Scratch = SCRATCH,
    output: Path = PUBLISHED / "speed.tsv",
) -> None:
    """Time this code and an earlier release, each in an empty folder that is kept."""
    from dmhr.benchmarks.release import RELEASE, THIS_CODE, concordance, open_preset, side_of

    table = BenchmarkTable(output, ["task", "input", "side"])
    ours, earlier = side_of(THIS_CODE, HOME, scratch), side_of(RELEASE, checkout, scratch)
    chosen = {Sides.both: [earlier, ours], Sides.this: [ours], Sides.release: [earlier]}[side]
    for task, each in product(tasks, chosen):
        if task is Task.concordance:
            table.record(concordance(each, mirror, corpus, encoder))
        else:
            table.record(open_preset(each, mirror))


@app.command()
def paper_size(
    model: Annotated[str, typer.Argument(help="LSA500P or DM")],
    scale: float = 1,
    scratch: Scratch = SCRATCH,
    output: Path = PUBLISHED / "paper_size.tsv",
) -> None:
    """Build a model from generated counts as large as the papers'."""
    from dmhr.benchmarks.paper_size import run

    table = BenchmarkTable(output, ["model"])
    table.record(pd.DataFrame(run(model, scratch / f"paper-size-{scale:g}", scale)))


if __name__ == "__main__":
    logging.basicConfig(format="%(message)s")
    log.setLevel(logging.INFO)
    try:
        app()
    except InputError as error:
        raise SystemExit(f"Error: {error}") from error
