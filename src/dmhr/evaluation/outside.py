"""Saying what models are made of, and marking those that know text from outside the corpus."""

from collections.abc import Collection
from pathlib import Path

import pandas as pd

from dmhr.core.storage import skip_reason

MARK = "†"
NOTE = f"{MARK} knows text from outside the corpus"
_NAMING = ["model", "against", "first", "second", "trial"]


def flagged(table: pd.DataFrame, outside: Collection[str]) -> pd.DataFrame:
    """With the column `outside_text`, if any row names such a model."""
    named = table.filter(_NAMING).isin(list(outside)).any(axis=1)
    return table.assign(outside_text=named) if named.any() else table


def marked(table: pd.DataFrame, outside: Collection[str]) -> pd.DataFrame:
    """For people to read: the mark after each such name, in place of the column."""
    if "outside_text" in table and list(table.filter(_NAMING)) == ["model"]:
        outside = set(table.model[table.outside_text])  # the thesaurus has no definition
    names = {name: name + MARK for name in outside}
    table = table.drop(columns="outside_text", errors="ignore")
    return table.assign(
        **{column: table[column].replace(names) for column in table.filter(_NAMING)}
    )


def model_table(folder: str, parts: dict[str, list[str]], outside: list[str]) -> pd.DataFrame:
    def names(paths: list[str], skipped: bool) -> str:
        return ", ".join(Path(path).name for path in paths if bool(skip_reason(path)) == skipped)

    rows = [
        (name, name in outside, names(paths, False), names(paths, True))
        for name, paths in parts.items()
        if not skip_reason(Path(folder, name))
    ]
    return pd.DataFrame(rows, columns=["model", "outside_text", "made_of", "left_out"])
