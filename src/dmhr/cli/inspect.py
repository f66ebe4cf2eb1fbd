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
from dmhr.cli.workflow import DEFAULT_FILE

if TYPE_CHECKING:
    from dmhr.config.settings import Settings
    from dmhr.config.sources import ReadOptions

app = typer.Typer()
command = partial(app.command, rich_help_panel="Try a file")
_LAYOUT_SETTINGS = {"layout", "lines_per_document"}  # either excludes the other
File = Annotated[Path, typer.Argument(exists=True, dir_okay=False)]
ExperimentOption = Annotated[
    str | None,
    typer.Option(
        "--experiment", "-e", help="Use its settings; by default experiment.yaml, or else `open`."
    ),
]


def _settings_for(
    file: Path, experiment: str | None, context: typer.Context
) -> tuple["Settings", "ReadOptions"]:
    """The experiment's settings, and how it reads the file unless the options say otherwise."""
    from dmhr.config.loading import load_settings

    if not experiment and DEFAULT_FILE.is_file():
        experiment = str(DEFAULT_FILE)
        print(f"Using the settings of {experiment}.", file=sys.stderr)
    chosen = {"experiment": experiment or "open"}
    options = source_settings(context)
    inherited = _read_options_in(load_settings(chosen), file)
    if options.keys() & _LAYOUT_SETTINGS:
        inherited = {key: value for key, value in inherited.items() if key not in _LAYOUT_SETTINGS}
    source = {"files": [str(file)]} | inherited | options
    settings = load_settings(chosen | {"sources": {"file": source}})
    return settings, settings.sources["file"].reading


def _read_options_in(settings: "Settings", file: Path) -> dict[str, Any]:
    """Those of the source that has this file, as they were written; none for any other file."""
    from dmhr.config.specs import Local

    for source in settings.sources.values():
        if any(isinstance(spec, Local) and file.samefile(spec.path) for spec in source.files):
            return source.reading.model_dump(exclude_defaults=True, exclude={"gathered"})
    return {}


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
    experiment: ExperimentOption = None,
) -> None:
    """Print the sentences that the filters keep, and the drop counts on standard error."""
    from dmhr.corpus.drops import Drops
    from dmhr.corpus.filter_files import kept_sentences

    settings, reading = _settings_for(file, experiment, context)
    drops = Drops()
    kept = kept_sentences(file, settings.filters, drops, reading)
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
    experiment: ExperimentOption = None,
) -> None:
    """Print a file as CoNLL-U, unfiltered, with the lemmas that a run would choose."""
    from dmhr.annotate.file import annotate_blocks, corrections_of, ready_setup
    from dmhr.corpus.drops import FILTERS, Drops
    from dmhr.corpus.filter_files import file_passages
    from dmhr.corpus.filtering import filtered_blocks
    from dmhr.corpus.filters import Filters

    settings, reading = _settings_for(file, experiment, context)
    drops = Drops()
    size_limits = Filters(settings.filters.model_copy(update={"disabled": list(FILTERS)}))
    blocks = filtered_blocks(file_passages(file, drops, reading), size_limits, drops)
    texts = (text for text, _ in blocks)
    setup, corrections = ready_setup(settings), corrections_of(settings)
    with naming_options():
        sys.stdout.writelines(annotate_blocks(texts, setup, settings.lemmas.choose, corrections))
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
        synonyms = read_dictionary(file, format, encoding)
    for pair in synonyms.pairs:
        print(*(as_text(word.removesuffix("_?")) for word in pair), sep="\t")
    skipped = [f"skipped, {reason}: {count:,}" for reason, count in synonyms.skipped.items()]
    print(*synonyms.columns, f"{len(synonyms.pairs):,} pairs", *skipped, sep="\n", file=sys.stderr)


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
