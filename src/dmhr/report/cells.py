"""One cell of a table in the report: how it is printed, and the numbers behind it."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

import pandas as pd

# The name of a cell's first figure, which goes by the name of its column alone.
MAIN = ""


class Cell(NamedTuple):
    """A figure, what qualifies it, and the paper's figure for the same cell."""

    main: str
    detail: str = ""
    paper: str = ""
    # The same content as named values, each of which gets a column in a spreadsheet.
    figures: Mapping[str, Any] = MappingProxyType({})

    def __str__(self) -> str:
        text = self.main
        if self.detail:
            text += f" ({self.detail})"
        if self.paper:
            text += f" [paper {self.paper}]"
        return text


def number(value: Any) -> str:
    if pd.isna(value):
        return ""
    if isinstance(value, str):
        return value
    return f"{value:z,.1f}" if isinstance(value, float) else f"{value:,}"


def heading(column: str) -> str:
    return column.replace("_", " ")
