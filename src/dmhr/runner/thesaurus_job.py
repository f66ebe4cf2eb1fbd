"""Inputs and settings of the jobs that build and score the thesaurus."""

from typing import TypedDict

from dmhr.config.evaluation import DictionarySettings, ThesaurusSettings
from dmhr.config.models import EncoderDefinition
from dmhr.config.specs import Download, FileSpec, without_files
from dmhr.core.filenames import suffixes
from dmhr.models.preference import BEST_FIRST, contenders
from dmhr.runner.plan import HEADWORDS, Plan, RuleInputs


class ThesaurusJob(TypedDict):
    members: dict[str, list[str]]  # of each model that the thesaurus may be made from
    encoders: list[str]
    content: str | None  # the dictionary's identity
    dictionary: DictionarySettings
    thesaurus: ThesaurusSettings
    seed: int


class ThesaurusJobs:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.settings = settings = plan.settings
        # The thesaurus is made from the best of these that is built.
        candidates = contenders(settings.models)
        self.baselines = [name for name in BEST_FIRST if name in settings.models] or candidates
        self._members = {name: settings.definitions[name].member_names for name in candidates}
        self._models = sorted(set(candidates).union(*self._members.values()))

    def inputs(self) -> RuleInputs:
        plan, dictionary = self.plan, self.settings.dictionary.file
        return {
            "models": [f"{plan.out}/models/{name}" for name in self._models],
            "vocabulary": f"{plan.out}/{HEADWORDS}vocabulary",
            "word_map": f"{plan.out}/{HEADWORDS}word_map",
            "tokens": plan.sharded("tokens", "parquet"),
            "dictionary": plan.located(dictionary),
            "ili_map": plan.located(self._ili_map_to_fetch()),
            "questions": f"{plan.out}/questions" if dictionary else [],
        }

    def _ili_map_to_fetch(self) -> FileSpec | None:
        """Exports find it in the cache. A run that may have no network leaves it to them."""
        dictionary = self.settings.dictionary.file
        if dictionary is None or ".tab" not in suffixes(dictionary.components[-1]):
            return None
        can_download = isinstance(dictionary, Download) or self.settings.mirror
        return self.settings.wordnet.ili_map if can_download else None

    def job_settings(self) -> ThesaurusJob:
        settings = self.settings
        encoders = [
            name
            for name in self._models
            if isinstance(settings.definitions[name], EncoderDefinition)
        ]
        return {
            "members": self._members,
            "encoders": encoders,
            "content": self.plan.identity(settings.dictionary.file),
            "dictionary": without_files(settings.dictionary),
            "thesaurus": settings.thesaurus,
            "seed": settings.seed,
        }
