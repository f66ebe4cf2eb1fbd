"""Commands that set up and run the workflow in the current folder."""

import os
import re
import sys
from functools import partial
from itertools import chain, count
from pathlib import Path
from typing import Annotated

import typer

from dmhr.cli.reading import (
    Columns,
    CutShort,
    Fields,
    FileEncoding,
    FileFormat,
    Layout,
    Lines,
    Members,
    Remove,
    TextField,
    Unique,
    source_settings,
)
from dmhr.config.home import HOME, PRESETS
from dmhr.errors import InputError

app = typer.Typer()
command = partial(app.command, rich_help_panel="Run an experiment")
DEFAULT_FILE = Path("experiment.yaml")


@command()
def init(
    context: typer.Context,
    corpus: Annotated[list[Path], typer.Argument(exists=True, help="Files or folders of text.")],
    dictionary: Annotated[
        Path | None,
        typer.Option(
            exists=True, dir_okay=False, help="A synonym table; by default the Croatian WordNet."
        ),
    ] = None,
    dictionary_encoding: str | None = None,
    dictionary_format: str | None = None,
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
    fields: Fields = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="experiment.yaml, or if taken, the corpus's name."),
    ] = None,
) -> None:
    """Write an experiment file, with thresholds and dimensions to suit the corpus."""
    from dmhr.cli.init.template import experiment_text
    from dmhr.core.files import write_text

    output = output or _free_name(corpus[0])
    if output.exists():
        raise InputError(f"{output} already exists: delete it, or choose another with --output")
    own = {
        "file": dictionary,
        "format": dictionary_format,
        "encoding": dictionary_encoding or "utf-8",
    }
    text, findings = experiment_text(corpus, source_settings(context), own, output.parent)
    write_text(output, text)
    typer.echo(findings)
    following = f"dmhr run{'' if output == DEFAULT_FILE else f' {output}'}"
    typer.echo(f"Wrote {output}. Next: {following}")
    typer.echo(f"To look words up sooner, without the report: {following} lookups")


def _free_name(corpus: Path) -> Path:
    """A file's name names its results, so it must not be a preset's or that of other results."""
    if not DEFAULT_FILE.exists():
        return DEFAULT_FILE
    stem = re.sub(r"[^\w-]+", "-", corpus.resolve().name.partition(".")[0]).strip("-") or "corpus"
    numbered = (f"{stem}-{number}" for number in count(2))
    reserved = {"published", *(file.stem for file in PRESETS.glob("*.yaml"))}
    return next(
        Path(f"{name}.yaml")
        for name in chain([stem], numbered)
        if not (name in reserved or Path(f"{name}.yaml").exists() or Path("results", name).exists())
    )


@command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True})
def run(
    context: typer.Context,
    full_output: Annotated[bool, typer.Option("--full-output", help="Snakemake's own.")] = False,
) -> None:
    """Run an experiment here: dmhr run [FILE or PRESET] [Snakemake's targets and options].

    Without a file or a preset, it runs experiment.yaml. The target `lookups` makes only what
    look-ups need.
    """
    from dmhr.cli.progress.watch import run_watched

    arguments = snakemake_arguments(context.args)
    whole = [sys.executable, "-m", "snakemake", *arguments]
    # These leave out the lines that the display reads.
    if full_output or {"--quiet", "-q", "--logger"} & set(arguments):
        os.execv(sys.executable, whole)
    chosen = [word.partition("=")[2] for word in arguments if word.startswith("experiment=")]
    raise typer.Exit(run_watched(whole, Path("results", Path(chosen[-1]).stem)))


def snakemake_arguments(given: list[str]) -> list[str]:
    given = [
        part
        for word in given
        for part in (word.split("=", 1) if word.startswith("--config=") else [word])
    ]
    first = given[0] if given else ""
    chosen = []
    if first.endswith((".yaml", ".yml")) or first in {file.stem for file in PRESETS.glob("*.yaml")}:
        chosen = [f"experiment={given.pop(0)}"]
    elif not any(word.startswith("experiment=") for word in given):
        if not DEFAULT_FILE.exists():
            raise InputError(
                f"no {DEFAULT_FILE} here: write one with `dmhr init`, or try `dmhr run sample`"
            )
        chosen = [f"experiment={DEFAULT_FILE}"]
    # Snakemake keeps only the last --config, and the last of any other option.
    places = [n for n, word in enumerate(given) if word in ("--config", "-C")]
    own = []
    if places:
        given[places[-1] + 1 : places[-1] + 1] = chosen
    else:
        own = ["--config", *chosen]
    cores = (
        []
        if {"--profile", "--workflow-profile", "--executor", "--jobs", "-j"} & set(given)
        else ["--cores", "all"]
    )
    return [*own, *cores, "--snakefile", str(HOME / "Snakefile"), "--rerun-incomplete", *given]
