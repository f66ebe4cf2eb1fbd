"""Result tables: tab-separated, UTF-8, and safe to open in a spreadsheet."""

import pandas as pd

from dmhr.core.cells import as_text, unguard
from dmhr.core.files import StrPath, write_text


def format_table(frame: pd.DataFrame, decimals: int = 1) -> str:
    """The table as text, with its floats rounded."""
    shown = frame.copy()
    for column in shown:
        if pd.api.types.is_float_dtype(shown[column]):
            shown[column] = shown[column].round(decimals) + 0.0  # no "-0.0"
        elif not pd.api.types.is_numeric_dtype(shown[column]):
            shown[column] = shown[column].astype(object).map(as_text)
    return shown.to_csv(sep="\t", index=False, lineterminator="\n")


def write_table(frame: pd.DataFrame, path: StrPath, decimals: int = 1) -> None:
    write_text(path, format_table(frame, decimals))


def read_table(path: StrPath, text: tuple[str, ...] = ()) -> pd.DataFrame:
    """Only an empty cell is missing: `nan` and `NA` are words. Columns in `text` stay strings."""
    frame = pd.read_csv(
        path, sep="\t", keep_default_na=False, na_values=[""], dtype=dict.fromkeys(text, str)
    )
    for column in frame:
        if not pd.api.types.is_numeric_dtype(frame[column]):
            frame[column] = frame[column].map(unguard)
    return frame
