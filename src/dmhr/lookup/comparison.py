"""The same model from two experiments, such as two parsers, on the same questions."""

import pandas as pd

from dmhr.evaluation.answers import answer
from dmhr.evaluation.results import load_questions
from dmhr.evaluation.scores import Scores, labelled
from dmhr.lookup.experiment import Experiment
from dmhr.questions.columns import CANDIDATES


def compare_experiments(first: Experiment, second: Experiment, models: list[str]) -> pd.DataFrame:
    """Paired tests over all draws of both experiments' questions, so that neither plays at home.

    A question counts if each of its five words would be frequent enough in both corpora.
    """
    runs, settings = (first, second), first.run["settings"]
    questions = pd.concat(
        [load_questions(run.folder / "questions") for run in runs], ignore_index=True
    )
    for run in runs:
        enough = run.vocabulary.counts >= run.run["settings"]["questions"]["min_count"]
        words = {word for word, ok in zip(run.vocabulary.words, enough, strict=True) if ok}
        questions = questions[questions[["target", *CANDIDATES]].isin(words).all(axis=1)]
    questions = questions.assign(
        item=questions.groupby(["target", "answer"]).ngroup(),
        community=questions.groupby("target").community.transform("first"),
        answer_community=questions.groupby("answer").answer_community.transform("first"),
    )
    tables = {}
    for name in ("mixed", "balanced"):
        own, frames = questions[questions.questions == name], []
        for model in models:
            sides = zip(("first", "second"), runs, strict=True)
            credits = pd.DataFrame(
                {side: answer(run.model(model), own).credit for side, run in sides}
            )
            credits[credits.isna().any(axis=1)] = float("nan")
            scores = Scores.of_questions(
                own, credits, settings["seed"], settings["statistics"]["resamples"]
            )
            means = scores.summary().pivot(index="pos", columns="model", values="accuracy")
            tests = (
                scores.differences([("first", "second")]).join(means, on="pos").assign(model=model)
            )
            frames.append(
                tests[
                    ["model", "pos", "n", "first", "second", "difference", "ci_low", "ci_high", "p"]
                ]
            )
        tables[name] = pd.concat(frames)
    return labelled(tables, "questions")
