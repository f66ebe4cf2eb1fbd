"""Commands that record decisions on the dictionary, take them back, and export the result."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from dmhr.cli.shared import Destination, File, Format, Name, Shape, Table, open_experiment, show

app = typer.Typer()
command = partial(app.command, rich_help_panel="Build a dictionary")

Synset = Annotated[str, typer.Option(help="The synset that the words were proposed for.")]
Author = Annotated[
    str | None, typer.Option(help="Who decides; by default $DMHR_USER, or your login name.")
]


@command()
def accept(
    words: list[str],
    synset: Annotated[
        str, typer.Option(help="The synset's id or ILI, or `new` for one of your own.")
    ] = "",
    by: Author = None,
    decisions: Table = None,
    experiment: Name = None,
) -> None:
    """Record that words are synonyms, or that they belong in a synset."""
    run = open_experiment(experiment, decisions)
    accepted = run.accept(words, synset, by)
    typer.echo(f"Accepted {', '.join(accepted)}; see {run.decisions_file}")
    for holder in run.synsets(accepted).itertuples():
        typer.echo(f"{holder.synset}: {holder.members}")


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


@command()
def skip(
    words: list[str],
    synset: Synset = "",
    by: Author = None,
    decisions: Table = None,
    experiment: Name = None,
) -> None:
    """Set a proposal or a word aside, until you decide it or undo this."""
    run = open_experiment(experiment, decisions)
    skipped = run.skip(words, synset, by)
    typer.echo(f"Skipped {', '.join(skipped)}; see {run.decisions_file}")


@command()
def drop(
    words: list[str],
    synset: Annotated[str, typer.Option(help="The synset that has them.")],
    by: Author = None,
    decisions: Table = None,
    experiment: Name = None,
) -> None:
    """Take members out of a synset."""
    run = open_experiment(experiment, decisions)
    dropped = run.drop(words, synset, by)
    typer.echo(f"Dropped {', '.join(dropped)} from {synset}; see {run.decisions_file}")


@command()
def respell(
    word: str,
    spelling: str,
    synset: Annotated[str, typer.Option(help="Only in this synset; by default in all.")] = "",
    by: Author = None,
    decisions: Table = None,
    experiment: Name = None,
) -> None:
    """Correct the spelling of a member."""
    run = open_experiment(experiment, decisions)
    run.respell(word, spelling, synset, by)
    typer.echo(f"{word} is now {spelling}; see {run.decisions_file}")


@command()
def gloss(
    synset: str,
    text: str,
    by: Author = None,
    decisions: Table = None,
    experiment: Name = None,
) -> None:
    """Write a synset's definition."""
    run = open_experiment(experiment, decisions)
    run.gloss(synset, text, by)
    typer.echo(f"{synset} has its gloss; see {run.decisions_file}")


@command()
def hypernym(
    synset: str,
    broader: Annotated[str, typer.Argument(help="A synset's id or ILI.")],
    by: Author = None,
    decisions: Table = None,
    experiment: Name = None,
) -> None:
    """Place a synset below a broader one."""
    run = open_experiment(experiment, decisions)
    run.hypernym(synset, broader, by)
    typer.echo(f"{synset} is below {broader}; see {run.decisions_file}")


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
    output: File = None,
) -> None:
    """What has been decided, by whom and when: disputes first, and then the newest."""
    run = open_experiment(experiment, decisions)
    table = run.decisions(words or [], top, history)
    Destination(run, shape, output).show(table, "Decisions")
    if (table.state == "disputed").any():
        typer.echo("To settle a dispute, decide it again.", err=True)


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
def export_wordnet(
    file: Path,
    part: Annotated[
        str,
        typer.Option(
            help="`whole`, the `additions` as a lexicon extension, or the `base` without them."
        ),
    ] = "whole",
    draft: Annotated[
        float | None,
        typer.Option(
            min=0, max=100, help="Add unreviewed proposals with this score, marked as automatic."
        ),
    ] = None,
    decisions: Table = None,
    experiment: Name = None,
) -> None:
    """Write the dictionary with what you decided: WN-LMF for .xml, OMW's format for .tab."""
    entries, added = open_experiment(experiment, decisions).export_wordnet(file, part, draft)
    typer.echo(f"Wrote {entries:,} entries, {added:,} of them new, to {file}", err=True)
