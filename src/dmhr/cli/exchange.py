"""Commands that take results out of an experiment."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from dmhr.cli.shared import Destination, File, Format, ModelName, Name, Shape, open_experiment

app = typer.Typer()
command = partial(app.command, rich_help_panel="Use the results")


@command()
def export_vectors(file: Path, model: ModelName = None, experiment: Name = None) -> None:
    """Write a model in word2vec format: binary if FILE ends in .bin, else text."""
    opened = open_experiment(experiment)
    name = opened.export_vectors(file, model)
    typer.echo(f"Wrote {len(opened.model(name).words):,} vectors of {name} to {file}", err=True)


@command()
def export_tensor(file: Path, experiment: Name = None) -> None:
    """Write the tensor as `word link word weight`: Parquet if FILE ends in .parquet, else TSV."""
    tuples = open_experiment(experiment).export_tensor(file)
    typer.echo(f"Wrote {tuples:,} tuples to {file}", err=True)


@command()
def compare(
    first: str,
    second: str,
    model: Annotated[list[str] | None, typer.Option("--model", "-m", help="DM by default.")] = None,
    shape: Shape = Format.table,
    file: File = None,
) -> None:
    """Test models of two experiments against each other, on the questions that suit both."""
    from dmhr.api.comparison import compare_experiments

    run = open_experiment(first)
    table = compare_experiments(run, open_experiment(second), model or ["DM"])
    Destination(run, shape, file).show(table.round(1), f"{first} minus {second}, in points")
