"""Mistakes in the settings, found before any job starts."""

import difflib
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

import yaml
from jsonschema import Draft202012Validator, ValidationError
from jsonschema.exceptions import best_match
from referencing import Registry
from referencing.jsonschema import DRAFT202012

from dmhr.config.definitions import definition_of, with_members
from dmhr.config.home import SCHEMAS
from dmhr.config.kinds import CONTEXT_TYPES, KINDS
from dmhr.errors import InputError


@cache
def _validator() -> Draft202012Validator:
    schemas = {file.name: yaml.safe_load(file.read_bytes()) for file in SCHEMAS.glob("*.yaml")}
    registry: Registry = Registry().with_resources(
        (name, DRAFT202012.create_resource(schema)) for name, schema in schemas.items()
    )
    return Draft202012Validator({"$ref": "config.yaml"}, registry=registry)


def check_schema(settings: dict[str, Any], origin: str) -> None:
    if error := best_match(_validator().iter_errors(settings)):
        raise InputError(f"{origin}: {_describe(error)}")


def _describe(error: ValidationError) -> str:
    path = [str(step) for step in error.absolute_path]
    if error.validator == "additionalProperties":
        known = error.schema.get("properties", {})
        key = next(key for key in error.instance if key not in known)
        return f"unknown setting `{'.'.join([*path, key])}`{_hint(key, known)}"
    return f"`{'.'.join(path)}`: {error.message}"


def _hint(name: str, known: Iterable[str]) -> str:
    by_lower = {option.lower(): option for option in known}
    close = difflib.get_close_matches(name.lower(), by_lower, n=1)
    return f"; did you mean `{by_lower[close[0]]}`?" if close else f"; known: {', '.join(known)}"


def check_models(settings: dict[str, Any], origin: Path) -> None:
    def check(name: str, chain: tuple[str, ...]) -> None:
        if name not in settings["definitions"]:
            raise InputError(
                f"{origin}: unknown model `{name}`{_hint(name, settings['definitions'])}"
            )
        if name in chain:
            raise InputError(f"{origin}: model `{name}` is a member of itself")
        definition = definition_of(settings, name)
        for context in definition.get("contexts", ()):
            if context not in settings["contexts"]:
                hint = _hint(context, settings["contexts"])
                raise InputError(f"{origin}: model `{name}`: unknown contexts `{context}`{hint}")
        if problem := _contradiction(settings["definitions"][name], definition):
            raise InputError(f"{origin}: model `{name}`: {problem}")
        for member in definition.get("members", ()):
            check(member, (*chain, name))

    for group, key, known in (
        ("contexts", "type", list(CONTEXT_TYPES)),
        ("definitions", "kind", ["counts", *KINDS]),
    ):
        for name, written in settings[group].items():
            if (chosen := written.get(key, "counts")) not in known:
                place = f"{group}.{name}.{key}"
                raise InputError(f"{origin}: `{place}`: unknown `{chosen}`{_hint(chosen, known)}")
    trials = [name for names in settings["tuning"].values() for name in names]
    for name in settings["models"] + settings["ablations"]["models"] + trials:
        check(name, ())
    bands = settings["questions"]["bands"]
    if bands["low"] >= bands["high"]:
        raise InputError(f"{origin}: `questions.bands.low` must be below `questions.bands.high`")


def check_vector_files(settings: dict[str, Any]) -> None:
    """Formats that are mistaken for word2vec's. A pickle could run code, so it is never opened."""
    for name in with_members(settings, settings["models"]):
        definition = settings["definitions"][name]
        if definition.get("kind") == "word2vec" and isinstance(definition["file"], str):
            with open(definition["file"], "rb") as file:
                start = file.read(4)
            if start == b"\xba\x16\x4f\x2f":
                raise InputError(f"{file.name} is a fastText model: name its .vec file instead")
            if start[:1] == b"\x80":
                raise InputError(
                    f"{file.name} is a pickle, as gensim's own files are: "
                    "write it with `save_word2vec_format`"
                )


def _contradiction(written: dict[str, Any], full: dict[str, Any]) -> str | None:
    if (
        full["kind"] == "encoder"
        and "folder" not in full
        and not {"model", "revision"} <= set(full)
    ):
        return "an encoder needs a `folder`, or a `model` and the commit hash of its `revision`"
    if full["kind"] != "counts":
        return None
    if unused := set(written) - set(full):
        return f"`{min(unused)}` has no effect with its weighting and reduction"
    if full["similarity"] == "lin" and full["reduction"] != "none":
        return "Lin similarity needs non-negative weights, so it takes `reduction: none`"
    if full.get("nonzeros", 0) > full.get("dimensions", 0):
        return "`nonzeros` exceeds `dimensions`"
    if set(full["weights"]) - set(full["contexts"]):
        return "`weights` names contexts that the model does not use"
    return None
