"""The routes that show proposals and synsets with their evidence."""

from typing import Annotated, Any, Literal

import flask
from pydantic import Field

from dmhr.api.experiment import Experiment
from dmhr.web.parameters import Parameters, Typed, records
from dmhr.web.served_run import with_experiment

routes = flask.Blueprint("review", __name__, url_prefix="/api")

Kind = Literal["words", "pairs", "groups"]
Row = dict[str, Any]

_ROWS_OF_A_PAGE = {"words": 10, "pairs": 20, "groups": 20}
_PAIRS_OF_A_WORD = 6
_SENSES_OF_A_WORD = 5
_FOUND_SYNSETS = 20
_MOST_PASSED = 100_000


class QueueParameters(Parameters):
    """`passed` rows stood before the previous page, and `seen` has the keys of that page."""

    kind: Kind | None = None
    pos: Typed | None = None
    passed: Annotated[int, Field(ge=0, le=_MOST_PASSED)] = 0
    seen: list[str] = []


@routes.get("/proposals")
@with_experiment
def proposals(experiment: Experiment) -> dict[str, Any]:
    """A page of the undecided proposals, likeliest first."""
    asked = QueueParameters.from_address()
    kind = asked.kind or _best_kind(experiment)
    size = _ROWS_OF_A_PAGE[kind]
    ranking = _ranking(experiment, kind, asked.passed + len(asked.seen) + size + 1, asked.pos)
    start = _start_of_page(ranking, asked)
    rows = ranking[start : start + size]
    if kind == "words":
        rows = _with_sentences(experiment, rows)
    return {"kind": kind, "rows": rows, "passed": start, "has_next": len(ranking) > start + size}


def _best_kind(experiment: Experiment) -> Kind:
    """Without links to the English wordnet, pairs are the better proposals."""
    return "words" if experiment.attach(top=1).attrs["checked"] else "pairs"


def _ranking(experiment: Experiment, kind: Kind, top: int, pos: str | None) -> list[Row]:
    if kind == "words":
        return _senses(experiment, None, top, pos)
    if kind == "pairs":
        return _pairs(experiment, None, top, pos)
    groups = records(experiment.new_synsets(top, pos))
    return [_proposal(group, group["words"].split(", ")) for group in groups]


def _start_of_page(ranking: list[Row], asked: QueueParameters) -> int:
    """Decided rows have left the ranking, so the page starts after the last seen row that stays."""
    staying = [place for place, row in enumerate(ranking) if row["key"] in asked.seen]
    return staying[-1] + 1 if staying else asked.passed


def _proposal(row: Row, words: list[str], synset: str = "") -> Row:
    """`words` and `synset` are what a decision on the row names."""
    return row | {"words": words, "synset": synset, "key": ",".join([*words, synset])}


def _senses(experiment: Experiment, word: str | None, top: int, pos: str | None) -> list[Row]:
    table = experiment.attach(word, top, pos)
    senses = records(table.assign(checked=table.attrs["checked"]))
    return [_proposal(sense, [sense["word"]], sense["synset"]) for sense in senses]


def _pairs(experiment: Experiment, word: str | None, top: int, pos: str | None) -> list[Row]:
    pairs = records(experiment.candidates(word, top=top, pos=pos))
    return [_proposal(pair, [pair["word"], pair["candidate"]]) for pair in pairs]


def _with_sentences(experiment: Experiment, senses: list[Row]) -> list[Row]:
    """They come with their rows, since sentences that came later would move the buttons."""
    return [
        sense | {"sentences": records(experiment.sense_examples(sense["word"], sense["synset"]))}
        for sense in senses
    ]


class WordParameters(Parameters):
    word: Typed


@routes.get("/senses")
@with_experiment
def senses(experiment: Experiment) -> list[Row]:
    word = WordParameters.from_address().word
    return _with_sentences(experiment, _senses(experiment, word, _SENSES_OF_A_WORD, None))


@routes.get("/synonyms")
@with_experiment
def synonyms(experiment: Experiment) -> list[Row]:
    return _pairs(experiment, WordParameters.from_address().word, _PAIRS_OF_A_WORD, None)


class ListedParameters(Parameters):
    word: list[Typed]


@routes.get("/listed")
@with_experiment
def listed(experiment: Experiment) -> list[Row]:
    """The synsets that have all the words now."""
    synsets = records(experiment.synsets(ListedParameters.from_address().word))
    return [_described(experiment, synset["synset"]) for synset in synsets]


class FindParameters(Parameters):
    text: Typed
    pos: Typed | None = None


@routes.get("/synsets")
@with_experiment
def synsets(experiment: Experiment) -> list[Row]:
    asked = FindParameters.from_address()
    return records(experiment.find_synsets(asked.text, asked.pos, _FOUND_SYNSETS))


class SynsetParameters(Parameters):
    id: Typed


@routes.get("/synset")
@with_experiment
def synset(experiment: Experiment) -> Row:
    editable = experiment.review.to_edit(SynsetParameters.from_address().id)
    return {
        "editable": editable._asdict(),
        "described": _described(experiment, editable.synset),
        "broader": _described(experiment, editable.hypernym) if editable.hypernym else None,
    }


def _described(experiment: Experiment, synset_id: str) -> Row:
    """A concept may have nothing but its ILI, if the run has no English wordnet."""
    found = records(experiment.find_synsets(synset_id, top=1))
    return found[0] if found else {"synset": synset_id}
