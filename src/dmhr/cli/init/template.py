"""The commented experiment file that `dmhr init` writes."""

import json
import os
from functools import partial
from pathlib import Path
from typing import NamedTuple

import jinja2
import yaml

from dmhr.cli.init.size import LARGE, sized_models
from dmhr.cli.init.survey import Survey
from dmhr.cli.reading import naming_options, one_or_several
from dmhr.config import labse
from dmhr.config.formats import format_of
from dmhr.config.loading import Layer, default_models, load_settings
from dmhr.config.specs import Local
from dmhr.corpus.filters import Filters
from dmhr.dictionary.synonyms import read_dictionary
from dmhr.errors import InputError
from dmhr.runner.parts import ONLY_FOR, plan_parts

_NO_WRAPPING = 9999


class DictionaryFile(NamedTuple):
    file: Path | None  # None for the Croatian WordNet
    format: str | None
    encoding: str


class _WrittenSource(NamedTuple):
    files: list[Path]
    options: Layer


def experiment_text(
    corpus: list[Path], options: Layer, dictionary: DictionaryFile, folder: Path, encoder: bool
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
    findings = survey.findings(source.skipped)
    if not survey.size.words:
        raise InputError(f"{', '.join(map(str, corpus))}: no text found\n{findings}")
    if dictionary.file:
        with naming_options("dictionary-"):
            read_dictionary(dictionary.file, dictionary.format, dictionary.encoding)
    if len(survey.text_fields) == 1:
        (fields,) = survey.text_fields
        options = options | {"text_field": one_or_several(list(fields))}
    wanted, needing_labse = default_models(), settings.with_labse(default_models())
    if encoder:
        findings += f"\n{_download_notice(needing_labse)}"
    else:
        wanted = [name for name in wanted if name not in needing_labse]
    models = sized_models(settings, wanted, survey.size)
    text = _template(folder).render(
        sources=_sources(corpus, files, survey.not_utf8, options),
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


def _sources(
    corpus: list[Path], files: list[str], not_utf8: list[str], options: Layer
) -> dict[str, _WrittenSource]:
    """Files in two encodings make two sources. `corpus` is as typed, and `files` is expanded."""
    utf8_options = {key: value for key, value in options.items() if key != "encoding"}
    encoded = set(not_utf8)
    utf8 = [file for file in files if file not in encoded]
    if not not_utf8:
        return {"corpus": _WrittenSource(corpus, utf8_options)}
    if not utf8:
        return {"corpus": _WrittenSource(corpus, options)}
    return {"corpus": _source_of(utf8, utf8_options), "corpus-2": _source_of(not_utf8, options)}


def _source_of(files: list[str], options: Layer) -> _WrittenSource:
    """With only the options that apply to the formats of these files."""
    formats = {format_of(file, options.get("format")) for file in files}
    fitting = {
        key: value
        for key, value in options.items()
        if key not in ONLY_FOR or ONLY_FOR[key] & formats
    }
    return _WrittenSource(list(map(Path, files)), fitting)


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
