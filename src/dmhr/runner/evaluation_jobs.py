"""Inputs and settings of the jobs that ask questions, score models and run ablations."""

from typing import Any

from dmhr.config.definitions import definition_of, with_outside_text
from dmhr.config.specs import FileSpec, file_spec, optional_spec
from dmhr.evaluation.findings import CLAIMS
from dmhr.questions.settings import QuestionSettings
from dmhr.runner.plan import Plan, Wildcards


class EvaluationJobs:
    def __init__(self, plan: Plan) -> None:
        self.plan, settings = plan, plan.settings
        resamples = settings["statistics"]["resamples"]
        self.statistics = {"seed": settings["seed"], "resamples": resamples}
        named = {
            "dictionary": settings["dictionary"]["file"],
            "ready_made": settings["questions"]["file"],
            "exclusions": settings["questions"]["exclusions"],
        }
        self.question_files = {name: file_spec(spec) for name, spec in named.items() if spec}
        # Without questions, a run makes only what look-ups need.
        self.asks = bool(named["dictionary"] or named["ready_made"])
        tasks = settings["tasks"]
        self.word_pairs = {name: file_spec(spec) for name, spec in tasks["word_pairs"].items()}
        self.synonyms = {name: file_spec(spec) for name, spec in tasks["synonyms"].items()}
        self.analogies = optional_spec(tasks["analogies"])

        self.ablated = settings["ablations"]["models"]
        compared = {name for claim in CLAIMS if claim[0] != "control" for name in claim[2:4]}
        self.claimed = sorted(
            compared.intersection(settings["models"]) - {*self.outside(settings["models"])}
        )
        sizes = sorted(settings["ablations"]["sizes"])
        self.shares = [*(f"{plan.out}/ablations/size-{percent}" for percent in sizes), plan.out]
        # Extra lemmas would break trees and windows, so only these models can have them.
        by_text = [
            name
            for name in settings["models"]
            if definition_of(settings, name).get("contexts") in (["paragraphs"], ["documents"])
        ]
        self._changes = {"filters": ("unfiltered", self.ablated), "lemmas": ("all-lemmas", by_text)}
        trials = (name for names in settings["tuning"].values() for name in names)
        self.trials = list(dict.fromkeys(trials))

    def _identities(self, specs: dict[str, FileSpec]) -> dict[str, str | None]:
        return {name: self.plan.identity(spec) for name, spec in specs.items()}

    def question_settings(self) -> dict[str, Any]:
        content = self._identities(self.question_files)
        return {"content": content, "questions": QuestionSettings.of(self.plan.settings)}

    def task_settings(self) -> dict[str, Any]:
        return {
            "word_pairs": list(self.word_pairs),
            "content": [self._identities(self.word_pairs), self.plan.identity(self.analogies)],
            "encoding": self.plan.settings["tasks"]["encoding"],
            "seed": self.plan.settings["seed"],
        }

    def check_settings(self) -> dict[str, Any]:
        return {
            "synonyms": self._identities(self.synonyms),
            "encoding": self.plan.settings["tasks"]["encoding"],
            "seed": self.plan.settings["seed"],
        }

    def outside(self, models: list[str]) -> list[str]:
        return with_outside_text(self.plan.settings, models)

    def size_settings(self) -> dict[str, Any]:
        return self.statistics | {"models": self.ablated, "outside": self.outside(self.ablated)}

    def answers(self, models: list[str], *folders: str) -> list[str]:
        folders = folders or (self.plan.out,)
        return [f"{folder}/answers/{model}" for folder in folders for model in models]

    def change_settings(self, wildcards: Wildcards) -> dict[str, Any]:
        variant, models = self._changes[wildcards.change]
        folders = {"run": self.plan.out, "variant": f"{self.plan.out}/ablations/{variant}"}
        return self.statistics | folders | {"models": models, "outside": self.outside(models)}

    def change_inputs(self, wildcards: Wildcards) -> list[str]:
        own = self.change_settings(wildcards)
        return self.answers(own["models"], own["run"], own["variant"])
