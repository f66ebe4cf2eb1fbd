"""Commands that take results out of an experiment."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from dmhr.cli.shared import Format, ModelName, Name, Shape, open_experiment, show
from dmhr.errors import InputError

app = typer.Typer()
command = partial(app.command, rich_help_panel="Use the results")


@command()
def export_vectors(file: Path, model: ModelName = None, experiment: Name = None) -> None:
    """Write a model in word2vec format: binary if FILE ends in .bin, else text."""
    from dmhr.models.kinds import word2vec
    from dmhr.models.preference import best_built

    run = open_experiment(experiment)
    dense = model or best_built(run.run["settings"]["models"], run.files.model, dense=True)
    name = dense or run.default_model
    vectors = run.model(name)
    if not vectors.is_dense or vectors.similarity != "cosine":
        raise InputError(f"{name} has no dense vectors: choose a reduced model, or `export-tensor`")
    with run.exports.writing(file) as target:
        word2vec.export_vectors(vectors, target, list(map(run.vocabulary.count_of, vectors.words)))
    typer.echo(f"Wrote {len(vectors.words):,} vectors of {name} to {file}", err=True)


@command()
def export_tensor(file: Path, experiment: Name = None) -> None:
    """Write the tensor as `word link word weight`: Parquet if FILE ends in .parquet, else TSV."""
    from dmhr.tensor import exchange

    run = open_experiment(experiment)
    tensor = run.tensor
    with run.exports.writing(file) as target:
        exchange.export_tensor(tensor, target)
    typer.echo(f"Wrote {len(tensor.link):,} tuples to {file}", err=True)


@command()
def compare(
    first: str,
    second: str,
    model: Annotated[list[str] | None, typer.Option("--model", "-m", help="DM by default.")] = None,
    shape: Shape = Format.table,
) -> None:
    """Test models of two experiments against each other, on the questions that suit both."""
    from dmhr.api.comparison import compare_experiments

    table = compare_experiments(open_experiment(first), open_experiment(second), model or ["DM"])
    show(table.round(1), shape, f"{first} minus {second}, in points")
