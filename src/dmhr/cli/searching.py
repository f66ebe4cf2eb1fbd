"""Commands that search the corpus, and count what they find."""

from collections.abc import Mapping
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, Annotated, Any

import typer

from dmhr.cli.printing import print_table
from dmhr.cli.shared import (
    ROWS_OF_A_SCREEN,
    All,
    Destination,
    File,
    Format,
    Name,
    Shape,
    TopOrAll,
    Where,
    open_experiment,
    rows_wanted,
)
from dmhr.core.text import counted

if TYPE_CHECKING:
    from dmhr.api.searches import Narrowing
    from dmhr.api.sheets import Rows

app = typer.Typer()
command = partial(app.command, rich_help_panel="Search the corpus")
narrowing_option = partial(typer.Option, rich_help_panel="Narrow the search")

Query = Annotated[
    list[str], typer.Argument(help="A word, a phrase that may have *, ? and |, or CQL.")
]
Form = Annotated[bool, typer.Option("--form", help="Only as typed, even a lemma.")]
Pos = Annotated[str | None, typer.Option(help="N, A, V, R or another class; or several, as NA.")]
Collocate = Annotated[str | None, narrowing_option("--with", help="A sketch row's word.")]
Relation = Annotated[str | None, narrowing_option(help="That row's relation.")]
Near = Annotated[list[str] | None, narrowing_option(help="Keep lines with this search nearby.")]
NotNear = Annotated[list[str] | None, narrowing_option(help="Drop lines with this search nearby.")]
NearWindow = Annotated[
    str, narrowing_option(help="Nearby is so many tokens on each side, or left,right as in 3,0.")
]
Sample = Annotated[int | None, narrowing_option(min=1, help="So many lines at random.")]
Seed = Annotated[int | None, narrowing_option(min=0, help="By default the experiment's.")]
Row = Annotated[
    list[str] | None,
    narrowing_option(help="What a table's row counts, as lemma=kuća or collocate:5=nov_A."),
]

_CHARACTERS_BESIDE_A_MATCH = 45
_LINES_PRINTED_AT_ONCE = 1000


@command()
def concordance(
    words: Query,
    form: Form = False,
    sort: Annotated[str, typer.Option(help="corpus, left, right, random or good.")] = "corpus",
    page: Annotated[int | None, typer.Option(min=1)] = None,
    top: TopOrAll = None,
    every: All = False,
    context: Annotated[int, typer.Option(min=0, help="More sentences on each side.")] = 0,
    cql: Annotated[bool, typer.Option("--cql", help="Only print the search as CQL.")] = False,
    where: Where = None,
    collocate: Collocate = None,
    relation: Relation = None,
    near: Near = None,
    not_near: NotNear = None,
    near_window: NearWindow = "5",
    sample: Sample = None,
    seed: Seed = None,
    row: Row = None,
    experiment: Name = None,
    shape: Shape = Format.table,
    file: File = None,
) -> None:
    """The lines that have a word, a phrase or a hit of a query."""
    run, text = open_experiment(experiment), " ".join(words)
    if cql:
        typer.echo(run.cql(text, form))
        return
    destination = Destination(run, shape, file)
    wants_all = bool(file or sample) or shape is Format.csv
    top = rows_wanted(top, every, by_default_all=wants_all and page is None)
    lines = run.lines(
        text,
        top,
        page or 1,
        sort,
        context,
        where=where,
        form=form,
        collocate=collocate,
        relation=relation,
        **_narrowing(near, not_near, near_window, sample, seed, row),
    )
    title = _heading(lines.attrs) if top is None else f"{_heading(lines.attrs)}, page {page or 1}"
    if not destination.is_screen:
        typer.echo(title, err=True)
        destination.show_rows(lines)
    elif lines.attrs["total"] and not lines.size:
        typer.echo(f"{title}\nThe lines end before this page.")
    elif context:
        _print_passages(lines, title)
    else:
        _print_aligned(lines, title)
    _print_notes(lines.attrs)


@command()
def frequency(
    words: Query,
    by: Annotated[
        str, typer.Option(help="lemma, word, lc, tag, deprel, source, a field, or date:month.")
    ] = "lemma",
    form: Form = False,
    top: TopOrAll = None,
    every: All = False,
    where: Where = None,
    collocate: Collocate = None,
    relation: Relation = None,
    near: Near = None,
    not_near: NotNear = None,
    near_window: NearWindow = "5",
    sample: Sample = None,
    seed: Seed = None,
    row: Row = None,
    experiment: Name = None,
    shape: Shape = Format.table,
    file: File = None,
) -> None:
    """How often a search's hits have each lemma, form or tag, or are in each source or month."""
    from dmhr.api.tags import explain_tag

    run = open_experiment(experiment)
    destination = Destination(run, shape, file)
    table = run.frequency(
        " ".join(words),
        by,
        rows_wanted(top, every, by_default_all=True),
        where=where,
        form=form,
        collocate=collocate,
        relation=relation,
        **_narrowing(near, not_near, near_window, sample, seed, row),
    )
    facts = table.attrs
    if destination.is_screen and not (top or every or facts["in_time"]):
        table = table.head(ROWS_OF_A_SCREEN)
    if destination.is_screen and by in ("tag", "head.tag"):
        table = table.assign(meaning=table.value.map(explain_tag))
    title = f"{_heading(facts)}, by {by}{_share_shown(len(table), facts)}"
    destination.show(table, title, keeps_title=True)
    _print_notes(facts)


@command()
def collocates(
    words: Query,
    window: Annotated[
        str, typer.Option(help="So many tokens on each side, or left,right as in 3,0.")
    ] = "5",
    pos: Pos = None,
    min_count: Annotated[
        int | None, typer.Option(min=1, help="By default 1 to 3, by the number of lines.")
    ] = None,
    form: Form = False,
    top: TopOrAll = None,
    every: All = False,
    where: Where = None,
    collocate: Collocate = None,
    relation: Relation = None,
    near: Near = None,
    not_near: NotNear = None,
    near_window: NearWindow = "5",
    sample: Sample = None,
    seed: Seed = None,
    row: Row = None,
    experiment: Name = None,
    shape: Shape = Format.table,
    file: File = None,
) -> None:
    """The words that stand near a search's hits, by logDice."""
    run = open_experiment(experiment)
    destination = Destination(run, shape, file)
    table = run.collocates(
        " ".join(words),
        window,
        rows_wanted(top, every, by_default_all=not destination.is_screen),
        min_count,
        pos,
        where=where,
        form=form,
        collocate=collocate,
        relation=relation,
        **_narrowing(near, not_near, near_window, sample, seed, row),
    )
    title = f"Collocates of {_heading(table.attrs)}{_share_shown(len(table), table.attrs)}"
    destination.show(table, title, keeps_title=True)
    _print_notes(table.attrs)


@command()
def wordlist(
    pos: Pos = None,
    match: Annotated[
        str | None, typer.Option(help="For the lemma: *ica, or a regular expression.")
    ] = None,
    top: TopOrAll = None,
    every: All = False,
    where: Where = None,
    near: Near = None,
    not_near: NotNear = None,
    near_window: NearWindow = "5",
    sample: Sample = None,
    seed: Seed = None,
    row: Row = None,
    experiment: Name = None,
    shape: Shape = Format.table,
    file: File = None,
) -> None:
    """The corpus's words, the commonest first, with the documents that have each."""
    run = open_experiment(experiment)
    destination = Destination(run, shape, file)
    top = rows_wanted(top, every, by_default_all=not destination.is_screen)
    narrowing = _narrowing(near, not_near, near_window, sample, seed, row)
    table = run.wordlist(pos, match, top, where, **narrowing)
    facts = table.attrs
    title = f"{facts['query']}: {counted(facts['total'], 'token')} of {facts['tokens']:,}"
    destination.show(table, title + _share_shown(len(table), facts), keeps_title=True)
    _print_notes(facts)


@command()
def terms(
    part: Annotated[
        list[str] | None, typer.Argument(help="A source, or field=value, as for --in.")
    ] = None,
    against: Annotated[
        list[str] | None, typer.Option(help="Another part, or an experiment; by default the rest.")
    ] = None,
    top: TopOrAll = None,
    every: All = False,
    where: Where = None,
    experiment: Name = None,
    shape: Shape = Format.table,
    file: File = None,
) -> None:
    """The multiword terms of the corpus or of a part, in their dictionary form."""
    run = open_experiment(experiment)
    destination = Destination(run, shape, file)
    reference = None
    if against and run.names_an_experiment(against):
        reference = open_experiment(against[0])
    top = rows_wanted(top, every, by_default_all=not destination.is_screen)
    table = run.terms([*(part or []), *(where or [])], reference or against, top)
    facts = table.attrs
    ranking = f"against {facts['against']}" if facts["against"] else "by frequency in a million"
    destination.show(table, f"Terms of {facts['of']}, {ranking}", keeps_title=True)
    _print_notes(facts)


def _narrowing(
    near: list[str] | None,
    not_near: list[str] | None,
    near_window: str,
    sample: int | None,
    seed: int | None,
    row: list[str] | None,
) -> "Narrowing":
    return {
        "near": near,
        "not_near": not_near,
        "near_window": near_window,
        "sample": sample,
        "seed": seed,
        "row": row,
    }


def _heading(facts: Mapping[Any, Any]) -> str:
    return f"{facts['query']}: {counted(facts['total'], 'line')}"


def _share_shown(shown: int, facts: Mapping[Any, Any]) -> str:
    return f" ({shown:,} of {facts['rows']:,} rows)" if shown < facts["rows"] else ""


def _print_notes(facts: Mapping[Any, Any]) -> None:
    for note in facts["notes"]:
        typer.echo(note, err=True)


def _print_aligned(lines: "Rows", title: str) -> None:
    columns, source = ["left", "match", "right", "source"], lines.columns.index("source")
    shortened = (
        (
            str(row[0]).strip()[-_CHARACTERS_BESIDE_A_MATCH:],
            row[1],
            str(row[2]).strip()[:_CHARACTERS_BESIDE_A_MATCH],
            row[source],
        )
        for row in lines.rows
    )
    print_table(columns, list(islice(shortened, _LINES_PRINTED_AT_ONCE)), title)
    while rows := list(islice(shortened, _LINES_PRINTED_AT_ONCE)):
        print_table(columns, rows, "")


def _print_passages(lines: "Rows", title: str) -> None:
    """Several sentences are too long for a row, so each hit has a paragraph."""
    typer.echo(title)
    for row in lines.rows:
        line = dict(zip(lines.columns, row, strict=True))
        typer.echo(f"\n{line['sentence']}\n{line['left']}[{line['match']}]{line['right']}")
