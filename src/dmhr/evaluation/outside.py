"""Saying what models are made of, and marking those that know text from outside the corpus."""

from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from dmhr.core.storage import skip_reason

MARK = "†"
NOTE = f"{MARK} knows text from outside the corpus"
MODEL_COLUMNS = ["model", "against", "first", "second", "trial"]  # those that name a model


class _ModelRow(NamedTuple):
    model: str
    outside_text: bool
    made_of: str
    left_out: str


def flagged(table: pd.DataFrame, outside: Collection[str]) -> pd.DataFrame:
    """With the column `outside_text`, if any row names such a model."""
    names_one = table.filter(MODEL_COLUMNS).isin(list(outside)).any(axis=1)
    return table.assign(outside_text=names_one) if names_one.any() else table


def marked(table: pd.DataFrame, outside: Collection[str]) -> pd.DataFrame:
    """For people to read: the mark after each such name, in place of the column."""
    model_columns = list(table.filter(MODEL_COLUMNS))
    if "outside_text" in table and model_columns == ["model"]:
        # The column also knows about the thesaurus, which is not among the defined models.
        outside = set(table.model[table.outside_text])
    marked_names = {name: name + MARK for name in outside}
    table = table.drop(columns="outside_text", errors="ignore")
    for column in model_columns:
        table[column] = table[column].replace(marked_names)
    return table


def model_table(folder: str, parts: dict[str, list[str]], outside: list[str]) -> pd.DataFrame:
    """A row for each built model. `parts` has the paths of what each model is made of."""
    rows = []
    for model, paths in parts.items():
        if skip_reason(Path(folder, model)):
            continue
        made_of = [Path(path).name for path in paths if not skip_reason(path)]
        left_out = [Path(path).name for path in paths if skip_reason(path)]
        rows.append(_ModelRow(model, model in outside, ", ".join(made_of), ", ".join(left_out)))
    return pd.DataFrame(rows, columns=_ModelRow._fields)
