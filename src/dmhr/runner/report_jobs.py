"""What a run reports, publishes and offers to look-ups, and whose data it credits."""

import os
from collections.abc import Collection
from typing import Literal, TypedDict

from dmhr.config.models import SpacyDefinition
from dmhr.config.settings import Settings
from dmhr.config.specs import Download, FileSpec, Generated
from dmhr.models.preference import contenders
from dmhr.runner.evaluation_jobs import EvaluationJobs
from dmhr.runner.labse_job import LabseJob
from dmhr.runner.links_job import LinksJobs
from dmhr.runner.model_jobs import ModelJobs
from dmhr.runner.plan import Plan

ABLATIONS = ["ablation_links", "ablation_size", "ablation_filters", "ablation_lemmas"]
ABLATION_FIGURES = ["corpus_size", "links_left_out"]
# The tables and figures of the targets that the plain command leaves out.
_EXTRAS = {
    "ablations": [f"tables/{name}.tsv" for name in ABLATIONS]
    + [f"figures/{name}.{ending}" for name in ABLATION_FIGURES for ending in ("png", "pdf")],
    "findings": [
        "tables/findings_by_size.tsv",
        "figures/findings_by_size.png",
        "figures/findings_by_size.pdf",
    ],
    "tuning": ["tables/tuning.tsv"],
}
_USUAL_FIGURES = ["accuracy", "frequency_bands", "held_out", "polysemy", "dimensions"]
_CORPUS_ARTEFACTS = [
    "vocabulary",
    "forms.parquet",
    "headwords/vocabulary",
    "headwords/forms.parquet",
    "headwords/word_map",
    "corpus_index",
    "tensor",  # a sketch shows its scores
]
_LOOKUP_ARTEFACTS = ["corpus.json", "thesaurus"]
_LEXICON_LIBRARIES = ["spacy-lookups-data", "lemmagen3"]
_LEXICON_CREDITS = [
    "hrLex, by Nikola Ljubešić and Filip Klubička, as packaged in spacy-lookups-data",
    "LemmaGen's Croatian rules, by Juršič, Mozetič, Erjavec and Lavrač; CC BY-SA 4.0",
]

# A run is recorded three times: with its corpus alone, with the best model, and with all models.
RecordName = Literal["corpus.json", "lookups.json", "run.json"]


class DescriptionJob(TypedDict):
    synthetic: bool
    credits: list[str]
    libraries: list[str]
    settings: Settings


class ReportJobs:
    def __init__(self, plan: Plan, models: ModelJobs, evaluation: EvaluationJobs) -> None:
        self.plan, self.settings = plan, plan.settings
        self._models, self._evaluation = models, evaluation
        self._links = LinksJobs(plan, LabseJob(plan))
        self._chooses_lemmas = any(map(plan.chooses_lemmas, plan.parts.values()))
        # The tables that measure the annotator. Text that arrives parsed or tagged needs none.
        self.measured: list[str] = []
        self.figures = list(_USUAL_FIGURES)
        if plan.annotates and self.settings.annotator.test_sets:
            self.measured += ["annotation", "tuples"]
            self.figures += ["annotation", "tuples"]
        if plan.annotates and self.settings.lemmas.test_set and self.settings.lemmas.choose:
            self.measured.append("lemmas")
        if not all(part.parsed for part in plan.parts.values()):
            self.figures.append("filters")

    def _listed(self, record: RecordName) -> list[str]:
        models = self.settings.models
        return {"corpus.json": [], "lookups.json": contenders(models), "run.json": models}[record]

    def artefacts(self, record: RecordName) -> list[str]:
        """What look-ups read."""
        names = list(_CORPUS_ARTEFACTS)
        if record != "corpus.json":
            names += self._artefacts_of_models(record)
        return [f"{self.plan.out}/{name}" for name in names]

    def _artefacts_of_models(self, record: RecordName) -> list[str]:
        names = list(_LOOKUP_ARTEFACTS)
        if self._evaluation.asks:
            names.append("questions")
        if record == "run.json":
            names.append("lookups.json")
        names += [f"models/{name}" for name in self.settings.with_members(self._listed(record))]
        if any("bow" in definition.context_names for definition in self._models.built.values()):
            names.append("contexts/bow")
        return names

    def extras(self, targets: Collection[str]) -> list[str]:
        """What named targets have made, or are to make as the command's `targets`.

        As a job's inputs, these files are brought up to date.
        """
        named_files = set(map(os.path.abspath, targets))
        extras = []
        for target, names in _EXTRAS.items():
            paths = [f"{self.plan.out}/{name}" for name in names]
            extras += [
                path
                for path in paths
                if target in targets or os.path.abspath(path) in named_files or os.path.exists(path)
            ]
        return extras

    def description(self, record: RecordName) -> DescriptionJob:
        generated = any(isinstance(spec, Generated) for spec in self._corpus_files())
        # The mirror changes no result, so a new one must not rerun the job.
        settings = self.settings.model_copy(update={"mirror": None, "models": self._listed(record)})
        if record == "corpus.json":  # nor must a changed model rerun this one
            settings = settings.model_copy(update={"definitions": {}, "contexts": {}})
        return {
            "synthetic": self.settings.synthetic or generated,
            "credits": self._credits(),
            "libraries": self._libraries(),
            "settings": settings,
        }

    def _libraries(self) -> list[str]:
        libraries = list(self.plan.annotator.libraries) if self.plan.annotates else []
        return libraries + _LEXICON_LIBRARIES if self._chooses_lemmas else libraries

    def _credits(self) -> list[str]:
        """Only what the run uses is credited, and each once."""
        definitions = self._models.built.values()
        credits = [source.credit for source in self.settings.sources.values()]
        if self.plan.annotates:
            credits += self.plan.annotator.credits
        if self._chooses_lemmas:
            credits += _LEXICON_CREDITS
        credits += [spec.credit for spec in self._used_files() if isinstance(spec, Download)]
        credits += [getattr(definition, "credit", "") for definition in definitions]
        uses_spacy = any(isinstance(definition, SpacyDefinition) for definition in definitions)
        if uses_spacy and self._models.pipeline:
            credits += self._models.pipeline.credits
        credits += self._links.credits
        return list(dict.fromkeys(filter(None, credits)))

    def _corpus_files(self) -> list[FileSpec]:
        return [spec for source in self.settings.sources.values() for spec in source.files]

    def _used_files(self) -> list[FileSpec | None]:
        lemmas, tasks = self.settings.lemmas, self.settings.tasks
        files: list[FileSpec | None] = list(self._corpus_files())
        if self.plan.annotates:
            files += self.settings.annotator.test_sets.values()
        if "lemmas" in self.measured:
            files.append(lemmas.test_set)
        files.append(lemmas.corrections)
        files += self._evaluation.question_files.values()
        files += tasks.word_pairs.values()
        files.append(tasks.analogies)
        files += tasks.synonyms.values()
        files += [definition.input_file for definition in self._models.built.values()]
        return files
