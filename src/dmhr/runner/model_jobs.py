"""Inputs and settings of the jobs that count contexts and build models."""

import os
from functools import cached_property
from typing import TypedDict

from snakemake.io import ancient

from dmhr.annotate.setup import Setup
from dmhr.annotate.spacy import setup as spacy
from dmhr.config import labse
from dmhr.config.kinds import CONTEXT_TYPES, CorpusNeed, ModelNeed
from dmhr.config.models import (
    ContextDefinition,
    CountsDefinition,
    Definition,
    EncoderDefinition,
    EnsembleDefinition,
    MatrixDefinition,
    WindowDefinition,
)
from dmhr.evaluation.curves import Curve
from dmhr.runner.plan import HEADWORDS, JobCode, Plan, RuleInput, RuleInputs, Wildcards

# Memory in megabytes, for the smallest corpus and for one of the papers' size.
_SMALLEST_MB, _PAPER_SIZE_MB = 1500, 14000
_SMALLEST_MB_OF_COUNTS, _PAPER_SIZE_MB_OF_COUNTS = 900, 4500
_SMALLEST_MB_OF_LABSE, _SMALLEST_MB_OF_ENCODER = 2500, 4500


class DecompositionJob(TypedDict):
    matrix: MatrixDefinition
    rank: int
    tolerance: float
    seed: int


class ModelJob(TypedDict):
    definition: Definition
    content: str | None  # the identity of the file or folder that the model is read from
    seed: int


def _subfolder(definition: Definition) -> str:
    """The wildcard `column` of the artefacts that the model is made from."""
    return HEADWORDS if definition.column == "headword" else ""


class ModelJobs:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.settings = settings = plan.settings
        names = settings.with_members(settings.models)
        self.built = {name: settings.definitions[name] for name in names}
        self.outside = settings.with_outside_text(names)
        # One SVD serves every definition with its matrix, so it has the rank of the largest.
        self._largest_of_matrix = {
            (_subfolder(definition), definition.decomposition_name): definition
            for definition in self._reduced_by_svd(list(settings.definitions)).values()
        }

    def _reduced_by_svd(self, names: list[str]) -> dict[str, CountsDefinition]:
        """Those of the named models that are cut from an SVD, with the largest last."""
        reduced = {}
        for name in names:
            definition = self.settings.definitions[name]
            if isinstance(definition, CountsDefinition) and definition.reduction == "svd":
                reduced[name] = definition
        return dict(sorted(reduced.items(), key=lambda item: item[1].dimensions))

    @cached_property
    def pipeline(self) -> Setup | None:
        """spaCy's pipeline, if it is here or the run annotates with it. A model fetches none."""
        setup = spacy.set_up(self.settings, self.plan.identity)
        annotates = self.plan.annotates and self.plan.annotator.name == "spacy"
        return setup if annotates or all(map(os.path.exists, setup.files)) else None

    def _corpus_input(self, need: CorpusNeed, variant: str, column: str) -> RuleInput:
        """`variant` and `column` are the wildcards: a subfolder each, or else empty."""
        folder = f"{self.plan.out}/{variant}{column}"
        match need:
            case "stream" | "tensor":
                return f"{folder}{need}"
            case "forms":
                return f"{folder}forms.parquet"
            case "tuples":
                return f"{folder}tuple_counts"
            case "word_map":
                return f"{self.plan.out}/{variant}{HEADWORDS}word_map"
            case "tokens":
                return self.plan.sharded("tokens", "parquet", variant)
        raise ValueError(f"config/kinds.py: no job makes `{need}`")

    def _model_input(self, need: ModelNeed, definition: Definition, variant: str) -> RuleInput:
        column = _subfolder(definition)
        folder = f"{self.plan.out}/{variant}"
        match need:
            case "pipeline":
                return list(map(ancient, self.pipeline.files)) if self.pipeline else []
            case "labse":
                return labse.FOLDER
            case "contexts":
                return [f"{folder}{column}contexts/{name}" for name in definition.context_names]
            case "decomposition":
                assert isinstance(definition, CountsDefinition)
                return f"{folder}{column}decompositions/{definition.decomposition_name}"
            case "members":
                return [f"{folder}models/{name}" for name in definition.member_names]
            case "file":
                return self.plan.located(definition.input_file)
        return self._corpus_input(need, variant, column)

    def _with_vocabulary(self, inputs: RuleInputs, variant: str, column: str) -> RuleInputs:
        return {"vocabulary": f"{self.plan.out}/{variant}{column}vocabulary", **inputs}

    def context_settings(self, wildcards: Wildcards) -> ContextDefinition:
        return self.settings.contexts[wildcards.contexts]

    def context_inputs(self, wildcards: Wildcards) -> RuleInputs:
        needs = CONTEXT_TYPES[self.context_settings(wildcards).type].needs
        variant, column = wildcards.variant, wildcards.column
        inputs: RuleInputs = {need: self._corpus_input(need, variant, column) for need in needs}
        if whole := self._whole_window(self.context_settings(wildcards)):
            inputs = {"contexts": [f"{self.plan.out}/{variant}{column}contexts/{whole}"]}
        return self._with_vocabulary(inputs, variant, column)

    def _whole_window(self, definition: ContextDefinition) -> str | None:
        """For a window of the most frequent words, the one of all words that it is cut from."""
        if not isinstance(definition, WindowDefinition) or definition.most_frequent is None:
            return None
        whole = definition.model_copy(update={"most_frequent": None}).model_dump()
        contexts = self.settings.contexts
        return next((name for name in contexts if contexts[name].model_dump() == whole), None)

    def context_code(self, wildcards: Wildcards) -> JobCode:
        counter = f"dmhr.models.contexts.{self.context_settings(wildcards).type}"
        return self.plan.code("contexts", counter)

    def decomposition_inputs(self, wildcards: Wildcards) -> RuleInputs:
        largest = self._largest_of_matrix[wildcards.column, wildcards.matrix]
        contexts = self._model_input("contexts", largest, wildcards.variant)
        return self._with_vocabulary({"contexts": contexts}, wildcards.variant, wildcards.column)

    def decomposition_settings(self, wildcards: Wildcards) -> DecompositionJob:
        largest = self._largest_of_matrix[wildcards.column, wildcards.matrix]
        return {
            "matrix": largest.matrix,
            "rank": largest.dimensions,
            "tolerance": self.settings.svd.tolerance,
            "seed": self.settings.seed,
        }

    def _definition(self, wildcards: Wildcards) -> Definition:
        return self.settings.definitions[wildcards.model]

    def model_inputs(self, wildcards: Wildcards) -> RuleInputs:
        definition, variant = self._definition(wildcards), wildcards.variant
        needs = definition.recipe.needs
        inputs: RuleInputs = {need: self._model_input(need, definition, variant) for need in needs}
        return self._with_vocabulary(inputs, variant, _subfolder(definition))

    def word_map_for(self, wildcards: Wildcards) -> RuleInput:
        """The questions are in the papers' words, so only a model of headwords needs the map."""
        if self._definition(wildcards).column == "word":
            return []
        return self._corpus_input("word_map", wildcards.variant, HEADWORDS)

    def model_code(self, wildcards: Wildcards) -> JobCode:
        return self.plan.code("model", self._definition(wildcards).builder)

    def model_settings(self, wildcards: Wildcards) -> ModelJob:
        definition = self._definition(wildcards)
        content = self.plan.identity(definition.input_file)
        if "pipeline" in definition.recipe.needs and self.pipeline:
            content = self.pipeline.content or self.pipeline.folder
        if isinstance(definition, EnsembleDefinition):
            derived = {
                "outside_members": self.settings.with_outside_text(definition.members),
                "encoder_members": self.settings.with_encoder(definition.members),
            }
            definition = definition.model_copy(update=derived)
        return {"definition": definition, "content": content, "seed": self.settings.seed}

    def model_environment(self, wildcards: Wildcards) -> str:
        name = self._definition(wildcards).recipe.environment
        return str(self.plan.home / "envs" / f"{name}.yaml")

    def model_memory(self, wildcards: Wildcards, attempt: int) -> int:
        definition = self._definition(wildcards)
        if isinstance(definition, CountsDefinition):
            return attempt * self.plan.megabytes(_SMALLEST_MB_OF_COUNTS, _PAPER_SIZE_MB_OF_COUNTS)
        smallest = _SMALLEST_MB
        if isinstance(definition, EncoderDefinition):
            smallest = _SMALLEST_MB_OF_LABSE if definition.is_labse else _SMALLEST_MB_OF_ENCODER
        return attempt * self.plan.megabytes(smallest, _PAPER_SIZE_MB)

    def model_threads(self, wildcards: Wildcards) -> int:
        return self._definition(wildcards).recipe.threads

    def parts(self) -> dict[str, list[str]]:
        """The paths of each model's members or contexts."""
        paths = {}
        for name, definition in self.built.items():
            members = [f"{self.plan.out}/models/{part}" for part in definition.member_names]
            folder = f"{self.plan.out}/{_subfolder(definition)}contexts"
            contexts = [f"{folder}/{part}" for part in definition.context_names]
            paths[name] = members + contexts
        return paths

    def curves(self) -> dict[str, Curve]:
        """One for each decomposition in use and its exponent, named for the largest model."""
        largest_model = {}
        for name, definition in self._reduced_by_svd(self.settings.models).items():
            folder = f"{self.plan.out}/{_subfolder(definition)}"
            decomposition = f"{folder}decompositions/{definition.decomposition_name}"
            largest_model[Curve(decomposition, definition.exponent, f"{folder}vocabulary")] = name
        return {name: curve for curve, name in largest_model.items()}
