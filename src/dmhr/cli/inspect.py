"""Commands that show what a stage makes of one file."""

import sys
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from dmhr.cli.shared import Encoding

if TYPE_CHECKING:
    from dmhr.config.sources import Reading

app = typer.Typer()
command = partial(app.command, rich_help_panel="Try a file")
File = Annotated[Path, typer.Argument(exists=True, dir_okay=False)]
FileFormat = Annotated[str | None, typer.Option(help="By default from the file's name.")]
FileEncoding = Annotated[str | None, typer.Option(help="For instance windows-1250.")]
Layout = Annotated[str | None, typer.Option(help="How plain text marks its paragraphs.")]
Lines = Annotated[int | None, typer.Option(min=1)]
Settings = Annotated[str, typer.Option("--experiment", "-e", help="Use its settings.")]


def _settings_for(file: Path, experiment: str, **given: Any) -> tuple[dict[str, Any], "Reading"]:
    from dmhr.config.settings import load_settings
    from dmhr.config.sources import Source

    source = {"files": [str(file)]} | {key: value for key, value in given.items() if value}
    settings = load_settings({"experiment": experiment, "sources": {"file": source}})
    return settings, Source.of("file", source).reading


@command("filter")
def filter_file(
    file: File,
    format: FileFormat = None,
    encoding: FileEncoding = None,
    layout: Layout = None,
    lines_per_document: Lines = None,
    experiment: Settings = "open",
) -> None:
    """Print the sentences that the filters keep, and the drop counts on standard error."""
    from dmhr.corpus.drops import Drops
    from dmhr.corpus.filter_files import kept_sentences

    settings, reading = _settings_for(
        file,
        experiment,
        format=format,
        encoding=encoding,
        layout=layout,
        lines_per_document=lines_per_document,
    )
    drops = Drops()
    kept = kept_sentences(file, settings["filters"], drops, reading)
    sys.stdout.writelines(f"{line}\n" for line in kept)
    print(drops, file=sys.stderr)


@command()
def annotate(
    file: File,
    format: FileFormat = None,
    encoding: FileEncoding = None,
    layout: Layout = None,
    lines_per_document: Lines = None,
    experiment: Settings = "open",
) -> None:
    """Print a file as CoNLL-U, unfiltered, with the lemmas that a run would choose."""
    from dmhr.annotate.file import annotate_blocks, corrections_of, ready_setup
    from dmhr.corpus.drops import FILTERS, Drops
    from dmhr.corpus.filter_files import file_passages
    from dmhr.corpus.filtering import filtered_blocks
    from dmhr.corpus.filters import Filters

    settings, reading = _settings_for(
        file,
        experiment,
        format=format,
        encoding=encoding,
        layout=layout,
        lines_per_document=lines_per_document,
    )
    drops, limits = Drops(), Filters(**settings["filters"] | {"disabled": list(FILTERS)})
    blocks = (
        text for text, _ in filtered_blocks(file_passages(file, drops, reading), limits, drops)
    )
    choose = settings["lemmas"]["choose"]
    sys.stdout.writelines(
        annotate_blocks(blocks, ready_setup(settings), choose, corrections_of(settings))
    )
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
