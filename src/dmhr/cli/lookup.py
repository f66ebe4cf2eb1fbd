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
)

if TYPE_CHECKING:
    import pandas as pd

app = typer.Typer()
command = partial(app.command, rich_help_panel="Look words up")
Names = Annotated[bool, typer.Option("--names", help="Show names too.")]
Links = Annotated[int, typer.Option(min=1, help="How many relations to show.")]
Where = Annotated[str | None, typer.Option("--in", help="Only this source, or field=value.")]
FromTensor = Annotated[bool, typer.Option("--tensor", help="The papers' tuples, by LMI.")]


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

    shared = open_experiment(experiment).likeness(first, second, model, top)
    first, second = (resolved.word for resolved in shared.attrs["words"])
    score, model = shared.attrs["similarity"], shared.attrs["model"]
    if shape is Format.table:
        show(
            shared,
            shape,
            f"Similarity of {first} and {second} ({model}): {score:.3f}\nShared contexts:",
        )
    else:
        pair = pd.DataFrame(
            [{"first": first, "second": second, "model": model, "similarity": score}]
        )
        show(pair.merge(shared, "cross") if len(shared) else pair, shape)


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
    run = open_experiment(experiment)
    table = run.sketch(word, links, top, examples, where, min_count, tensor)
    show(_grouped(table, shape), shape, f"Sketch of {table.attrs['words'][0].word}")


def _grouped(table: "pd.DataFrame", shape: Format) -> "pd.DataFrame":
    """On the screen, a group is named once, and the tensor's columns are left out."""
    if shape is not Format.table:
        return table
    if "relation" in table:
        table = table.drop(columns=table.filter(regex="^(link|lmi)").columns)
    first = table.columns[0]
    return table.assign(**{first: table[first].mask(table[first].duplicated(), "")})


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
    show(_grouped(table, shape), shape, f"{first} against {second}")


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
    run = open_experiment(experiment)
    table = run.concordance(" ".join(words), top, page, sort, where, form, collocate, relation)
    title = f"{table.attrs['query']}: {table.attrs['total']:,} lines, page {page}"
    if shape is Format.table:
        left, right = table.left.str.strip().str[-45:], table.right.str.strip().str[:45]
        table = table.assign(left=left, right=right)[["left", "match", "right", "source"]]
    else:
        typer.echo(title, err=True)
    show(table, shape, title)


@command()
def forms(
    word: str, where: Where = None, experiment: Name = None, shape: Shape = Format.table
) -> None:
    """A word's forms and their frequencies."""
    run = open_experiment(experiment)
    table = run.forms(word, where)
    show(table, shape, f"Forms of {table.attrs['words'][0].word}")


@command()
def keywords(
    part: Annotated[str | None, typer.Argument(help="A source, or field=value.")] = None,
    against: Annotated[
        str | None, typer.Option(help="Another part, or an experiment; by default the rest.")
    ] = None,
    names: Names = False,
    top: Top = 20,
    experiment: Name = None,
    shape: Shape = Format.table,
) -> None:
    """The words that set a part of the corpus, or the whole, apart from other text."""
    run = open_experiment(experiment)
    sources = list(run.index.documents.source.unique())
    is_part = not against or "=" in against or against in sources
    reference = against if is_part else open_experiment(against)
    part = part or (None if against else sources[0])
    table = run.keywords(part, reference, top, names)
    show(table, shape, f"Keywords of {part or run.folder.name} against {against or 'the rest'}")


@command()
def serve(
    port: Annotated[int, typer.Option(min=0, max=65535)] = 8765,
    decisions: Table = None,
    experiment: Name = None,
) -> None:
    """Open the workbench in your browser: every look-up, and the proposals to review."""
    from dmhr.web.server import serve_forever

    serve_forever(open_experiment(experiment, decisions), port)


@command()
def choose(
    target: str,
    candidates: list[str],
    model: ModelName = None,
    experiment: Name = None,
    shape: Shape = Format.table,
) -> None:
    """Which of the candidates is the target's synonym."""
    run = open_experiment(experiment)
    table = run.choose(target, candidates, model)
    show(table, shape, f"Synonym of {table.attrs['words'][0].word} ({table.attrs['model']})")
