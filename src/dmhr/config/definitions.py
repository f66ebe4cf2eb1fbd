"""TRANSITIONAL"""

from typing import Any

from dmhr.config.kinds import COUNTS, KINDS, REDUCTIONS, ModelGraph

Definition = dict[str, Any]


def definition_of(settings: Any, name: str) -> Any:
    from dmhr.config import models

    written = settings["definitions"][name]
    kind = models._DEFINITION_CLASSES.get(written.get("kind", COUNTS), models.CustomDefinition)
    typed = kind(**written)
    idle = typed._idle_keys() if isinstance(typed, models.CountsDefinition) else set()
    return typed.model_dump(exclude=idle, exclude_none=True)


def _graph(settings: Any) -> ModelGraph:
    written = settings["definitions"]
    return ModelGraph(
        lambda name: written[name].get("kind", COUNTS),
        lambda name: written[name].get("members", ()),
    )


def with_members(settings: Any, names: list[str]) -> list[str]:
    return _graph(settings).with_members(names)


def with_outside_text(settings: Any, names: list[str]) -> list[str]:
    return list(filter(_graph(settings).knows_outside_text, names))


def builder_of(definition: Any) -> str:
    counted = definition["kind"] == COUNTS
    kind = REDUCTIONS[definition["reduction"]] if counted else KINDS[definition["kind"]]
    return f"dmhr.models.kinds.{kind.module}"
