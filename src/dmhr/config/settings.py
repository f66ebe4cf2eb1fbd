"""Settings in layers: config.yaml, then the experiment's file, then the command line."""

import os
import re
from pathlib import Path
from typing import Any

import yaml

from dmhr.config.checks import check_models, check_schema, check_vector_files
from dmhr.config.folders import expand_sources
from dmhr.config.home import HOME, PRESETS
from dmhr.config.specs import anchor_paths, is_spec, require_files
from dmhr.errors import InputError

Settings = dict[str, Any]
# An experiment that names its own corpus or test sets does not inherit others.
_REPLACED_WHOLE = {
    *("sources", "test_sets", "word_pairs", "synonyms", "dictionary", "members", "weights")
}


def load_settings(overrides: Settings, home: Path = HOME) -> Settings:
    """The checked settings of the experiment that `overrides` or config.yaml names."""
    defaults = _read(home / "config.yaml")
    file = experiment_file(str(overrides.get("experiment", defaults["experiment"])))
    settings = _apply_file(defaults, file, ())
    settings = merge(settings, _typed_like(dict(overrides), settings))
    settings["experiment"] = file.stem
    check_schema(settings, "the command line")
    if not settings["sources"]:
        raise InputError(f"{file}: `sources` names no corpus")
    check_models(settings, file)
    expand_sources(settings, file)
    require_files(settings, file)
    check_vector_files(settings)
    return settings


def default_models() -> list[str]:
    return _read(HOME / "config.yaml")["models"]


def chosen_experiment(overrides: Settings, home: Path = HOME) -> Path | str:
    """A preset's name, or a user's file from the working folder."""
    name = str(overrides.get("experiment") or _read(home / "config.yaml")["experiment"])
    file = experiment_file(name)
    return file.stem if file.resolve().parent == PRESETS else Path(os.path.relpath(file))


def experiment_file(name: str, folder: Path = Path()) -> Path:
    """A preset's name, or the path of a user's own file."""
    presets = {file.stem: file for file in sorted(PRESETS.glob("*.yaml"))}
    file = presets.get(name, folder / Path(name).expanduser())
    if not file.is_file():
        raise InputError(f"experiment {name}: no such file, and not one of {', '.join(presets)}")
    if file.stem == "published" or re.search(r"[{}]", file.stem):
        raise InputError(f"{file}: rename this file, since results/{file.stem} cannot be used")
    return file


def _apply_file(defaults: Settings, file: Path, chain: tuple[Path, ...]) -> Settings:
    if file.resolve() in chain:
        raise InputError(f"{file}: `extends` leads back to this file")
    own = _read(file)
    if parent := own.pop("extends", None):
        parent_file = experiment_file(str(parent), file.parent)
        defaults = _apply_file(defaults, parent_file, (*chain, file.resolve()))
    more = {"sources": own.pop("more_sources", {})}
    for changes in (own, more):
        check_schema(merge(defaults, changes), str(file))
        anchor_paths(changes, file.parent)
    merged = merge(defaults, own)
    return merged | {"sources": merged["sources"] | more["sources"]}


def merge(base: Settings, changes: Settings) -> Settings:
    merged = dict(base)
    for key, value in changes.items():
        old = base.get(key)
        nested = isinstance(old, dict) and isinstance(value, dict)
        whole = (key in _REPLACED_WHOLE and not _only_adjusts(key, value)) or is_spec(value)
        merged[key] = merge(base[key], value) if nested and not whole else value
    return merged


def _only_adjusts(key: str, value: Any) -> bool:
    """Sources or a dictionary that name no file change the settings of the inherited ones."""
    if key == "sources" and isinstance(value, dict) and value:
        return all(isinstance(source, dict) and "files" not in source for source in value.values())
    return key == "dictionary" and isinstance(value, dict) and "file" not in value


def _typed_like(value: Any, model: Any) -> Any:
    """Snakemake leaves every value inside `--config key={...}` a string."""
    if isinstance(value, dict):
        known = model if isinstance(model, dict) else {}
        return {key: _typed_like(item, known.get(key)) for key, item in value.items()}
    if isinstance(value, list):
        return [_typed_like(item, None) for item in value]
    plain = isinstance(value, str) and re.fullmatch(r"-?\d+(\.\d+)?|true|false|null", value)
    return yaml.safe_load(value) if plain and not isinstance(model, str) else value


class _NoRepeats(yaml.SafeLoader):
    """YAML's default is to drop the first of two equal keys in silence."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        names = [key.value for key, _ in node.value]
        for index, (key, _) in enumerate(node.value):
            if key.value in names[:index]:
                raise yaml.MarkedYAMLError(
                    None, None, f"`{key.value}` is set twice", key.start_mark
                )
        return {str(key): value for key, value in super().construct_mapping(node, deep).items()}


def _read(file: Path) -> Settings:
    try:
        with file.open("rb") as stream:
            content = yaml.load(stream, _NoRepeats)
    except yaml.YAMLError as error:
        raise InputError(f"{file}: not valid UTF-8 YAML: {error}") from error
    if not isinstance(content, dict):
        raise InputError(f"{file}: expected `key: value` settings")
    return content
