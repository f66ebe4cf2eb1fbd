"""Commands that look words up in a finished experiment."""

from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

from dmhr.cli.shared import (
    Format,
    ModelName,
    Name,
    Shape,
    Table,
    Top,
    open_experiment,
    show,
    show_rows,
    words_of,
)

if TYPE_CHECKING:
    import pandas as pd

app = typer.Typer()
command = partial(app.command, rich_help_panel="Look words up")

Names = Annotated[bool, typer.Option("--names", help="Show names too.")]
Links = Annotated[int, typer.Option(min=1, help="How many relations to show.")]
Where = Annotated[
    list[str] | None,
    typer.Option(
        "--in",
        help="Only this source, or field=value. Repeat it for other values, or for other fields.",
    ),
]
FromTensor = Annotated[bool, typer.Option("--tensor", help="The papers' tuples, by LMI.")]

_CHARACTERS_BESIDE_A_MATCH = 45


@command()
def neighbours(
    word: str,
    model: ModelName = None,
    top: Top = 10,
    names: Names = False,
    experiment: Name = None,
    shape: Shape = Format.table,
) -> None:
    """The words most like a word."""
    from dmhr.api.similarity import NEIGHBOUR_COLUMNS

    near = open_experiment(experiment).neighbourhood(word, model, top, names)
    title = f"Neighbours of {near.of.word} ({near.model})"
    show_rows(NEIGHBOUR_COLUMNS, near.neighbours, shape, title)


@command()
def similarity(
    first: str,
    second: str,
    model: ModelName = None,
    top: Top = 10,
    experiment: Name = None,
    shape: Shape = Format.table,
) -> None:
    """How alike two words are, and the contexts that they share."""
    import pandas as pd

    contexts = open_experiment(experiment).likeness(first, second, model, top)
    first, second = words_of(contexts)
    model, score = contexts.attrs["model"], contexts.attrs["similarity"]
    if shape is Format.table:
        title = f"Similarity of {first} and {second} ({model}): {score:.3f}\nShared contexts:"
        show(contexts, shape, title)
        return
    # Data has no title, so each row repeats the pair and its similarity.
    pair = pd.DataFrame([{"first": first, "second": second, "model": model, "similarity": score}])
    show(pair if contexts.empty else pair.merge(contexts, how="cross"), shape)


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
) -> None:
    """A word's collocations by relation, with corpus examples."""
    table = open_experiment(experiment).sketch(word, links, top, examples, where, min_count, tensor)
    _show_grouped(table, shape, f"Sketch of {words_of(table)[0]}")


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
) -> None:
    """What sets two words' sketches apart."""
    table = open_experiment(experiment).difference(first, second, top, links, where, tensor)
    _show_grouped(table, shape, " against ".join(words_of(table)))


def _show_grouped(table: "pd.DataFrame", shape: Format, title: str) -> None:
    """On the screen, each group is named once, and relations stand in for the tensor's links."""
    if shape is Format.table:
        if "relation" in table:
            table = table.drop(columns=table.filter(regex="^(link|lmi)").columns)
        groups = table[table.columns[0]]
        table = table.assign(**{groups.name: groups.mask(groups.duplicated(), "")})
    show(table, shape, title)


@command()
def concordance(
    words: Annotated[list[str], typer.Argument(help="A form, a lemma or a phrase.")],
    form: Annotated[bool, typer.Option("--form", help="Only as typed, even a lemma.")] = False,
    collocate: Annotated[str | None, typer.Option("--with", help="A sketch row's word.")] = None,
    relation: Annotated[str | None, typer.Option(help="That row's relation.")] = None,
    sort: Annotated[str, typer.Option(help="corpus, left, right, random or good.")] = "corpus",
    page: Annotated[int, typer.Option(min=1)] = 1,
    top: Top = 20,
    where: Where = None,
    experiment: Name = None,
    shape: Shape = Format.table,
) -> None:
    """The sentences that have a word or a phrase."""
    lines = open_experiment(experiment).concordance(
        " ".join(words), top, page, sort, where, form, collocate, relation
    )
    title = f"{lines.attrs['query']}: {lines.attrs['total']:,} lines, page {page}"
    if shape is Format.table:
        shortened = lines.assign(
            left=lines.left.str.strip().str[-_CHARACTERS_BESIDE_A_MATCH:],
            right=lines.right.str.strip().str[:_CHARACTERS_BESIDE_A_MATCH],
        )
        show(shortened[["left", "match", "right", "source"]], shape, title)
    else:
        typer.echo(title, err=True)
        show(lines, shape)


@command()
def forms(
    word: str, where: Where = None, experiment: Name = None, shape: Shape = Format.table
) -> None:
    """A word's forms and their frequencies."""
    table = open_experiment(experiment).forms(word, where)
    show(table, shape, f"Forms of {words_of(table)[0]}")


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
    top: Top = 20,
    experiment: Name = None,
    shape: Shape = Format.table,
) -> None:
    """The words that set a part of the corpus, or the whole, apart from other text."""
    opened = open_experiment(experiment)
    reference = None
    if against and opened.names_an_experiment(against):
        reference = open_experiment(against[0])
    table = opened.keywords(part, reference or against, top, names)
    show(table, shape, f"Keywords of {table.attrs['of']} against {table.attrs['against']}")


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
) -> None:
    """Which of the candidates is the target's synonym."""
    table = open_experiment(experiment).choose(target, candidates, model)
    show(table, shape, f"Synonym of {words_of(table)[0]} ({table.attrs['model']})")
