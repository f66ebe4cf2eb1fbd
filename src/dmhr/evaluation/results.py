"""Stored questions and answers, read back as one column for each model."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import pandas as pd

from dmhr.core.files import StrPath
from dmhr.core.storage import Stored, skip_reason, writing
from dmhr.evaluation.answers import answer, rank_synonyms
from dmhr.models.model import Model
from dmhr.questions.columns import CANDIDATES
from dmhr.tokens.vocabulary.words import Vocabulary

_KIND = "answer table"


def load_questions(folder: StrPath, **options: Any) -> pd.DataFrame:
    return pd.read_parquet(Path(folder, "questions.parquet"), **options)


def load_dictionary_pairs(folder: StrPath) -> pd.DataFrame:
    return pd.read_parquet(Path(folder, "dictionary.parquet"))


def load_halves(folder: StrPath) -> dict[str, str]:
    """Whether each word with a synonym is in the dev or the test half."""
    synonyms = load_synonyms(folder).query("half != 'cut'")
    return dict(zip(synonyms.target, synonyms.half, strict=True))


def load_synonyms(folder: StrPath) -> pd.DataFrame:
    return pd.read_parquet(Path(folder, "synonyms.parquet"))


def write_answers(path: StrPath, model: Model, questions: StrPath, vocabulary: Vocabulary) -> None:
    """Both tables run row for row with the tables of the same names in the questions' folder."""
    with writing(path, _KIND) as out:
        texts = ["pos", "target", *CANDIDATES]
        asked = load_questions(questions, columns=[*texts, "correct"], read_dictionary=texts)
        answers = answer(model, asked)
        answers.to_parquet(out.folder / "questions.parquet", use_dictionary=["credit"])
        ranks = rank_synonyms(model, load_synonyms(questions), vocabulary)
        ranks.to_parquet(out.folder / "synonyms.parquet", compression="zstd")


def load_credits(answers: Iterable[StrPath], index: pd.Index) -> pd.DataFrame:
    return _columns(answers, "questions.parquet", "credit", index)


def load_ranks(answers: Iterable[StrPath], index: pd.Index) -> pd.DataFrame:
    return _columns(answers, "synonyms.parquet", "ahead", index)


def _columns(answers: Iterable[StrPath], file: str, column: str, index: pd.Index) -> pd.DataFrame:
    return pd.DataFrame(
        {
            Path(folder).name: pd.read_parquet(
                Stored(folder, _KIND).folder / file, columns=[column]
            )[column]
            for folder in answers
            if not skip_reason(folder)
        },
        index,
    )


def skipped_table(folders: Iterable[StrPath]) -> pd.DataFrame:
    rows = [(Path(folder).name, reason) for folder in folders if (reason := skip_reason(folder))]
    return pd.DataFrame(rows, columns=["model", "reason"])
