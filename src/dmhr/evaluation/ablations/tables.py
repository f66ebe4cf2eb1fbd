"""Models of the changed corpora against those of the experiment itself."""

from pathlib import Path

import pandas as pd

from dmhr.evaluation.claims import claim_table
from dmhr.evaluation.results import load_credits
from dmhr.evaluation.scores import labelled, scores_of_set
from dmhr.tokens.vocabulary.words import Vocabulary


def _credits(run: Path, models: list[str], questions: pd.DataFrame) -> pd.DataFrame:
    return load_credits([run / "answers" / model for model in models], questions.index)


def change_table(
    run: Path, variant: Path, models: list[str], questions: pd.DataFrame, seed: int, resamples: int
) -> pd.DataFrame:
    """Each model of the variant minus the same model of the run, paired."""
    changed, usual = (_credits(folder, models, questions) for folder in (variant, run))
    credits = pd.concat([changed, usual.add_prefix("usual ")], axis=1)
    pairs = [(model, f"usual {model}") for model in changed if model in usual]
    tables = {
        name: scores_of_set(questions, credits, name, seed, resamples).differences(pairs)
        for name in ("mixed", "balanced")
    }
    return labelled(tables, "questions").drop(columns="against")


def size_table(
    runs: list[Path], models: list[str], questions: pd.DataFrame, seed: int, resamples: int
) -> pd.DataFrame:
    """Accuracy on the whole corpus's mixed questions, for each share of the corpus."""
    frames = []
    for run in runs:
        scores = scores_of_set(
            questions, _credits(run, models, questions), "mixed", seed, resamples
        )
        frames.append(scores.summary())
        frames[-1].insert(1, "tokens", Vocabulary.load(run / "vocabulary").totals["tokens"])
    return pd.concat(frames)


def findings_table(
    runs: list[Path], models: list[str], questions: pd.DataFrame, seed: int, resamples: int
) -> pd.DataFrame:
    tables = []
    for run in runs:
        credits = load_credits([run / "answers" / model for model in models], questions.index)
        table = claim_table(questions, credits, seed, resamples).query("source != 'control'")
        table.insert(0, "tokens", Vocabulary.load(run / "vocabulary").totals["tokens"])
        tables.append(table)
    return pd.concat(tables)
