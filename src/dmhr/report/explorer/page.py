"""Gathers what the explorer shows into one HTML file."""

import base64
import gzip
import json
from pathlib import Path
from typing import Any

import jinja2
import numpy as np
import pandas as pd

from dmhr.core.progress import Progress
from dmhr.core.storage import skip_reason
from dmhr.evaluation.results import load_questions
from dmhr.lookup.experiment import Experiment
from dmhr.lookup.sketches import sketch
from dmhr.models.model import Model
from dmhr.models.neighbours import nearest
from dmhr.models.preference import by_preference
from dmhr.questions.columns import CANDIDATES, select
from dmhr.report.run import SYNTHETIC

_NEIGHBOURS, _LINKS, _TUPLES, _QUESTIONS = 10, 8, 5, 8


def render_explorer(experiment: Experiment, size: int) -> str:
    data = json.dumps(_gather(experiment, size), ensure_ascii=False, separators=(",", ":"))
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("dmhr.report.explorer", "data"), autoescape=True
    )
    return environment.get_template("explorer.html").render(
        run=experiment.run,
        synthetic=SYNTHETIC,
        data=base64.b64encode(gzip.compress(data.encode(), 6, mtime=0)).decode(),
    )


def _gather(experiment: Experiment, size: int) -> dict[str, Any]:
    folder, vocabulary = experiment.folder, experiment.vocabulary
    words = vocabulary.most_frequent(size)
    listed = [name for name in experiment.run["settings"]["models"] if name != "FREQ"]
    models = [name for name in by_preference(listed) if not skip_reason(folder / "models" / name)]
    entries: dict[str, Any] = {
        word: {"count": vocabulary.count_of(word), "near": {}, "sketch": [], "questions": []}
        for word in words
    }
    progress = Progress("Finding neighbours", "words", len(models) * len(words))
    for name in models:
        for word, found in nearest(
            Model.load(experiment.files.model(name)), words, _NEIGHBOURS, vocabulary.names
        ):
            entries[word]["near"][name] = [[other, round(score, 2)] for other, score in found]
            progress.advance()
    if experiment.has_tensor:
        for word in words:
            table = sketch(experiment.tensor, word, _LINKS, _TUPLES)
            entries[word]["sketch"] = [[*row[:2], round(row[2], 1)] for row in table.to_numpy()]
    if experiment.files.has("questions"):
        _add_questions(entries, folder, models)
    forms = pd.read_parquet(folder / "forms.parquet", filters=[("word", "in", words or [""])])
    # Forms that make up under a 200th of a word's tokens are mostly typing and tagging errors.
    forms = forms[forms["count"] * 200 >= forms.word.map(vocabulary.count_of)]
    for word, own in forms.groupby("word").form:
        entries[word]["forms"] = own.tolist()
    return {"models": models, "entries": list(entries.items())}


def _add_questions(entries: dict[str, Any], folder: Path, models: list[str]) -> None:
    questions = select(load_questions(folder / "questions"), "mixed")
    questions = questions[questions.target.isin(entries)].groupby("target").head(_QUESTIONS)
    picks = {}
    for name in models:
        answers = pd.read_parquet(folder / "answers" / name / "questions.parquet").loc[
            questions.index
        ]
        scores = answers[CANDIDATES].fillna(-np.inf).to_numpy()
        top = scores == scores.max(axis=1, keepdims=True, initial=-np.inf)
        picks[name] = np.where(top.sum(axis=1) == 1, top.argmax(axis=1), -1).tolist()
    for n, row in enumerate(questions[["target", "correct", *CANDIDATES]].to_numpy()):
        question = {
            "correct": row[1],
            "words": list(row[2:]),
            "picks": [picks[m][n] for m in models],
        }
        entries[row[0]]["questions"].append(question)
