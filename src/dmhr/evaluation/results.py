"""Stored questions and answers, read back as one column for each model."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import pandas as pd

from dmhr.core.files import StrPath
from dmhr.core.storage import Stored, skip_reason, writing
from dmhr.evaluation.answers import answer_and_rank
from dmhr.models.model import Model
from dmhr.questions.columns import CANDIDATES, CUT
from dmhr.tokens.headwords.word_map import WordMap
from dmhr.tokens.vocabulary.words import Vocabulary

_KIND = "answer table"


def load_questions(folder: StrPath, **options: Any) -> pd.DataFrame:
    return pd.read_parquet(Path(folder, "questions.parquet"), **options)


def load_dictionary_pairs(folder: StrPath) -> pd.DataFrame:
    return pd.read_parquet(Path(folder, "dictionary.parquet"))


def load_halves(folder: StrPath, word_map: WordMap) -> dict[str, str]:
    """Whether each headword is in the dev or the test half: that of its commonest papers' word."""
    synonyms = load_synonyms(folder)
    synonyms = synonyms[synonyms.half != CUT]
    half_of_word = dict(zip(synonyms.target, synonyms.half, strict=True))
    halves = {}
    for word, half in half_of_word.items():
        headwords = [headword.word for headword in word_map.headwords_of(word)]
        for headword, commonest in zip(headwords, word_map.commonest_words(headwords), strict=True):
            if commonest == word:
                halves[headword] = half
    return halves


def load_synonyms(folder: StrPath) -> pd.DataFrame:
    return pd.read_parquet(Path(folder, "synonyms.parquet"))


def write_answers(path: StrPath, model: Model, questions: StrPath, vocabulary: Vocabulary) -> None:
    """Both tables run row for row with the tables of the same names in the questions' folder."""
    with writing(path, _KIND) as writer:
        text_columns = ["pos", "target", *CANDIDATES]
        asked = load_questions(
            questions, columns=[*text_columns, "correct"], read_dictionary=text_columns
        )
        answers, ranks = answer_and_rank(model, asked, load_synonyms(questions), vocabulary)
        answers.to_parquet(writer.folder / "questions.parquet", use_dictionary=["credit"])
        ranks.to_parquet(writer.folder / "synonyms.parquet", compression="zstd")


def load_credits(answers: Iterable[StrPath], index: pd.Index) -> pd.DataFrame:
    return _column_of_each_model(answers, "questions.parquet", "credit", index)


def load_ranks(answers: Iterable[StrPath], index: pd.Index) -> pd.DataFrame:
    return _column_of_each_model(answers, "synonyms.parquet", "ahead", index)


def _column_of_each_model(
    answers: Iterable[StrPath], file: str, column: str, index: pd.Index
) -> pd.DataFrame:
    """That column of that file in each folder of answers, under its model's name."""
    by_model = {}
    for folder in answers:
        if not skip_reason(folder):
            path = Stored(folder, _KIND).folder / file
            by_model[Path(folder).name] = pd.read_parquet(path, columns=[column])[column]
    return pd.DataFrame(by_model, index)


def skipped_table(folders: Iterable[StrPath]) -> pd.DataFrame:
    rows = [(Path(folder).name, reason) for folder in folders if (reason := skip_reason(folder))]
    return pd.DataFrame(rows, columns=["model", "reason"])
