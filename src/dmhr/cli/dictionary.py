"""Commands that show the dictionary's synsets, and propose additions to it."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from dmhr.cli.shared import (
    Destination,
    Encoding,
    File,
    Format,
    Name,
    Shape,
    Table,
    Top,
    open_experiment,
)

app = typer.Typer()
command = partial(app.command, rich_help_panel="Build a dictionary")

Pos = Annotated[str | None, typer.Option(help="N, A, V or R.")]
MinCount = Annotated[int | None, typer.Option(min=0, help="Leave out rarer words.")]


@command()
def candidates(
    words: Annotated[
        list[str] | None, typer.Argument(help="Headwords. Without any: the best pairs of all.")
    ] = None,
    file: Annotated[Path | None, typer.Option(help="More headwords, one on each line.")] = None,
    encoding: Encoding = "utf-8",
    pos: Pos = None,
    min_count: MinCount = None,
    max_count: Annotated[int | None, typer.Option(min=1, help="Leave out commoner words.")] = None,
    related: Annotated[
        bool, typer.Option("--related", help="Keep pairs that are related in form.")
    ] = False,
    model: Annotated[
        str | None, typer.Option("--model", "-m", help="Rank by this model's similarity alone.")
    ] = None,
    top: Top = 20,
    decisions: Table = None,
    experiment: Name = None,
    shape: Shape = Format.table,
    output: File = None,
) -> None:
    """Likely synonyms that the dictionary lacks."""
    from dmhr.core.spreadsheet import read_text

    run = open_experiment(experiment, decisions)
    if file:
        listed = [line for line in read_text(file, encoding).splitlines() if line.strip()]
        words = (words or []) + listed
    table = run.candidates(words, model, top, pos, min_count, max_count, related)
    Destination(run, shape, output).show(
        table, f"Not in the dictionary ({run.models.describe(model)})"
    )


@command()
def attach(
    word: Annotated[
        str | None, typer.Argument(help="Without one: the missing words, likeliest first.")
    ] = None,
    pos: Pos = None,
    top: Top = 5,
    decisions: Table = None,
    experiment: Name = None,
    shape: Shape = Format.table,
    output: File = None,
) -> None:
    """The synsets that a word may belong in, with their English members and glosses."""
    run = open_experiment(experiment, decisions)
    table = run.attach(word, top, pos)
    title = "Missing words" if word is None else f"Synsets for {table.attrs['words'][0].word}"
    if shape is Format.table and not output:  # a screen has no room for empty columns
        has_text = table.astype(bool).any() | (table.columns == "score")
        table = table.loc[:, has_text].drop(columns="hypernyms", errors="ignore")
    Destination(run, shape, output).show(table, title)


@command()
def new_synsets(
    pos: Pos = None,
    min_count: MinCount = None,
    top: Top = 20,
    decisions: Table = None,
    experiment: Name = None,
    shape: Shape = Format.table,
    output: File = None,
) -> None:
    """Groups of mutual synonyms that the dictionary lacks."""
    run = open_experiment(experiment, decisions)
    Destination(run, shape, output).show(run.new_synsets(top, pos, min_count), "New synsets")


@command()
def synsets(
    words: Annotated[list[str], typer.Argument(help="Words, or a synset's id.")],
    decisions: Table = None,
    experiment: Name = None,
    shape: Shape = Format.table,
    output: File = None,
) -> None:
    """The synsets that have these words, as your decisions leave them."""
    run = open_experiment(experiment, decisions)
    Destination(run, shape, output).show(run.synsets(words), "Synsets")
