"""What the page shows of a word, whether it is served or stored in the offline file."""

from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from dmhr.api.experiment import Experiment
from dmhr.api.models import VERB_MODEL
from dmhr.core.spill import release_pages
from dmhr.core.text import is_reflexive, lemma_of, plain_verb, pos_of
from dmhr.evaluation.results import load_questions
from dmhr.index.concordance import forms_of
from dmhr.index.sketch import Collocations
from dmhr.models.neighbours import nearest
from dmhr.questions.columns import CANDIDATES, select
from dmhr.report.glossary import explained

NEIGHBOURS, _QUESTIONS, _FORMS = 10, 8, 14


class Entries:
    def __init__(self, run: Experiment) -> None:
        self.run = run
        self.models = run.models.built
        self.has_verbs = run.run.built("reflexives")

    def about(self) -> dict[str, Any]:
        notes = explained(self.run.run.settings, self.models)
        notes[VERB_MODEL] = "From the verb's own contexts, and the default model of its plain verb."
        return {"models": self.models, "notes": notes, "outside": self.run.models.with_outside_text}

    def near(self, words: list[str], models: list[str]) -> dict[str, dict[str, list]]:
        found: dict[str, dict[str, list]] = {word: {} for word in words}
        asked = [(name, [word for word in words if not is_reflexive(word)]) for name in models]
        asked += [(VERB_MODEL, list(filter(is_reflexive, words)))] * self.has_verbs
        for name, own in (item for item in asked if item[1]):
            model = self.run.models.verbs if name == VERB_MODEL else self.run.model(name)
            for word, others in nearest(model, own, NEIGHBOURS + 1, self.run.vocabulary.names):
                plain = plain_verb(word)
                kept = [other for other in others if other[0] != plain][:NEIGHBOURS]
                found[word][name] = [[other, round(100 * score) / 100] for other, score in kept]
            if len(words) > 1:
                release_pages()
        return found

    def entry(
        self, word: str, relations: int, top: int, where: str | None = None, *, examples: bool
    ) -> dict[str, Any]:
        index = self.run.index
        part = index.part(where)
        own = Collocations(index, word, part)
        twin = plain_verb(word) if is_reflexive(word) else f"{lemma_of(word)} se_V"
        twins = [[twin, n]] if pos_of(word) == "V" and (n := index.count_of(twin)) else []
        forms = forms_of(index, word, part)[:_FORMS]
        rows = own.rows(own.best(relations, top, None, self.run.run.is_name), examples)
        return {
            "count": own.occurrences,
            "forms": forms,
            "twins": twins,
            "sketch": [[r[0], r[2], int(r[3]), round(float(r[4]), 1), *r[5:]] for r in rows],
            "questions": self._questions.get(word, []),
        }

    @cached_property
    def _questions(self) -> dict[str, list[dict[str, Any]]]:
        if not self.run.run.files.is_scored:
            return {}
        questions = select(load_questions(self.run.run.files.artefact("questions")), "mixed")
        questions, picks = questions.groupby("target").head(_QUESTIONS), []
        for name in self.models:
            file = self.run.folder / "answers" / name / "questions.parquet"
            if not file.exists():  # a run for look-ups alone answers nothing
                return {}
            scores = (
                pd.read_parquet(file).loc[questions.index, CANDIDATES].fillna(-np.inf).to_numpy()
            )
            top = scores == scores.max(axis=1, keepdims=True, initial=-np.inf)
            picks.append(np.where(top.sum(axis=1) == 1, top.argmax(axis=1), -1).tolist())
        found: dict[str, list[dict[str, Any]]] = {}
        for n, row in enumerate(questions[["target", "correct", *CANDIDATES]].to_numpy()):
            question = {
                "correct": row[1],
                "words": list(row[2:]),
                "picks": [own[n] for own in picks],
            }
            found.setdefault(row[0], []).append(question)
        return found
