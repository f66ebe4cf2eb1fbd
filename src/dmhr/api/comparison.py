"""The same model from two experiments, such as two parsers, on the same questions."""

from itertools import compress

import pandas as pd

from dmhr.api.experiment import Experiment
from dmhr.api.run import Run
from dmhr.core.progress import log
from dmhr.core.storage import fingerprint
from dmhr.errors import InputError
from dmhr.evaluation.answers import answer
from dmhr.evaluation.outside import flagged
from dmhr.evaluation.results import load_dictionary_pairs, load_questions
from dmhr.evaluation.scores import Scores, labelled
from dmhr.questions.columns import CANDIDATES
from dmhr.questions.graph import SynonymGraph

_QUESTION_SETS = ("mixed", "balanced")
_COLUMNS = ["model", "pos", "n", "first", "second", "difference", "ci_low", "ci_high", "p"]


def compare_experiments(first: Experiment, second: Experiment, models: list[str]) -> pd.DataFrame:
    """Paired tests over all draws of both experiments' questions, so that neither plays at home.

    Swapping the two changes only the signs.
    """
    if first.folder.samefile(second.folder):
        raise InputError(f"both names stand for {first.folder}: name two different experiments")
    runs = [first.run, second.run]
    seed = min(run.recorded.seed for run in runs)
    resamples = max(run.recorded.resamples for run in runs)
    pooled = _pooled_questions(runs, seed)

    def paired_test(model: str, questions: pd.DataFrame) -> pd.DataFrame:
        credits = pd.DataFrame(
            {
                "first": answer(first.models.in_column(model, "word"), questions).credit,
                "second": answer(second.models.in_column(model, "word"), questions).credit,
            }
        )
        # A question counts only if the model answers it in both experiments.
        credits[credits.isna().any(axis=1)] = float("nan")
        scores = Scores.of_questions(questions, credits, seed, resamples)
        accuracies = scores.summary().pivot(index="pos", columns="model", values="accuracy")
        tests = scores.differences([("first", "second")]).join(accuracies, on="pos")
        return tests.assign(model=model)[_COLUMNS]

    tables = {}
    for name in _QUESTION_SETS:
        questions = pooled[pooled.questions == name]
        tables[name] = pd.concat([paired_test(model, questions) for model in models])
    with_outside_text = first.models.with_outside_text + second.models.with_outside_text
    return flagged(labelled(tables, "questions"), with_outside_text)


def _pooled_questions(runs: list[Run], seed: int) -> pd.DataFrame:
    """A question counts if each of its five words would be frequent enough in both corpora."""
    # In an order that does not depend on which experiment was named first.
    folders = [run.files.artefact("questions") for run in runs]
    folders.sort(key=lambda folder: fingerprint(folder) or "")
    questions = pd.concat(map(load_questions, folders), ignore_index=True)
    for run in runs:
        suits = questions[["target", *CANDIDATES]].isin(_frequent_enough(run)).all(axis=1)
        questions = questions[suits]
    both = f"{runs[0].folder} and {runs[1].folder}"
    if questions.empty:
        raise InputError(f"no question suits both {both}")
    dictionary, other_dictionary = map(load_dictionary_pairs, folders)
    same_dictionary = dictionary.equals(other_dictionary)
    if not same_dictionary:
        log.warning("%s have different dictionaries, so the questions of both are pooled.", both)
    same_seed = all(run.recorded.seed == seed for run in runs)
    if dictionary.empty or not same_dictionary or not same_seed:
        questions = _with_common_communities(questions, seed)
    return questions.assign(item=questions.groupby(["target", "answer"]).ngroup())


def _frequent_enough(run: Run) -> set[str]:
    enough = run.vocabulary.counts >= run.recorded.question_min_count
    return set(compress(run.vocabulary.words, enough))


def _with_common_communities(questions: pd.DataFrame, seed: int) -> pd.DataFrame:
    """For experiments that have each numbered the communities of synonyms in their own way."""
    pairs = set(zip(questions.target, questions.answer, strict=True))
    community = SynonymGraph(pairs).communities(seed)
    return questions.assign(
        community=questions.target.map(community),
        answer_community=questions.answer.map(community),
    )
