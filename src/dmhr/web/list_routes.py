"""The routes that list words, terms and collocations."""

from typing import Annotated, Any

import flask
import pandas as pd
from pydantic import Field

from dmhr.api.experiment import Experiment
from dmhr.api.overview import SketchSize
from dmhr.api.sheets import Rows
from dmhr.index.terms.ranking import MOST_TERMS
from dmhr.web.parameters import Parameters, Typed, records
from dmhr.web.served_run import searching
from dmhr.web.tables import Paged, add_download, add_table, facts_of

routes = flask.Blueprint("lists", __name__, url_prefix="/api")

_PHRASE_SKETCH = SketchSize(relations=20, rows=10)
_COMPARED = SketchSize(relations=8, rows=6)
_WHOLE = SketchSize(relations=10**9, rows=10**9)


class WordListParameters(Paged):
    pos: Typed | None = None
    match: Typed | None = None
    where: list[Typed] = []


def _wordlist(experiment: Experiment, asked: WordListParameters, top: int | None) -> pd.DataFrame:
    return experiment.wordlist(asked.pos, asked.match, top, asked.where)


class TermsParameters(Paged):
    where: list[Typed] = []
    against: list[Typed] = []


def _terms(experiment: Experiment, asked: TermsParameters, top: int | None) -> pd.DataFrame:
    return experiment.terms(asked.where, asked.against, top if top and top <= MOST_TERMS else None)


class KeywordsParameters(Paged):
    where: Annotated[list[Typed], Field(min_length=1)]
    against: list[Typed] = []


def _keywords(experiment: Experiment, asked: KeywordsParameters, top: int | None) -> pd.DataFrame:
    return experiment.keywords(asked.where, asked.against, top)


class SketchParameters(Parameters):
    text: Typed
    where: list[Typed] = []


def _sketch(experiment: Experiment, asked: SketchParameters, size: SketchSize) -> pd.DataFrame:
    return experiment.sketch(
        asked.text, links=size.relations, top=size.rows, examples=False, where=asked.where
    )


@routes.get("/sketch")
def sketch() -> dict[str, Any]:
    asked = SketchParameters.from_address()
    with searching() as experiment:
        return {"rows": records(_sketch(experiment, asked, _PHRASE_SKETCH))}


def _whole_sketch(experiment: Experiment, asked: SketchParameters) -> Rows:
    return Rows.of(_sketch(experiment, asked, _WHOLE))


class CompareParameters(Parameters):
    first: Typed
    second: Typed
    where: list[Typed] = []


def _difference(experiment: Experiment, asked: CompareParameters, size: SketchSize) -> pd.DataFrame:
    return experiment.difference(
        asked.first, asked.second, top=size.rows, links=size.relations, where=asked.where
    )


@routes.get("/compare")
def compare() -> dict[str, Any]:
    asked = CompareParameters.from_address()
    with searching() as experiment:
        table = _difference(experiment, asked, _COMPARED)
    return facts_of(experiment, table) | {"rows": records(table)}


def _whole_difference(experiment: Experiment, asked: CompareParameters) -> Rows:
    return Rows.of(_difference(experiment, asked, _WHOLE))


add_table(routes, "wordlist", WordListParameters, _wordlist)
add_table(routes, "terms", TermsParameters, _terms)
add_table(routes, "keywords", KeywordsParameters, _keywords)
add_download(routes, "sketch", SketchParameters, _whole_sketch)
add_download(routes, "compare", CompareParameters, _whole_difference)
