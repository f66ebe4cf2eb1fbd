"""Inputs and settings of the jobs that ask questions, score models and run ablations."""

from typing import TypedDict

from dmhr.config.evaluation import DictionarySettings, QuestionSettings
from dmhr.config.specs import FileSpec, without_files
from dmhr.evaluation.findings import CLAIMS, CONTROL
from dmhr.runner.plan import Plan, Wildcards

# Files by name, each with a value that changes when its content does, and so reruns the job.
FileIdentities = dict[str, str | None]


class QuestionJob(TypedDict):
    content: FileIdentities
    seed: int
    questions: QuestionSettings
    dictionary: DictionarySettings


class TaskJob(TypedDict):
    word_pairs: FileIdentities
    analogies: str | None
    encoding: str
    seed: int


class NeighbourCheckJob(TypedDict):
    synonyms: FileIdentities
    encoding: str
    seed: int


class BootstrapJob(TypedDict):
    seed: int
    resamples: int


class AblationJob(BootstrapJob):
    models: list[str]
    outside: list[str]  # those that know text from outside the corpus


class ChangeJob(AblationJob):
    """Compares the models in two folders."""

    run: str
    variant: str


class EvaluationJobs:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.settings = settings = plan.settings
        self.statistics = BootstrapJob(seed=settings.seed, resamples=settings.statistics.resamples)
        files = {
            "dictionary": settings.dictionary.file,
            "ready_made": settings.questions.file,
            "exclusions": settings.questions.exclusions,
        }
        self.question_files = {name: spec for name, spec in files.items() if spec}
        # Without questions, a run makes only what look-ups need.
        self.asks = bool(settings.dictionary.file or settings.questions.file)
        # The folders of each share of the corpus, ending with the whole.
        percents = sorted(settings.ablations.sizes)
        self.shares = [f"{plan.out}/ablations/size-{percent}" for percent in percents] + [plan.out]

    def claimed(self) -> list[str]:
        """The listed models that the papers' findings compare."""
        findings = [claim for claim in CLAIMS if claim.source != CONTROL]
        compared = {name for claim in findings for name in (claim.model, claim.against)}
        listed = self.settings.models
        return sorted(compared.intersection(listed) - set(self.settings.with_outside_text(listed)))

    def _identities(self, specs: dict[str, FileSpec]) -> FileIdentities:
        return {name: self.plan.identity(spec) for name, spec in specs.items()}

    def question_settings(self) -> QuestionJob:
        # The bins only group the answers, so new ones need no new questions.
        questions = self.settings.questions.model_copy(update={"polysemy_bins": []})
        return {
            "content": self._identities(self.question_files),
            "seed": self.settings.seed,
            "questions": without_files(questions),
            "dictionary": without_files(self.settings.dictionary),
        }

    def task_settings(self) -> TaskJob:
        tasks = self.settings.tasks
        return {
            "word_pairs": self._identities(tasks.word_pairs),
            "analogies": self.plan.identity(tasks.analogies),
            "encoding": tasks.encoding,
            "seed": self.settings.seed,
        }

    def check_settings(self) -> NeighbourCheckJob:
        tasks = self.settings.tasks
        return {
            "synonyms": self._identities(tasks.synonyms),
            "encoding": tasks.encoding,
            "seed": self.settings.seed,
        }

    def answers(self, models: list[str], folders: list[str] | None = None) -> list[str]:
        """The models' answers in each of the folders, or else in the run's."""
        folders = folders or [self.plan.out]
        return [f"{folder}/answers/{model}" for folder in folders for model in models]

    def _ablation_of(self, models: list[str]) -> AblationJob:
        outside = self.settings.with_outside_text(models)
        return {**self.statistics, "models": models, "outside": outside}

    def size_settings(self) -> AblationJob:
        return self._ablation_of(self.settings.ablations.models)

    def change_settings(self, wildcards: Wildcards) -> ChangeJob:
        if wildcards.change == "filters":
            variant, models = "unfiltered", self.settings.ablations.models
        else:
            variant, models = "all-lemmas", self._models_of_passages()
        return {
            **self._ablation_of(models),
            "run": self.plan.out,
            "variant": f"{self.plan.out}/ablations/{variant}",
        }

    def _models_of_passages(self) -> list[str]:
        """Extra lemmas would break trees and windows, so only these models can have them."""
        return [
            name
            for name in self.settings.models
            if self.settings.definitions[name].context_names in (["paragraphs"], ["documents"])
        ]

    def change_inputs(self, wildcards: Wildcards) -> list[str]:
        job = self.change_settings(wildcards)
        return self.answers(job["models"], [job["run"], job["variant"]])
