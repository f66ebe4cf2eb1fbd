"""The routes that look words up."""

from typing import Any, Literal

import flask

from dmhr.api.experiment import Experiment
from dmhr.api.overview import SketchSize
from dmhr.api.plain import is_search
from dmhr.api.sheets import Rows
from dmhr.core.text import lemma_of
from dmhr.web.entries import packed_neighbours, packed_overview
from dmhr.web.parameters import Parameters, Query, Typed, records
from dmhr.web.served_run import served_run, with_experiment
from dmhr.web.tables import add_download

routes = flask.Blueprint("lookups", __name__, url_prefix="/api")

_EXAMPLES = 4
_SHORT_SKETCH = SketchSize(relations=12, rows=6)
_LONG_SKETCH = SketchSize(relations=40, rows=20)


@routes.get("/start")
@with_experiment
def start(experiment: Experiment) -> dict[str, Any]:
    """The parts and fields of the corpus to choose from, and the word to show first."""
    Parameters.from_address()
    index, nouns = experiment.index, experiment.run.headwords.most_frequent(1, "N")
    return {
        "parts": list(index.offered_parts),
        "fields": index.fields,
        "dated_fields": list(index.dated_fields),
        "seed": experiment.run.recorded.seed,
        "first": nouns[0] if nouns else "",
    }


class SearchParameters(Parameters):
    text: Query


@routes.get("/search")
@with_experiment
def search(experiment: Experiment) -> dict[str, Any]:
    """The words that a text may be. A text that is no single word `is_query`."""
    text = SearchParameters.from_address().text
    if is_search(text) and not experiment.words.search.exact_readings(text):
        return {"readings": [], "guesses": [], "is_query": True}
    suggestions = experiment.words.suggest(text)
    is_phrase = not suggestions.readings and len(text.split()) > 1
    return suggestions._asdict() | {"is_query": is_phrase}


class EntryParameters(Parameters):
    word: Typed
    typed: Typed | None = None  # the text that was taken for the word; by default its lemma
    where: list[Typed] = []
    top: Literal["short", "long"] = "short"


@routes.get("/entry")
@with_experiment
def entry(experiment: Experiment) -> dict[str, Any] | None:
    """A word's page, or null. A sketch row's sentences are asked for when it is opened."""
    asked, overviews = EntryParameters.from_address(), experiment.overviews
    words = experiment.words.search.exact_readings(asked.word)
    if not words:
        return None
    word = words[0]
    typed = asked.typed or lemma_of(word)
    others = [
        *experiment.words.search.readings(typed),
        *experiment.words.commoner_spellings(typed, word),
    ]
    size = _LONG_SKETCH if asked.top == "long" else _SHORT_SKETCH
    overview = overviews.of(word, size, asked.where, examples=False)
    examples = []
    if overview.occurrences:
        lines = experiment.concordance(word, _EXAMPLES, sort="good", where=asked.where)
        examples = records(lines)
    best_model = experiment.models.built[:1]
    neighbours = overviews.neighbours([word], best_model)[word]
    return packed_overview(overview) | {
        "word": word,
        "others": others,
        "examples": examples,
        "near": packed_neighbours(neighbours),
    }


class NearParameters(Parameters):
    word: Typed


@routes.get("/near")
@with_experiment
def near(experiment: Experiment) -> dict[str, Any]:
    """A word's neighbours in every model."""
    word = NearParameters.from_address().word
    return packed_neighbours(experiment.overviews.neighbours([word], experiment.models.built)[word])


def _all_neighbours(experiment: Experiment, asked: NearParameters) -> Rows:
    with served_run().one_at_a_time:
        return Rows.of(experiment.neighbours(asked.word, top=len(experiment.model().words)))


add_download(routes, "neighbours", NearParameters, _all_neighbours)
