"""Mistakes in the settings, found before any job starts and put in the user's terms."""

import os
import re
from pathlib import Path

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from dmhr.config.settings import Settings
from dmhr.config.specs import Local, files_in
from dmhr.config.values import WRITTEN_BY_USER, hint
from dmhr.errors import InputError

_FASTTEXT_MAGIC = b"\xba\x16\x4f\x2f"
_PICKLE_MAGIC = b"\x80"


def checked(written: object, origin: str) -> Settings:
    """The typed settings. `origin` is where a mistake would have come from."""
    try:
        return Settings.model_validate(written, context=WRITTEN_BY_USER)
    except ValidationError as error:
        raise InputError(f"{origin}: {_describe(error.errors()[0])}") from None


def _describe(error: ErrorDetails) -> str:
    details, value = error.get("ctx", {}), error["input"]
    steps = [str(step) for step in error["loc"] if step != "[key]"]
    if "key" in details:
        steps.append(details["key"])
    key = ".".join(steps)
    match error["type"]:
        case "unknown_key":
            return f"unknown setting `{key}`{details['hint']}"
        case "unknown_choice":
            return f"`{key}`: {error['msg']}"
        case "literal_error":
            choices = re.findall("'(.*?)'", details["expected"])
            return f"`{key}`: unknown `{value}`{hint(str(value), choices)}"
        case "missing":
            return f"`{key}` is required"
        case "value_error":
            return f"`{key}`: {details['error']}"
        case "model_type" | "dict_type":
            return f"`{key}`: should be `key: value` settings, not {value!r}"
        case "too_short" | "string_too_short":
            return f"`{key}`: should not be empty"
    complaint = re.sub("^(Input|String) ", "", error["msg"])
    return f"`{key}`: {complaint}, not {value!r}"


def check_consistency(settings: Settings, origin: Path) -> None:
    """Settings that are each valid, but do not fit together."""
    if not settings.sources:
        raise InputError(f"{origin}: `sources` names no corpus")
    for name in settings.models + settings.ablations.models + settings.trials():
        _check_model(settings, name, origin, part_of=())
    if settings.questions.bands.low >= settings.questions.bands.high:
        raise InputError(f"{origin}: `questions.bands.low` must be below `questions.bands.high`")


def _check_model(settings: Settings, name: str, origin: Path, part_of: tuple[str, ...]) -> None:
    if name not in settings.definitions:
        raise InputError(f"{origin}: unknown model `{name}`{hint(name, settings.definitions)}")
    model = f"{origin}: model `{name}`"
    if name in part_of:
        raise InputError(f"{model} is a member of itself")
    definition = settings.definitions[name]
    for context in definition.context_names:
        if context not in settings.contexts:
            suggestion = hint(context, settings.contexts)
            raise InputError(f"{model}: unknown contexts `{context}`{suggestion}")
    if contradiction := definition.contradiction():
        raise InputError(f"{model}: {contradiction}")
    for member in definition.member_names:
        _check_model(settings, member, origin, (*part_of, name))
    if fallback := getattr(definition, "fallback", None):
        _check_model(settings, fallback, origin, (*part_of, name))


def check_files(settings: Settings, origin: Path) -> None:
    for key, spec in files_in(settings):
        if isinstance(spec, Local) and not os.path.exists(spec.path):
            raise InputError(f"{origin}: `{key}`: no such file: {spec.path}")
    for name in settings.with_members(settings.models):
        definition = settings.definitions[name]
        if definition.kind == "word2vec" and isinstance(definition.input_file, Local):
            _check_vector_file(definition.input_file.path)


def _check_vector_file(path: str) -> None:
    """Formats that are mistaken for word2vec's. A pickle could run code, so it is never opened."""
    with open(path, "rb") as file:
        start = file.read(len(_FASTTEXT_MAGIC))
    if start == _FASTTEXT_MAGIC:
        raise InputError(f"{path} is a fastText model: name its .vec file instead")
    if start.startswith(_PICKLE_MAGIC):
        raise InputError(
            f"{path} is a pickle, as gensim's own files are: write it with `save_word2vec_format`"
        )
