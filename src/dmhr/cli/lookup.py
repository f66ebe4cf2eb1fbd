"""Commands that look words up in a finished experiment."""

from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

from dmhr.api.sheets import Rows
from dmhr.cli.shared import (
    All,
    Destination,
    File,
    Format,
    ModelName,
    Name,
    Shape,
    Table,
    Top,
    TopOrAll,
    Where,
    open_experiment,
    rows_wanted,
    words_of,
)

if TYPE_CHECKING:
    import pandas as pd

app = typer.Typer()
command = partial(app.command, rich_help_panel="Look words up")

Names = Annotated[bool, typer.Option("--names", help="Show names too.")]
Links = Annotated[int, typer.Option(min=1, help="How many relations to show.")]
FromTensor = Annotated[bool, typer.Option("--tensor", help="The papers' tuples, by LMI.")]


@command()
def neighbours(
    word: str,
    model: ModelName = None,
    top: Top = 10,
    names: Names = False,
    experiment: Name = None,
    shape: Shape = Format.table,
    file: File = None,
) -> None:
    """The words most like a word."""
    run = open_experiment(experiment)
    near = run.neighbourhood(word, model, top, names)
    title = f"Neighbours of {near.of.word} ({near.model})"
    rows = Rows(near.columns, near.rows, len(near.neighbours))
    Destination(run, shape, file).show_rows(rows, title)


@command()
def similarity(
    first: str,
    second: str,
    model: ModelName = None,
    top: Top = 10,
    experiment: Name = None,
    shape: Shape = Format.table,
    file: File = None,
) -> None:
    """How alike two words are, and the contexts that they share."""
    import pandas as pd

    run = open_experiment(experiment)
    contexts = run.likeness(first, second, model, top)
    first, second = words_of(contexts)
    model, score = contexts.attrs["model"], contexts.attrs["similarity"]
    destination = Destination(run, shape, file)
    if destination.is_screen:
        title = f"Similarity of {first} and {second} ({model}): {score:.3f}\nShared contexts:"
        destination.show(contexts, title)
        return
    # Data has no title, so each row repeats the pair and its similarity.
    pair = pd.DataFrame([{"first": first, "second": second, "model": model, "similarity": score}])
    destination.show(pair if contexts.empty else pair.merge(contexts, how="cross"))


@command()
def sketch(
    word: str,
    links: Links = 8,
    top: Top = 5,
    examples: bool = True,
    where: Where = None,
    min_count: Annotated[
        int | None, typer.Option(min=1, help="By default 1 to 3, by the word's frequency.")
    ] = None,
    tensor: FromTensor = False,
    experiment: Name = None,
    shape: Shape = Format.table,
    file: File = None,
) -> None:
    """A word's or a term's collocations by relation, with corpus examples."""
    run = open_experiment(experiment)
    table = run.sketch(word, links, top, examples, where, min_count, tensor)
    name = words_of(table)[0] if tensor else table.attrs["of"]
    _show_grouped(table, Destination(run, shape, file), f"Sketch of {name}")


@command()
def difference(
    first: str,
    second: str,
    top: Top = 8,
    links: Links = 6,
    where: Where = None,
    tensor: FromTensor = False,
    experiment: Name = None,
    shape: Shape = Format.table,
    file: File = None,
) -> None:
    """What sets two words' sketches apart."""
    run = open_experiment(experiment)
    table = run.difference(first, second, top, links, where, tensor)
    _show_grouped(table, Destination(run, shape, file), " against ".join(words_of(table)))


def _show_grouped(table: "pd.DataFrame", destination: Destination, title: str) -> None:
    """On the screen, each group is named once, and relations stand in for the tensor's links."""
    if destination.is_screen:
        if "relation" in table:
            table = table.drop(columns=table.filter(regex="^(link|lmi)").columns)
        groups = table[table.columns[0]]
        table = table.assign(**{groups.name: groups.mask(groups.duplicated(), "")})
    destination.show(table, title)


@command()
def forms(
    word: str,
    where: Where = None,
    experiment: Name = None,
    shape: Shape = Format.table,
    file: File = None,
) -> None:
    """A word's forms and their frequencies."""
    run = open_experiment(experiment)
    table = run.forms(word, where)
    Destination(run, shape, file).show(table, f"Forms of {words_of(table)[0]}")


@command()
def keywords(
    part: Annotated[
        list[str] | None, typer.Argument(help="A source, or field=value; several count as --in.")
    ] = None,
    against: Annotated[
        list[str] | None,
        typer.Option(help="Another part, or an experiment; by default the rest."),
    ] = None,
    names: Names = False,
    top: TopOrAll = None,
    every: All = False,
    experiment: Name = None,
    shape: Shape = Format.table,
    file: File = None,
) -> None:
    """The words that set a part of the corpus, or the whole, apart from other text."""
    opened = open_experiment(experiment)
    destination = Destination(opened, shape, file)
    reference = None
    if against and opened.names_an_experiment(against):
        reference = open_experiment(against[0])
    top = rows_wanted(top, every, by_default_all=bool(file) or shape is Format.csv)
    table = opened.keywords(part, reference or against, top, names)
    destination.show(table, f"Keywords of {table.attrs['of']} against {table.attrs['against']}")


@command()
def serve(
    port: Annotated[int, typer.Option(min=0, max=65535)] = 8765,
    decisions: Table = None,
    experiment: Name = None,
) -> None:
    """Open the workbench in your browser: every look-up, and the proposals to review."""
    from dmhr.web.server import serve_forever

    run = open_experiment(experiment, decisions)
    if decisions:
        run.review.check_tables()
    serve_forever(run, port)


@command()
def choose(
    target: str,
    candidates: list[str],
    model: ModelName = None,
    experiment: Name = None,
    shape: Shape = Format.table,
    file: File = None,
) -> None:
    """Which of the candidates is the target's synonym."""
    run = open_experiment(experiment)
    table = run.choose(target, candidates, model)
    title = f"Synonym of {words_of(table)[0]} ({table.attrs['model']})"
    Destination(run, shape, file).show(table, title)
