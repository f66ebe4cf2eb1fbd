"""Commands that propose additions to the dictionary, record decisions, and export the result."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from dmhr.cli.shared import Encoding, Format, Name, Shape, Table, Top, open_experiment, show

app = typer.Typer()
command = partial(app.command, rich_help_panel="Build a dictionary")

Pos = Annotated[str | None, typer.Option(help="N, A, V or R.")]
MinCount = Annotated[int | None, typer.Option(min=0, help="Leave out rarer words.")]
Synset = Annotated[str, typer.Option(help="The synset that the words were proposed for.")]
Author = Annotated[
    str | None, typer.Option(help="Who decides; by default $DMHR_USER, or your login name.")
]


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
) -> None:
    """Likely synonyms that the dictionary lacks."""
    from dmhr.core.spreadsheet import read_text

    run = open_experiment(experiment, decisions)
    if file:
        listed = [line for line in read_text(file, encoding).splitlines() if line.strip()]
        words = (words or []) + listed
    table = run.candidates(words, model, top, pos, min_count, max_count, related)
    show(table, shape, f"Not in the dictionary ({run.models.describe(model)})")


@command()
def attach(
    word: str,
    pos: Pos = None,
    top: Top = 5,
    decisions: Table = None,
    experiment: Name = None,
    shape: Shape = Format.table,
) -> None:
    """The synsets that a word may belong in, one for each sense."""
    table = open_experiment(experiment, decisions).attach(word, top, pos)
    show(table, shape, f"Synsets for {table.attrs['words'][0].word}")


@command()
def new_synsets(
    pos: Pos = None,
    min_count: MinCount = None,
    top: Top = 20,
    decisions: Table = None,
    experiment: Name = None,
    shape: Shape = Format.table,
) -> None:
    """Groups of mutual synonyms that the dictionary lacks."""
    run = open_experiment(experiment, decisions)
    show(run.new_synsets(top, pos, min_count), shape, "New synsets")


@command()
def accept(
    words: list[str],
    synset: Synset = "",
    by: Author = None,
    decisions: Table = None,
    experiment: Name = None,
) -> None:
    """Record that words are synonyms, or that they belong in a synset."""
    run = open_experiment(experiment, decisions)
    accepted = run.accept(words, synset, by)
    typer.echo(f"Accepted {', '.join(accepted)}; see {run.decisions_file}")


@command()
def reject(
    words: list[str],
    synset: Synset = "",
    by: Author = None,
    decisions: Table = None,
    experiment: Name = None,
) -> None:
    """Record that a proposal is wrong, so that it does not come back."""
    run = open_experiment(experiment, decisions)
    rejected = run.reject(words, synset, by)
    typer.echo(f"Rejected {', '.join(rejected)}; see {run.decisions_file}")


@command("decisions")
def list_decisions(
    words: Annotated[list[str] | None, typer.Argument(help="Only those about these words.")] = None,
    history: Annotated[
        bool, typer.Option("--all", help="Also those that were replaced or undone.")
    ] = False,
    top: Annotated[
        int | None, typer.Option("--top", "-n", min=1, help="How many to show; by default all.")
    ] = None,
    decisions: Table = None,
    experiment: Name = None,
    shape: Shape = Format.table,
) -> None:
    """What has been decided, by whom and when: disputes first, and then the newest."""
    table = open_experiment(experiment, decisions).decisions(words or [], top, history)
    show(table, shape, "Decisions")
    if (table.state == "disputed").any():
        typer.echo("To settle a dispute, accept or reject its words again.", err=True)


@command()
def undo(
    which: Annotated[
        list[str] | None,
        typer.Argument(help="Ids from `dmhr decisions`, or words. Without any: your last one."),
    ] = None,
    count: Annotated[
        int, typer.Option("--top", "-n", min=1, help="How many of your last decisions.")
    ] = 1,
    by: Author = None,
    decisions: Table = None,
    experiment: Name = None,
    shape: Shape = Format.table,
) -> None:
    """Take back a decision, as if it had never been made."""
    show(open_experiment(experiment, decisions).undo(which or [], count, by), shape, "Undone")


@command()
def export_wordnet(file: Path, decisions: Table = None, experiment: Name = None) -> None:
    """Write the dictionary with what you accepted: WN-LMF for .xml, OMW's format for .tab."""
    entries, added = open_experiment(experiment, decisions).export_wordnet(file)
    typer.echo(f"Wrote {entries:,} entries, {added:,} of them new, to {file}", err=True)
