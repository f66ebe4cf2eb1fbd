"""Models of the changed corpora against those of the experiment itself."""

from pathlib import Path

import pandas as pd

from dmhr.evaluation.claims import claim_table
from dmhr.evaluation.findings import CONTROL
from dmhr.evaluation.results import load_credits
from dmhr.evaluation.scores import labelled, scores_of_set
from dmhr.tokens.vocabulary.words import Vocabulary

COMPARED_SETS = ("mixed", "balanced")


def paired_changes(
    questions: pd.DataFrame,
    credits: pd.DataFrame,
    pairs: list[tuple[str, str]],
    seed: int,
    resamples: int,
) -> pd.DataFrame:
    """Each pair names the columns of `credits` of a changed model and of the usual one."""
    tables = {
        name: scores_of_set(questions, credits, name, seed, resamples).differences(pairs)
        for name in COMPARED_SETS
    }
    return labelled(tables, "questions").drop(columns="against")


def change_table(
    run: Path, variant: Path, models: list[str], questions: pd.DataFrame, seed: int, resamples: int
) -> pd.DataFrame:
    """Each model of the variant minus the same model of the run, paired."""
    changed = _credits(variant, models, questions)
    usual = _credits(run, models, questions)
    credits = pd.concat([changed, usual.add_prefix("usual ")], axis=1)
    pairs = [(model, f"usual {model}") for model in changed if model in usual]
    return paired_changes(questions, credits, pairs, seed, resamples)


def size_table(
    runs: list[Path], models: list[str], questions: pd.DataFrame, seed: int, resamples: int
) -> pd.DataFrame:
    """Accuracy on the whole corpus's mixed questions, for each share of the corpus."""
    tables = []
    for run in runs:
        credits = _credits(run, models, questions)
        table = scores_of_set(questions, credits, "mixed", seed, resamples).summary()
        table.insert(1, "tokens", _token_count(run))
        tables.append(table)
    return pd.concat(tables)


def findings_table(
    runs: list[Path], models: list[str], questions: pd.DataFrame, seed: int, resamples: int
) -> pd.DataFrame:
    """The papers' findings, tested on each share of the corpus."""
    tables = []
    for run in runs:
        claims = claim_table(questions, _credits(run, models, questions), seed, resamples)
        table = claims[claims.source != CONTROL]
        table.insert(0, "tokens", _token_count(run))
        tables.append(table)
    return pd.concat(tables)


def _credits(run: Path, models: list[str], questions: pd.DataFrame) -> pd.DataFrame:
    return load_credits([run / "answers" / model for model in models], questions.index)


def _token_count(run: Path) -> int:
    return Vocabulary.load(run / "vocabulary").totals["tokens"]
