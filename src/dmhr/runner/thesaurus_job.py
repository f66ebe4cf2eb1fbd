"""Inputs and settings of the jobs that build and score the thesaurus."""

from typing import Any

from dmhr.config.definitions import definition_of
from dmhr.config.specs import optional_spec
from dmhr.models.preference import BEST_FIRST, contenders
from dmhr.runner.plan import Plan
from dmhr.thesaurus.settings import ThesaurusSettings


class ThesaurusJob:
    def __init__(self, plan: Plan) -> None:
        self.plan, settings = plan, plan.settings
        self._dictionary = optional_spec(settings["dictionary"]["file"])
        # It is made from the best of these that is built.
        ranked = contenders(settings["models"])
        self.baselines = [name for name in BEST_FIRST if name in settings["models"]] or ranked
        self._members = {n: list(definition_of(settings, n).get("members", ())) for n in ranked}
        self._used = sorted({*ranked, *(part for own in self._members.values() for part in own)})

    def inputs(self) -> dict[str, Any]:
        plan = self.plan
        return {
            "models": [f"{plan.out}/models/{name}" for name in self._used],
            "vocabulary": f"{plan.out}/vocabulary",
            "tokens": plan.sharded("tokens", "parquet"),
            "dictionary": plan.located(self._dictionary),
            "questions": f"{plan.out}/questions" if self._dictionary else [],
        }

    def job_settings(self) -> dict[str, Any]:
        settings = self.plan.settings
        return {
            "members": self._members,
            "encoders": [n for n in self._used if definition_of(settings, n)["kind"] == "encoder"],
            "content": self.plan.identity(self._dictionary),
            "dictionary": {k: v for k, v in settings["dictionary"].items() if k != "file"},
            "thesaurus": ThesaurusSettings(settings["seed"], **settings["thesaurus"]),
        }
