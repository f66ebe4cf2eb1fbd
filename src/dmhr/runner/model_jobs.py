"""Inputs and settings of the jobs that count contexts and build models."""

import os
from functools import cached_property
from typing import Any

from snakemake.io import ancient

from dmhr.annotate.setup import Setup
from dmhr.annotate.spacy import setup as spacy
from dmhr.config.definitions import (
    Definition,
    builder_of,
    decomposition_name,
    definition_of,
    kind_of,
    plan_decompositions,
    with_members,
    with_outside_text,
)
from dmhr.config.kinds import CONTEXT_TYPES, ModelNeed
from dmhr.config.specs import optional_spec
from dmhr.runner.plan import Plan, Wildcards


class ModelJobs:
    def __init__(self, plan: Plan) -> None:
        self.plan, self.settings = plan, plan.settings
        self._decompositions = plan_decompositions(plan.settings)
        names = with_members(plan.settings, plan.settings["models"])
        self.built = {name: definition_of(plan.settings, name) for name in names}
        self.outside = with_outside_text(plan.settings, names)

    @cached_property
    def pipeline(self) -> Setup | None:
        """spaCy's pipeline, if it is here or the run annotates with it. A model fetches none."""
        found = spacy.set_up(self.settings, self.plan.identity)
        annotates = self.plan.annotates and self.plan.annotator.name == "spacy"
        return found if annotates or all(map(os.path.exists, found.files)) else None

    def _inputs(
        self, needs: tuple[ModelNeed, ...], definition: Definition, variant: str
    ) -> dict[str, Any]:
        folder = f"{self.plan.out}/{variant}"

        def path(need: ModelNeed) -> Any:
            match need:
                case "stream" | "tensor":
                    return f"{folder}{need}"
                case "forms":
                    return f"{folder}forms.parquet"
                case "pipeline":
                    return list(map(ancient, self.pipeline.files)) if self.pipeline else []
                case "tuples":
                    return f"{folder}tuple_counts"
                case "tokens":
                    return self.plan.sharded("tokens", "parquet", variant)
                case "contexts":
                    return [f"{folder}contexts/{name}" for name in definition["contexts"]]
                case "decomposition":
                    return f"{folder}decompositions/{decomposition_name(definition)}"
                case "members":
                    return [f"{folder}models/{name}" for name in definition["members"]]
                case "file":
                    return self.plan.located(optional_spec(definition["file"]))
            raise ValueError(f"config/kinds.py: no job makes `{need}`")

        return {"vocabulary": f"{folder}vocabulary"} | {need: path(need) for need in needs}

    def context_settings(self, wildcards: Wildcards) -> Definition:
        return self.settings["contexts"][wildcards.contexts]

    def context_inputs(self, wildcards: Wildcards) -> dict[str, Any]:
        needs = CONTEXT_TYPES[self.context_settings(wildcards)["type"]].needs
        return self._inputs(needs, {}, wildcards.variant)

    def context_code(self, wildcards: Wildcards) -> dict[str, str]:
        kind = self.context_settings(wildcards)["type"]
        return self.plan.code("contexts", f"dmhr.models.contexts.{kind}")

    def decomposition_inputs(self, wildcards: Wildcards) -> dict[str, Any]:
        matrix = self._decompositions[wildcards.matrix]
        return self._inputs(("contexts",), matrix, wildcards.variant)

    def decomposition_settings(self, wildcards: Wildcards) -> dict[str, Any]:
        matrix = self._decompositions[wildcards.matrix]
        return {"matrix": matrix, "seed": self.settings["seed"], **self.settings["svd"]}

    def model_inputs(self, wildcards: Wildcards) -> dict[str, Any]:
        definition = definition_of(self.settings, wildcards.model)
        return self._inputs(kind_of(definition).needs, definition, wildcards.variant)

    def model_code(self, wildcards: Wildcards) -> dict[str, str]:
        return self.plan.code("model", builder_of(definition_of(self.settings, wildcards.model)))

    def model_settings(self, wildcards: Wildcards) -> dict[str, Any]:
        definition = definition_of(self.settings, wildcards.model)
        content = self.plan.identity(
            optional_spec(definition.get("file") or definition.get("folder"))
        )
        if "pipeline" in kind_of(definition).needs and self.pipeline:
            content = self.pipeline.content or self.pipeline.folder
        if outside := with_outside_text(self.settings, list(definition.get("members", ()))):
            definition |= {"outside_members": outside}
        return {"definition": definition, "content": content, "seed": self.settings["seed"]}

    def model_environment(self, wildcards: Wildcards) -> str:
        name = kind_of(definition_of(self.settings, wildcards.model)).environment
        return str(self.plan.home / "envs" / f"{name}.yaml")

    def model_memory(self, wildcards: Wildcards, attempt: int) -> int:
        encodes = definition_of(self.settings, wildcards.model)["kind"] == "encoder"
        return attempt * self.plan.megabytes(4500 if encodes else 1500, 14000)

    def parts(self) -> dict[str, list[str]]:
        """The paths of each model's members or contexts."""
        return {
            name: [f"{self.plan.out}/models/{part}" for part in own.get("members", ())]
            + [f"{self.plan.out}/contexts/{part}" for part in own.get("contexts", ())]
            for name, own in self.built.items()
        }

    def model_threads(self, wildcards: Wildcards) -> int:
        return kind_of(definition_of(self.settings, wildcards.model)).threads

    def curves(self) -> dict[str, tuple[str, float]]:
        """For each decomposition in use, its largest model, its path and its exponent."""
        listed = [(name, self.built[name]) for name in self.settings["models"]]
        reduced = [item for item in listed if item[1].get("reduction") == "svd"]
        largest = {
            (f"{self.plan.out}/decompositions/{decomposition_name(own)}", own["exponent"]): name
            for name, own in sorted(reduced, key=lambda item: item[1]["dimensions"])
        }
        return {name: source for source, name in largest.items()}
