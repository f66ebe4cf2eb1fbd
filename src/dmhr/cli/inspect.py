"""Commands that show what a stage makes of one file."""

import sys
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from dmhr.cli.reading import (
    Columns,
    CutShort,
    FileEncoding,
    FileFormat,
    Layout,
    Lines,
    Members,
    Remove,
    TextField,
    Unique,
    naming_options,
    source_settings,
)
from dmhr.cli.shared import Encoding

if TYPE_CHECKING:
    from dmhr.config.sources import ReadOptions

app = typer.Typer()
command = partial(app.command, rich_help_panel="Try a file")
File = Annotated[Path, typer.Argument(exists=True, dir_okay=False)]
Settings = Annotated[str, typer.Option("--experiment", "-e", help="Use its settings.")]


def _settings_for(
    file: Path, experiment: str, context: typer.Context
) -> tuple[dict[str, Any], "ReadOptions"]:
    from dmhr.config.settings import load_settings
    from dmhr.config.sources import Source

    source = {"files": [str(file)]} | source_settings(context)
    settings = load_settings({"experiment": experiment, "sources": {"file": source}})
    return settings, Source.of("file", source).reading


@command("filter")
def filter_file(
    context: typer.Context,
    file: File,
    format: FileFormat = None,
    encoding: FileEncoding = None,
    layout: Layout = None,
    lines_per_document: Lines = None,
    members: Members = None,
    columns: Columns = None,
    text_field: TextField = None,
    remove: Remove = None,
    cut_short: CutShort = False,
    unique_sentences: Unique = False,
    experiment: Settings = "open",
) -> None:
    """Print the sentences that the filters keep, and the drop counts on standard error."""
    from dmhr.corpus.drops import Drops
    from dmhr.corpus.filter_files import kept_sentences

    settings, reading = _settings_for(file, experiment, context)
    drops = Drops()
    kept = kept_sentences(file, settings["filters"], drops, reading)
    with naming_options():
        sys.stdout.writelines(f"{line}\n" for line in kept)
    print(drops, drops.listing(), sep="\n", file=sys.stderr)


@command()
def annotate(
    context: typer.Context,
    file: File,
    format: FileFormat = None,
    encoding: FileEncoding = None,
    layout: Layout = None,
    lines_per_document: Lines = None,
    members: Members = None,
    columns: Columns = None,
    text_field: TextField = None,
    remove: Remove = None,
    cut_short: CutShort = False,
    unique_sentences: Unique = False,
    experiment: Settings = "open",
) -> None:
    """Print a file as CoNLL-U, unfiltered, with the lemmas that a run would choose."""
    from dmhr.annotate.file import annotate_blocks, corrections_of, ready_setup
    from dmhr.corpus.drops import FILTERS, Drops
    from dmhr.corpus.filter_files import file_passages
    from dmhr.corpus.filtering import filtered_blocks
    from dmhr.corpus.filters import Filters

    settings, reading = _settings_for(file, experiment, context)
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
def dictionary(
    file: File,
    format: Annotated[str | None, typer.Option(help="wordnet, senses or synonyms.")] = None,
    encoding: Encoding = "utf-8",
) -> None:
    """Print a dictionary's pairs of synonyms, and how it was understood on standard error."""
    from dmhr.core.cells import as_text
    from dmhr.dictionary.synonyms import read_dictionary

    with naming_options():
        found = read_dictionary(file, format, encoding)
    for pair in found.pairs:
        print(*(as_text(word.removesuffix("_?")) for word in pair), sep="\t")
    skipped = [f"skipped, {reason}: {count:,}" for reason, count in found.skipped.items()]
    print(*found.columns, f"{len(found.pairs):,} pairs", *skipped, sep="\n", file=sys.stderr)


@command()
def tuples(file: File, encoding: Encoding = "utf-8") -> None:
    """Print a parsed file's tuples as word, link, word and count, head first."""
    from dmhr.core.cells import as_text
    from dmhr.tensor.links.count import tuples_of_file

    table, summary = tuples_of_file(file, encoding)
    for row in table.itertuples(index=False):
        print(*map(as_text, row), sep="\t")
    for example in summary.skipped_examples:
        print(f"Skipped {example}", file=sys.stderr)
    skipped = sum(summary.skipped.values())
    print(f"{summary.sentences:,} sentences read, {skipped:,} skipped", file=sys.stderr)
