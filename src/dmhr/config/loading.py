"""Settings in layers: config.yaml, then the experiment's file, then the command line."""

import os
import re
from pathlib import Path
from typing import Any

import yaml

from dmhr.config.checks import check_consistency, check_files, checked
from dmhr.config.folders import with_expanded_sources
from dmhr.config.home import HOME, PRESETS
from dmhr.config.settings import Settings
from dmhr.config.specs import anchored
from dmhr.errors import InputError

# What one file or the command line says, before it is merged and checked.
Layer = dict[str, Any]

# An experiment that names its own corpus or test sets does not inherit others.
_REPLACED_WHOLE = {
    "sources",
    "test_sets",
    "word_pairs",
    "synonyms",
    "dictionary",
    "members",
    "weights",
}
_YAML_SCALAR = re.compile(r"-?\d+(\.\d+)?|true|false")


def load_settings(overrides: Layer, home: Path = HOME) -> Settings:
    """The checked settings of the experiment that `overrides` or config.yaml names."""
    defaults = _read(home / "config.yaml")
    file = experiment_file(str(overrides.get("experiment", defaults["experiment"])))
    from_files = _apply_file(defaults, file, extended_by=())
    merged = _merge(from_files, _with_scalars_parsed(dict(overrides), from_files))
    settings = checked(merged | {"experiment": file.stem}, "the command line")
    check_consistency(settings, file)
    settings = _with_fallbacks(settings)
    settings = with_expanded_sources(settings, file)
    check_files(settings, file)
    return settings


def _with_fallbacks(settings: Settings) -> Settings:
    """An ensemble that needs an encoder brings with it the model that stands in for it."""
    models = list(settings.models)
    for name in settings.with_encoder(settings.models):
        fallback = getattr(settings.definitions[name], "fallback", None)
        if fallback and fallback not in models:
            models.insert(models.index(name), fallback)
    return settings.model_copy(update={"models": models})


def default_models() -> list[str]:
    return _read(HOME / "config.yaml")["models"]


def chosen_experiment(overrides: Layer, home: Path = HOME) -> Path | str:
    """A preset's name, or a user's file from the working folder."""
    name = str(overrides.get("experiment") or _read(home / "config.yaml")["experiment"])
    file = experiment_file(name)
    is_preset = file.resolve().parent == PRESETS
    return file.stem if is_preset else Path(os.path.relpath(file))


def experiment_file(name: str, folder: Path = Path()) -> Path:
    """`name` is a preset's name, or the path of a user's file from `folder`."""
    presets = {file.stem: file for file in sorted(PRESETS.glob("*.yaml"))}
    file = presets.get(name, folder / Path(name).expanduser())
    if not file.is_file():
        raise InputError(f"experiment {name}: no such file, and not one of {', '.join(presets)}")
    if file.stem == "published" or re.search(r"[{}]", file.stem):
        raise InputError(f"{file}: rename this file, since results/{file.stem} cannot be used")
    return file


def _apply_file(inherited: Layer, file: Path, extended_by: tuple[Path, ...]) -> Layer:
    """The inherited settings, changed first by what the file extends and then by the file."""
    if file.resolve() in extended_by:
        raise InputError(f"{file}: `extends` leads back to this file")
    changes = _read(file)
    if parent := changes.pop("extends", None):
        parent_file = experiment_file(str(parent), file.parent)
        inherited = _apply_file(inherited, parent_file, (*extended_by, file.resolve()))

    def checked_and_anchored(layer: Layer) -> Layer:
        return anchored(layer, checked(_merge(inherited, layer), str(file)), file.parent)

    more_sources = changes.pop("more_sources", {})
    merged = _merge(inherited, checked_and_anchored(changes))
    if more_sources != {}:
        added = checked_and_anchored({"sources": more_sources})
        merged["sources"] = merged["sources"] | added["sources"]
    return merged


def _merge(base: Layer, changes: Layer) -> Layer:
    merged = dict(base)
    for key, value in changes.items():
        both_mappings = isinstance(base.get(key), dict) and isinstance(value, dict)
        if both_mappings and not _replaces_whole(key, value):
            merged[key] = _merge(base[key], value)
        else:
            merged[key] = value
    return merged


def _replaces_whole(key: str, mapping: Layer) -> bool:
    if "url" in mapping or "generated" in mapping:  # it is one file
        return True
    # Sources or a dictionary that name no file only adjust the inherited ones.
    if key == "sources" and mapping:
        return any(not isinstance(source, dict) or "files" in source for source in mapping.values())
    if key == "dictionary":
        return "file" in mapping
    return key in _REPLACED_WHOLE


def _with_scalars_parsed(value: Any, inherited: object) -> Any:
    """Snakemake leaves every value inside `--config key={...}` a string."""
    if isinstance(value, dict):
        known = inherited if isinstance(inherited, dict) else {}
        return {key: _with_scalars_parsed(item, known.get(key)) for key, item in value.items()}
    if isinstance(value, list):
        return [_with_scalars_parsed(item, None) for item in value]
    if value == "null":  # unsets even a setting that is text
        return None
    if isinstance(value, str) and not isinstance(inherited, str) and _YAML_SCALAR.fullmatch(value):
        return yaml.safe_load(value)
    return value


class _NoRepeats(yaml.SafeLoader):
    """YAML's default is to drop the first of two equal keys in silence."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        earlier = []
        for key, _ in node.value:
            if key.value in earlier:
                problem = f"`{key.value}` is set twice"
                raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
            earlier.append(key.value)
        return {str(key): value for key, value in super().construct_mapping(node, deep).items()}


def _read(file: Path) -> Layer:
    try:
        with file.open("rb") as stream:
            content = yaml.load(stream, _NoRepeats)
    except yaml.YAMLError as error:
        raise InputError(f"{file}: not valid UTF-8 YAML: {error}") from error
    if not isinstance(content, dict):
        raise InputError(f"{file}: expected `key: value` settings")
    return content
