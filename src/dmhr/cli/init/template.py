"""The commented experiment file that `dmhr init` writes."""

import json
import os
from pathlib import Path
from typing import Any

import jinja2
import yaml

from dmhr.cli.init.size import LARGE, sized_models
from dmhr.cli.init.survey import Survey
from dmhr.cli.reading import naming_options, one_or_several
from dmhr.config.formats import format_of
from dmhr.config.settings import default_models, load_settings
from dmhr.config.sources import Source
from dmhr.corpus.filters import Filters
from dmhr.dictionary.synonyms import read_dictionary
from dmhr.errors import InputError
from dmhr.runner.parts import ONLY_FOR, plan_parts


def experiment_text(
    corpus: list[Path], options: dict[str, Any], dictionary: dict[str, Any], folder: Path
) -> tuple[str, str]:
    """The file, and what was found. Everything is read, so that its faults show at once."""
    given = {"sources": {"corpus": {"files": list(map(str, corpus)), **options}}}
    own = {"dictionary": {"file": str(dictionary["file"])}} if dictionary["file"] else {}
    with naming_options():
        settings = load_settings({"experiment": "open", **given, **own})
        settings["models"] = default_models()
        source = Source.of("corpus", settings["sources"]["corpus"])
        files = settings["sources"]["corpus"]["files"]
        plan_parts([source], settings["shard_mb"])
        survey = Survey(files, source.reading, Filters(**settings["filters"]))
    size, findings = survey.size, survey.findings(list(source.skipped))
    if not size.words:
        raise InputError(f"{', '.join(map(str, corpus))}: no text found\n{findings}")
    if dictionary["file"]:
        with naming_options("dictionary-"):
            read_dictionary(dictionary["file"], dictionary["format"], dictionary["encoding"])
    if len(survey.text_fields) == 1:
        options = options | {"text_field": one_or_several(list(min(survey.text_fields)))}
    sources = _sources(corpus, files, survey.not_utf8, options)
    models, definitions = sized_models(settings, size)

    def quoted(path: Path) -> str:
        shown = path if path.is_absolute() else os.path.relpath(path, folder)
        return json.dumps(str(shown), ensure_ascii=not str(shown).isprintable())

    def one_line(value: object) -> str:
        text = yaml.safe_dump(
            [value], default_flow_style=True, sort_keys=False, width=9999, allow_unicode=True
        )
        return text.strip()[1:-1]

    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("dmhr.cli.init", "data"),
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {"quoted": quoted, "one_line": one_line, "commas": "{:,}".format}
    text = environment.get_template("experiment.yaml.j2").render(
        sources=sources,
        size=size,
        large=size.words >= LARGE,
        dictionary=dictionary,
        models=models,
        definitions=definitions,
    )
    return text, findings


def _sources(
    corpus: list[Path], files: list[str], encoded: list[str], options: dict[str, Any]
) -> dict[str, tuple[list[Path], dict[str, Any]]]:
    """Files in two encodings make two sources."""
    plain = {key: value for key, value in options.items() if key != "encoding"}
    others = [file for file in files if file not in set(encoded)]
    if not encoded or not others:
        return {"corpus": (corpus, options if encoded else plain)}

    def fitting(paths: list[str], own: dict[str, Any]) -> tuple[list[Path], dict[str, Any]]:
        formats = {format_of(path, own.get("format")) for path in paths}
        return list(map(Path, paths)), {
            k: own[k] for k in own if ONLY_FOR.get(k, formats) & formats
        }

    return {"corpus": fitting(others, plain), "corpus-2": fitting(encoded, options)}
