"""The routes that show a query's lines, and count them."""

from typing import Annotated, Any

import flask
import pandas as pd
from pydantic import Field

from dmhr.api.experiment import Experiment
from dmhr.api.line import opened_line
from dmhr.api.sheets import Rows
from dmhr.api.tags import explain_tag
from dmhr.web.parameters import Parameters, Query, Typed, records
from dmhr.web.served_run import searching
from dmhr.web.tables import Paged, add_download, add_table, facts_of

routes = flask.Blueprint("queries", __name__, url_prefix="/api")

MOST_LINES = 200
_LINES_OF_A_PAGE = 25
_LAST_PAGE = 10**9
_MOST_STEPS = 20  # of each kind of narrowing

Steps = Annotated[list[Query], Field(max_length=_MOST_STEPS)]


class Selecting(Parameters):
    """What decides which lines there are. `api/searches.py` explains each."""

    text: Query
    form: bool = False
    collocate: Typed | None = None
    relation: Typed | None = None
    where: list[Typed] = []
    near: Steps = []
    not_near: Steps = []
    near_window: Typed = "5"
    sampled_row: Steps = []
    sample: Annotated[int, Field(le=10**9)] | None = None
    seed: Annotated[int, Field(le=10**18)] | None = None
    row: Steps = []

    @property
    def selection(self) -> dict[str, Any]:
        return self.model_dump(include=set(Selecting.model_fields))


class ConcordanceParameters(Selecting):
    top: Annotated[int, Field(ge=0)] = _LINES_OF_A_PAGE  # 0 asks for as many as are given
    page: Annotated[int, Field(ge=1, le=_LAST_PAGE)] = 1
    sort: Typed = "corpus"
    context: int = 0


@routes.get("/concordance")
def concordance() -> dict[str, Any]:
    asked = ConcordanceParameters.from_address()
    size = min(asked.top or MOST_LINES, MOST_LINES)
    with searching() as experiment:
        lines = experiment.concordance(
            top=size, page=asked.page, sort=asked.sort, context=asked.context, **asked.selection
        )
    total = lines.attrs["total"]
    return facts_of(experiment, lines) | {
        "rows": records(lines),
        "size": total,
        "page": asked.page,
        "page_size": size,
        "has_next": total > asked.page * size,
    }


def _all_lines(experiment: Experiment, asked: ConcordanceParameters) -> Rows:
    return experiment.lines(sort=asked.sort, context=asked.context, **asked.selection)


class LineParameters(Parameters):
    start: int
    end: int
    context: int = 0


@routes.get("/line")
def line() -> dict[str, Any]:
    """One line among its neighbouring sentences, with the tokens of its own."""
    asked = LineParameters.from_address()
    with searching() as experiment:
        text, tokens = opened_line(experiment.index, asked.start, asked.end, asked.context)
    return text._asdict() | {"tokens": [token._asdict() for token in tokens]}


class FrequencyParameters(Selecting, Paged):
    by: Typed = "lemma"


def _frequency(experiment: Experiment, asked: FrequencyParameters, top: int | None) -> pd.DataFrame:
    if asked.by.partition(":")[0] in ("date", *experiment.index.dated_fields):
        top = None  # the chart has every period
    table = experiment.frequency(by=asked.by, top=top, **asked.selection)
    if asked.by in ("tag", "head.tag"):
        table["meaning"] = table.value.map(explain_tag)
    return table


class CollocatesParameters(Selecting, Paged):
    window: Typed = "5"
    pos: Typed | None = None


def _collocates(
    experiment: Experiment, asked: CollocatesParameters, top: int | None
) -> pd.DataFrame:
    return experiment.collocates(window=asked.window, top=top, pos=asked.pos, **asked.selection)


add_download(routes, "concordance", ConcordanceParameters, _all_lines)
add_table(routes, "frequency", FrequencyParameters, _frequency)
add_table(routes, "collocates", CollocatesParameters, _collocates)
