"""The commented experiment file that `dmhr init` writes."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import jinja2
import yaml

from dmhr.cli.init.size import LARGE, measure, sized_models
from dmhr.config.settings import load_settings
from dmhr.errors import InputError
from dmhr.questions.readers import read_dictionary


@contextmanager
def _naming_option(option: str) -> Iterator[None]:
    """The readers' messages name a setting, but there is no experiment file yet."""
    try:
        yield
    except InputError as error:
        raise InputError(str(error).replace("`encoding`", f"`{option}`")) from error


def experiment_text(
    corpus: list[Path],
    dictionary: Path | None,
    encoding: str | None,
    dictionary_encoding: str | None,
    folder: Path,
) -> str:
    """Both the corpus and the dictionary are read, so that their faults show at once."""
    source = {"files": [str(path) for path in corpus]}
    settings = load_settings({"experiment": "open", "sources": {"corpus": source}})
    with _naming_option("--encoding"):
        size = measure(settings["sources"]["corpus"]["files"], encoding)
    if not size.words:
        raise InputError(f"{', '.join(source['files'])}: no text found")
    if dictionary:
        with _naming_option("--dictionary-encoding"):
            read_dictionary(dictionary, encoding=dictionary_encoding or "utf-8")
    models, definitions = sized_models(settings, size)

    def quoted(path: Path) -> str:
        shown = path if path.is_absolute() else os.path.relpath(path, folder)
        return json.dumps(str(shown), ensure_ascii=False)

    def one_line(value: object) -> str:
        return yaml.safe_dump(value, default_flow_style=True, sort_keys=False, width=999).strip()

    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("dmhr.cli.init", "data"),
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {"quoted": quoted, "one_line": one_line, "commas": "{:,}".format}
    return environment.get_template("experiment.yaml.j2").render(
        corpus=corpus,
        size=size,
        large=size.words >= LARGE,
        encoding=encoding,
        dictionary=dictionary,
        dictionary_encoding=dictionary_encoding or "utf-8",
        models=models,
        definitions=definitions,
    )
