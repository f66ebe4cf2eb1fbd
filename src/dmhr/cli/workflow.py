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
from dmhr.cli.repeats import refuse_repeated_snakemake_options
from dmhr.config.home import HOME, PRESETS
from dmhr.errors import InputError

app = typer.Typer()
command = partial(app.command, rich_help_panel="Run an experiment")
DEFAULT_FILE = Path("experiment.yaml")
_EXPERIMENT = "experiment="
# With any of these, the user has chosen what to see.
_OUTPUT_OPTIONS = {"--quiet", "-q", "--logger"}
# With any of these, the user has chosen how many jobs run at once.
_EXECUTION_OPTIONS = {"--profile", "--workflow-profile", "--executor", "--jobs", "-j"}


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
    skip_unreadable: Annotated[
        bool, typer.Option("--skip-unreadable", help="Leave out the files that cannot be read.")
    ] = False,
    encoder: Annotated[
        bool, typer.Option(help="Download LaBSE, which the best model needs.")
    ] = True,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="experiment.yaml, or if taken, the corpus's name."),
    ] = None,
) -> None:
    """Write an experiment file, with thresholds and dimensions to suit the corpus."""
    from dmhr.cli.init.template import DictionaryFile, experiment_text
    from dmhr.core.files import write_text

    output = output or _free_name(corpus[0])
    if os.path.lexists(output):
        raise InputError(f"{output} already exists: delete it, or choose another with --output")
    synonyms = DictionaryFile(dictionary, dictionary_format, dictionary_encoding or "utf-8")
    text, findings = experiment_text(
        corpus, source_settings(context), synonyms, output.parent, encoder, skip_unreadable
    )
    write_text(output, text)
    typer.echo(findings)
    following = "dmhr run" if output == DEFAULT_FILE else f"dmhr run {output}"
    typer.echo(f"Wrote {output}. Next: {following}")
    typer.echo("Concordances and sketches can be used while it is still building the models.")
    typer.echo(f"To make only what look-ups need, without the report: {following} lookups")


def _free_name(corpus: Path) -> Path:
    """A file's name names its results, so it must not be a preset's or that of other results."""
    if not DEFAULT_FILE.exists():
        return DEFAULT_FILE
    stem = re.sub(r"[^\w-]+", "-", corpus.resolve().name.partition(".")[0]).strip("-") or "corpus"
    numbered = (f"{stem}-{number}" for number in count(2))
    reserved = _presets() | {"published"}

    def is_free(name: str) -> bool:
        return not (
            name in reserved or Path(f"{name}.yaml").exists() or Path("results", name).exists()
        )

    return Path(f"{next(filter(is_free, chain([stem], numbered)))}.yaml")


def _presets() -> set[str]:
    return {file.stem for file in PRESETS.glob("*.yaml")}


@command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True})
def run(
    context: typer.Context,
    full_output: Annotated[bool, typer.Option("--full-output", help="Snakemake's own.")] = False,
) -> None:
    """Run an experiment here: dmhr run [FILE or PRESET] [Snakemake's targets and options].

    Without a file or a preset, it runs experiment.yaml. The target `lookups` makes only what
    look-ups need, and `concordances` only what concordances and sketches need.
    """
    from dmhr.cli.progress.watch import run_watched

    arguments = snakemake_arguments(context.args)
    if full_output or _has_option(arguments, _OUTPUT_OPTIONS):
        os.execv(sys.executable, [sys.executable, "-m", "snakemake", *arguments])
    experiments = [word for word in arguments if word.startswith(_EXPERIMENT)]
    name = Path(experiments[-1].removeprefix(_EXPERIMENT)).stem
    raise typer.Exit(run_watched(arguments, Path("results", name)))


def snakemake_arguments(typed: list[str]) -> list[str]:
    """Snakemake keeps only the last of each option, so the user's come after ours."""
    refuse_repeated_snakemake_options(typed)
    words = []
    for word in typed:
        words += word.split("=", 1) if word.startswith("--config=") else [word]
    experiment = _take_experiment(words)
    defaults = []
    config_places = [place for place, word in enumerate(words) if word in ("--config", "-C")]
    if experiment and config_places:
        words.insert(config_places[-1] + 1, f"{_EXPERIMENT}{experiment}")
    elif experiment:
        defaults += ["--config", f"{_EXPERIMENT}{experiment}"]
    if not _has_option(words, _EXECUTION_OPTIONS):
        defaults += ["--cores", "all"]
    return [*defaults, "--snakefile", str(HOME / "Snakefile"), "--rerun-incomplete", *words]


def _take_experiment(words: list[str]) -> str | None:
    """Remove the experiment from the start of `words`. None if they name it under --config."""
    if words and (words[0].endswith((".yaml", ".yml")) or words[0] in _presets()):
        return words.pop(0)
    if any(word.startswith(_EXPERIMENT) for word in words):
        return None
    if not DEFAULT_FILE.exists():
        raise InputError(
            f"no {DEFAULT_FILE} here: write one with `dmhr init`, or try `dmhr run sample`"
        )
    return str(DEFAULT_FILE)


def _has_option(words: list[str], options: set[str]) -> bool:
    return any(word.partition("=")[0] in options for word in words)
