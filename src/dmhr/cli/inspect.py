"""Commands that show what a stage makes of one file."""

import sys
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from dmhr.cli.shared import Encoding

app = typer.Typer()
command = partial(app.command, rich_help_panel="Try a file")
File = Annotated[Path, typer.Argument(exists=True, dir_okay=False)]


@command("filter")
def filter_file(
    file: File,
    format: Annotated[str | None, typer.Option(help="By default from the file's name.")] = None,
    encoding: Annotated[str | None, typer.Option(help="For instance windows-1250.")] = None,
    layout: Annotated[str | None, typer.Option(help="How plain text marks its paragraphs.")] = None,
    lines_per_document: Annotated[int | None, typer.Option(min=1)] = None,
    experiment: Annotated[
        str, typer.Option("--experiment", "-e", help="Use its filter settings.")
    ] = "sample",
) -> None:
    """Print the sentences that the filters keep, and the drop counts on standard error."""
    from dmhr.config.settings import load_settings
    from dmhr.config.sources import Source
    from dmhr.corpus.drops import Drops
    from dmhr.corpus.filter_files import kept_sentences

    given = {
        "format": format,
        "encoding": encoding,
        "layout": layout,
        "lines_per_document": lines_per_document,
    }
    source = {"files": [str(file)]} | {key: value for key, value in given.items() if value}
    filters = load_settings({"experiment": experiment, "sources": {"file": source}})["filters"]
    drops = Drops()
    kept = kept_sentences(file, filters, drops, Source.of("file", source).reading)
    sys.stdout.writelines(f"{line}\n" for line in kept)
    print(drops, file=sys.stderr)


@command()
def tuples(file: File, encoding: Encoding = "utf-8") -> None:
    """Print a parsed file's tuples as word, link, word and count, head first."""
    from dmhr.core.tables import as_text
    from dmhr.tensor.links.count import tuples_of_file

    table, summary = tuples_of_file(file, encoding)
    for row in table.itertuples(index=False):
        print(*map(as_text, row), sep="\t")
    for example in summary.skipped_examples:
        print(f"Skipped {example}", file=sys.stderr)
    skipped = sum(summary.skipped.values())
    print(f"{summary.sentences:,} sentences read, {skipped:,} skipped", file=sys.stderr)
