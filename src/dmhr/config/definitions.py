"""Model definitions with their defaults filled in, and the artefacts that they share."""

from typing import Any

from dmhr.config.fingerprints import digest
from dmhr.config.kinds import KINDS, REDUCTIONS, Kind

Definition = dict[str, Any]

_WEIGHTING = {"ppmi": {"smoothing": 0.75, "shift": 1}}


def definition_of(settings: dict[str, Any], name: str) -> Definition:
    """The definition with every key that affects the model, and no other."""
    written = settings["definitions"][name]
    kind = written.get("kind", "counts")
    if kind != "counts":
        return KINDS[kind].defaults | written
    defaults = {"kind": kind, "contexts": [], "weights": {}, "similarity": "cosine"}
    defaults |= {"weighting": "none", "reduction": "none"}
    defaults |= _WEIGHTING.get(written.get("weighting"), {})
    defaults |= REDUCTIONS[written.get("reduction", "none")].defaults
    return {key: written.get(key, default) for key, default in defaults.items()}


def with_members(settings: dict[str, Any], names: list[str]) -> list[str]:
    """The named models and all that they are made of."""
    found = dict.fromkeys(names)
    for name in names:
        members = list(settings["definitions"][name].get("members", ()))
        found |= dict.fromkeys(with_members(settings, members))
    return list(found)


def with_outside_text(settings: dict[str, Any], names: list[str]) -> list[str]:
    """The named models that know text from outside the corpus, or have a part that does."""
    return [
        name
        for name in names
        if any(
            kind_of(definition_of(settings, part)).outside_text
            for part in with_members(settings, [name])
        )
    ]


def matrix_of(definition: Definition) -> Definition:
    """The keys that decide the weighted matrix, before any reduction."""
    keys = ("contexts", "weights", "weighting", "smoothing", "shift", "emphasis")
    return {key: definition[key] for key in keys if key in definition}


def decomposition_name(definition: Definition) -> str:
    return f"{definition['contexts'][0]}-{digest(matrix_of(definition), 8)}"


def plan_decompositions(settings: dict[str, Any]) -> dict[str, Definition]:
    """One SVD for each weighted matrix, at the largest rank that any definition asks of it."""
    plans: dict[str, Definition] = {}
    for name in settings["definitions"]:
        definition = definition_of(settings, name)
        if definition.get("reduction") == "svd":
            plan = plans.setdefault(decomposition_name(definition), matrix_of(definition))
            plan["rank"] = max(plan.get("rank", 0), definition["dimensions"])
    return plans


def kind_of(definition: Definition) -> Kind:
    counted = definition["kind"] == "counts"
    return REDUCTIONS[definition["reduction"]] if counted else KINDS[definition["kind"]]


def builder_of(definition: Definition) -> str:
    """The module whose `build` makes this model."""
    return f"dmhr.models.kinds.{kind_of(definition).module}"
