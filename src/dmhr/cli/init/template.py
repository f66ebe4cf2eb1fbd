"""The commented experiment file that `dmhr init` writes."""

import json
import os
from functools import partial
from pathlib import Path
from typing import NamedTuple

import jinja2
import yaml

from dmhr.cli.init.size import LARGE, sized_models
from dmhr.cli.init.sources import SourcePlan
from dmhr.cli.init.survey import Survey
from dmhr.cli.reading import naming_options
from dmhr.config import labse
from dmhr.config.loading import Layer, default_models, load_settings
from dmhr.config.specs import Local
from dmhr.corpus.filters import Filters
from dmhr.dictionary.synonyms import read_dictionary
from dmhr.errors import InputError
from dmhr.runner.parts import plan_parts

_NO_WRAPPING = 9999


class DictionaryFile(NamedTuple):
    file: Path | None  # None for the Croatian WordNet
    format: str | None
    encoding: str


def experiment_text(
    corpus: list[Path],
    options: Layer,
    dictionary: DictionaryFile,
    folder: Path,
    encoder: bool,
    skip_unreadable: bool,
) -> tuple[str, str]:
    """The file, and what was found. Everything is read, so that its faults show at once."""
    typed: Layer = {"sources": {"corpus": {"files": list(map(str, corpus)), **options}}}
    if dictionary.file:
        typed["dictionary"] = {"file": str(dictionary.file)}
    with naming_options():
        settings = load_settings({"experiment": "open", **typed})
        source = settings.sources["corpus"]
        files = [spec.path for spec in source.files if isinstance(spec, Local)]
        plan_parts([source], settings.shard_mb)  # refuses options that do not fit the files
        survey = Survey(files, source.reading, Filters(settings.filters))
        if survey.unreadable and not (skip_unreadable and survey.read):
            raise InputError(_unreadable_files(survey))
        survey.require_named_fields(source.reading)
    readable = [path for path in corpus if str(path) not in survey.unreadable]
    plan = SourcePlan(readable, survey.read, options)
    findings = "\n".join(survey.findings(source.skipped) + plan.findings())
    if not survey.size.words:
        raise InputError(f"{', '.join(map(str, corpus))}: no text found\n{findings}")
    if dictionary.file:
        with naming_options("dictionary-"):
            read_dictionary(dictionary.file, dictionary.format, dictionary.encoding)
    wanted, needing_labse = default_models(), settings.with_labse(default_models())
    if encoder:
        findings += f"\n{_download_notice(needing_labse)}"
    else:
        wanted = [name for name in wanted if name not in needing_labse]
    models = sized_models(settings, wanted, survey.size)
    text = _template(folder).render(
        sources=plan.sources,
        unreadable=list(map(Path, survey.unreadable)),
        size=survey.size,
        large=survey.size.words >= LARGE,
        dictionary=dictionary,
        models=models.listed,
        definitions=models.definitions,
        encoder=encoder,
        needing_labse=" and ".join(needing_labse),
        download_size=labse.DOWNLOAD_SIZE,
    )
    return text, findings


def _download_notice(needing_labse: list[str]) -> str:
    return (
        f"The run downloads the encoder LaBSE ({labse.DOWNLOAD_SIZE}) for the best model. To "
        f"decline it, remove {' and '.join(needing_labse)} from `models` in the experiment's file."
    )


def _unreadable_files(survey: Survey) -> str:
    lines = list(survey.unreadable.values())
    if survey.read:
        lines.append("To go on without what is listed above, add `--skip-unreadable`.")
    return "\n".join(lines)


def _template(folder: Path) -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("dmhr.cli.init", "data"),
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters["quoted"] = partial(_quoted_path, folder=folder)
    environment.filters["one_line"] = _yaml_line
    environment.filters["commas"] = "{:,}".format
    return environment.get_template("experiment.yaml.j2")


def _quoted_path(path: Path, folder: Path) -> str:
    """As a YAML string. A relative path starts from the experiment file's folder."""
    shown = str(path) if path.is_absolute() else os.path.relpath(path, folder)
    return json.dumps(shown, ensure_ascii=not shown.isprintable())


def _yaml_line(value: object) -> str:
    # Dumped inside a list, since a lone string would get a line that ends the document.
    text = yaml.safe_dump(
        [value], default_flow_style=True, sort_keys=False, width=_NO_WRAPPING, allow_unicode=True
    )
    return text.strip().removeprefix("[").removesuffix("]")
