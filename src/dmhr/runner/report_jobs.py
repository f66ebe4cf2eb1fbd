"""What a run reports, publishes and offers to look-ups, and whose data it credits."""

import os
from typing import Any

from dmhr.config.definitions import with_members
from dmhr.config.specs import Download, FileSpec, Generated, optional_spec
from dmhr.models.preference import contenders
from dmhr.runner.evaluation_jobs import EvaluationJobs
from dmhr.runner.model_jobs import ModelJobs
from dmhr.runner.plan import Plan

ABLATIONS = ["ablation_links", "ablation_size", "ablation_filters", "ablation_lemmas"]
ABLATION_FIGURES = ["corpus_size", "links_left_out"]
_LEXICONS = ("spacy-lookups-data", "lemmagen3")
_LEXICON_CREDITS = [
    "hrLex, by Nikola Ljubešić and Filip Klubička, as packaged in spacy-lookups-data",
    "LemmaGen's Croatian rules, by Juršič, Mozetič, Erjavec and Lavrač; CC BY-SA 4.0",
]


class ReportJobs:
    def __init__(self, plan: Plan, models: ModelJobs, evaluation: EvaluationJobs) -> None:
        self.plan, self._annotator = plan, plan.annotator
        self._models, self._evaluation = models, evaluation
        # Text that arrives parsed or tagged needs no annotator, so none is measured.
        self.measured = ["annotation", "tuples"] if plan.annotates and plan.test_sets else []
        self.figures = ["accuracy", "frequency_bands", "held_out", "polysemy", "dimensions"]
        self.figures += self.measured
        if plan.annotates and plan.lemma_test_set and plan.settings["lemmas"]["choose"]:
            self.measured = [*self.measured, "lemmas"]
        if not all(part.parsed for part in plan.parts.values()):
            self.figures.append("filters")

    def artefacts(self, early: bool) -> list[str]:
        """What look-ups read: of the best models alone, or of all."""
        built = with_members(self.plan.settings, self._listed(early))
        names = ["vocabulary", "forms.parquet", "tensor", "thesaurus", "corpus_index", "reflexives"]
        names += ["questions"] * self._evaluation.asks + ["lookups.json"] * (not early)
        names += [f"models/{name}" for name in built]
        if any("bow" in own.get("contexts", ()) for own in self._models.built.values()):
            names.append("contexts/bow")
        return [f"{self.plan.out}/{name}" for name in names]

    def _listed(self, early: bool) -> list[str]:
        names = self.plan.settings["models"]
        return contenders(names) if early else names

    def extras(self) -> list[str]:
        """What named targets have made. As a job's inputs, these files are brought up to date."""
        names = [f"tables/{name}.tsv" for name in [*ABLATIONS, "tuning", "findings_by_size"]]
        figures = [*ABLATION_FIGURES, "findings_by_size"]
        names += [f"figures/{name}.{end}" for name in figures for end in ("png", "pdf")]
        return [path for name in names if os.path.exists(path := f"{self.plan.out}/{name}")]

    def description(self, early: bool) -> dict[str, Any]:
        plan, evaluation = self.plan, self._evaluation
        corpus = [spec for source in plan.sources for spec in source.files]
        used: list[FileSpec | None] = [*corpus]
        credits = [source.credit for source in plan.sources]
        if plan.annotates:
            used += plan.test_sets.values()
            credits += self._annotator.credits
        chooses = any(map(plan.chooses_lemmas, plan.parts.values()))
        credits += _LEXICON_CREDITS if chooses else []
        used += [plan.lemma_test_set] if "lemmas" in self.measured else []
        used += [
            plan.corrections,
            *evaluation.question_files.values(),
            *evaluation.word_pairs.values(),
        ]
        used += [evaluation.analogies, *evaluation.synonyms.values()]
        used += [optional_spec(own.get("file")) for own in self._models.built.values()]
        credits += [spec.credit for spec in used if isinstance(spec, Download)]
        credits += [own.get("credit", "") for own in self._models.built.values()]
        if self._models.pipeline and any(o["kind"] == "spacy" for o in self._models.built.values()):
            credits += self._models.pipeline.credits
        generated = any(isinstance(spec, Generated) for spec in corpus)
        return {
            "synthetic": plan.settings["synthetic"] or generated,
            "credits": list(dict.fromkeys(filter(None, credits))),
            "libraries": [*self._annotator.libraries * plan.annotates, *_LEXICONS * chooses],
            "settings": plan.settings | {"mirror": None, "models": self._listed(early)},
        }
