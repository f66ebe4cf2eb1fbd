"""The same model from two experiments, such as two parsers, on the same questions."""

from pathlib import Path

import pandas as pd

from dmhr.api.experiment import Experiment
from dmhr.core.progress import log
from dmhr.core.storage import fingerprint
from dmhr.errors import InputError
from dmhr.evaluation.answers import answer
from dmhr.evaluation.outside import flagged
from dmhr.evaluation.results import load_dictionary_pairs, load_questions
from dmhr.evaluation.scores import Scores, labelled
from dmhr.questions.columns import CANDIDATES
from dmhr.questions.graph import SynonymGraph

_SIDES = ("first", "second")
_COLUMNS = ["model", "pos", "n", *_SIDES, "difference", "ci_low", "ci_high", "p"]


def compare_experiments(first: Experiment, second: Experiment, models: list[str]) -> pd.DataFrame:
    """Paired tests over all draws of both experiments' questions, so that neither plays at home.

    Swapping the two changes only the signs.
    """
    if first.folder.samefile(second.folder):
        raise InputError(f"both names stand for {first.folder}: name two different experiments")
    both = [run.run.settings for run in (first, second)]
    seed = min(settings["seed"] for settings in both)
    resamples = max(settings["statistics"]["resamples"] for settings in both)
    questions = _pooled_questions([first, second], seed)
    tables = {}
    for name in ("mixed", "balanced"):
        own, frames = questions[questions.questions == name], []
        for model in models:
            sides = zip(_SIDES, (first, second), strict=True)
            credits = pd.DataFrame({s: answer(run.model(model), own).credit for s, run in sides})
            credits[credits.isna().any(axis=1)] = float("nan")
            scores = Scores.of_questions(own, credits, seed, resamples)
            means = scores.summary().pivot(index="pos", columns="model", values="accuracy")
            tests = scores.differences([_SIDES]).join(means, on="pos")
            frames.append(tests.assign(model=model)[_COLUMNS])
        tables[name] = pd.concat(frames)
    return flagged(
        labelled(tables, "questions"),
        [*first.models.with_outside_text, *second.models.with_outside_text],
    )


def _pooled_questions(runs: list[Experiment], seed: int) -> pd.DataFrame:
    """A question counts if each of its five words would be frequent enough in both corpora."""
    folders = sorted((run.run.files.artefact("questions") for run in runs), key=_content)
    questions = pd.concat(map(load_questions, folders), ignore_index=True)
    for run in runs:
        enough = run.vocabulary.counts >= run.run.settings["questions"]["min_count"]
        words = {word for word, ok in zip(run.vocabulary.words, enough, strict=True) if ok}
        questions = questions[questions[["target", *CANDIDATES]].isin(words).all(axis=1)]
    if questions.empty:
        raise InputError(f"no question suits both {runs[0].folder} and {runs[1].folder}")
    one, other = map(load_dictionary_pairs, folders)
    if not one.equals(other):
        log.warning(
            "%s and %s have different dictionaries, so the questions of both are pooled.",
            *(run.folder for run in runs),
        )
    if one.empty or not one.equals(other) or any(r.run.settings["seed"] != seed for r in runs):
        # Each experiment has then numbered its communities in a way of its own.
        pairs = set(zip(questions.target, questions.answer, strict=True))
        community = SynonymGraph(pairs).communities(seed)
        questions = questions.assign(
            community=questions.target.map(community),
            answer_community=questions.answer.map(community),
        )
    return questions.assign(item=questions.groupby(["target", "answer"]).ngroup())


def _content(folder: Path) -> str:
    return fingerprint(folder) or ""
