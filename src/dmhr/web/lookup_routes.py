"""The routes that look words up."""

from typing import Annotated, Any, Literal

import flask
from pydantic import Field

from dmhr.api.experiment import Experiment
from dmhr.api.overview import SketchSize
from dmhr.web.entries import packed_neighbours, packed_overview
from dmhr.web.parameters import Parameters, Typed, records
from dmhr.web.served_run import with_experiment

routes = flask.Blueprint("lookups", __name__, url_prefix="/api")

MOST_LINES = 200
_LINES_OF_A_PAGE = 25
_LAST_PAGE = 10**9
_EXAMPLES = 4
_KEYWORDS = 50
_SHORT_SKETCH = SketchSize(relations=12, rows=6)
_LONG_SKETCH = SketchSize(relations=40, rows=20)
_COMPARED = SketchSize(relations=8, rows=6)


@routes.get("/start")
@with_experiment
def start(experiment: Experiment) -> dict[str, Any]:
    """The parts of the corpus to choose from, and the word to show first."""
    Parameters.from_address()
    nouns = experiment.vocabulary.most_frequent(1, "N")
    return {"parts": list(experiment.index.offered_parts), "first": nouns[0] if nouns else ""}


class SearchParameters(Parameters):
    text: Typed


@routes.get("/search")
@with_experiment
def search(experiment: Experiment) -> dict[str, Any]:
    return experiment.words.suggest(SearchParameters.from_address().text)._asdict()


class EntryParameters(Parameters):
    word: Typed
    where: list[Typed] = []
    top: Literal["short", "long"] = "short"


@routes.get("/entry")
@with_experiment
def entry(experiment: Experiment) -> dict[str, Any] | None:
    """A word's page, or null. A sketch row's sentences are asked for when it is opened."""
    asked, overviews = EntryParameters.from_address(), experiment.overviews
    if not overviews.has(asked.word):
        return None
    size = _LONG_SKETCH if asked.top == "long" else _SHORT_SKETCH
    overview = overviews.of(asked.word, size, asked.where, examples=False)
    examples = []
    if overview.occurrences:
        lines = experiment.concordance(asked.word, _EXAMPLES, sort="good", where=asked.where)
        examples = records(lines)
    best_model = experiment.models.built[:1]
    neighbours = overviews.neighbours([asked.word], best_model)[asked.word]
    return packed_overview(overview) | {"examples": examples, "near": packed_neighbours(neighbours)}


class NearParameters(Parameters):
    word: Typed


@routes.get("/near")
@with_experiment
def near(experiment: Experiment) -> dict[str, Any]:
    """A word's neighbours in every model."""
    word = NearParameters.from_address().word
    return packed_neighbours(experiment.overviews.neighbours([word], experiment.models.built)[word])


class ConcordanceParameters(Parameters):
    text: Typed
    top: Annotated[int, Field(ge=0)] = _LINES_OF_A_PAGE  # 0 asks for as many as are given
    page: Annotated[int, Field(ge=1, le=_LAST_PAGE)] = 1
    sort: Typed = "corpus"
    where: list[Typed] = []
    form: bool = False
    collocate: Typed | None = None
    relation: Typed | None = None


@routes.get("/concordance")
@with_experiment
def concordance(experiment: Experiment) -> dict[str, Any]:
    asked = ConcordanceParameters.from_address()
    lines = experiment.concordance(
        asked.text,
        top=min(asked.top or MOST_LINES, MOST_LINES),
        page=asked.page,
        sort=asked.sort,
        where=asked.where,
        form=asked.form,
        collocate=asked.collocate,
        relation=asked.relation,
    )
    return {"lines": records(lines), "total": lines.attrs["total"], "query": lines.attrs["query"]}


class CompareParameters(Parameters):
    first: Typed
    second: Typed
    where: list[Typed] = []


@routes.get("/compare")
@with_experiment
def compare(experiment: Experiment) -> dict[str, Any]:
    asked = CompareParameters.from_address()
    table = experiment.difference(
        asked.first, asked.second, top=_COMPARED.rows, links=_COMPARED.relations, where=asked.where
    )
    return {"words": [resolved.word for resolved in table.attrs["words"]], "rows": records(table)}


class KeywordsParameters(Parameters):
    where: Annotated[list[Typed], Field(min_length=1)]
    against: list[Typed] = []


@routes.get("/keywords")
@with_experiment
def keywords(experiment: Experiment) -> list[dict[str, Any]]:
    asked = KeywordsParameters.from_address()
    return records(experiment.keywords(asked.where, asked.against, _KEYWORDS))
