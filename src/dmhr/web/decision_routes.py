"""The routes that record decisions, list them, take them back, and export the wordnet."""

import base64
import logging
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from logging.handlers import BufferingHandler
from pathlib import Path
from typing import Annotated, Any, Literal

import flask
from pydantic import Field, StringConstraints

from dmhr.api.experiment import Experiment
from dmhr.core.progress import log
from dmhr.web.parameters import Parameters, Typed, records
from dmhr.web.served_run import with_experiment

routes = flask.Blueprint("decisions", __name__, url_prefix="/api")

_DECISIONS_OF_A_PAGE = 50
_MOST_PAGES = 100_000
_LONGEST_GLOSS = 2000


class DecideParameters(Parameters):
    """`becomes` is the new spelling, the gloss or the hypernym, as in the table of decisions."""

    decision: Literal["accept", "reject", "skip", "drop", "spell", "gloss", "hypernym"]
    words: list[Typed] = []
    synset: Typed = ""
    becomes: Annotated[str, StringConstraints(max_length=_LONGEST_GLOSS)] = ""


@routes.post("/decide")
@with_experiment
def decide(experiment: Experiment) -> dict[str, str]:
    asked = DecideParameters.from_body()
    match asked.decision:
        case "accept":
            experiment.accept(asked.words, asked.synset)
        case "reject":
            experiment.reject(asked.words, asked.synset)
        case "skip":
            experiment.skip(asked.words, asked.synset)
        case "drop":
            experiment.drop(asked.words, asked.synset)
        case "spell":
            experiment.respell(", ".join(asked.words), asked.becomes, asked.synset)
        case "gloss":
            experiment.gloss(asked.synset, asked.becomes)
        case "hypernym":
            experiment.hypernym(asked.synset, asked.becomes)
    recorded = experiment.review.ledger.latest
    assert recorded
    return {"id": recorded.id, "synset": recorded.synset}


class UndoParameters(Parameters):
    id: Annotated[Typed, StringConstraints(pattern=r"^[^\s,;]+$")]  # none would mean the last one


@routes.post("/undo")
@with_experiment
def undo(experiment: Experiment) -> list[dict[str, Any]]:
    return records(experiment.undo(UndoParameters.from_body().id))


class DecisionsParameters(Parameters):
    about: Typed = ""
    history: bool = False
    page: Annotated[int, Field(ge=1, le=_MOST_PAGES)] = 1


@routes.get("/decisions")
@with_experiment
def decisions(experiment: Experiment) -> dict[str, Any]:
    asked = DecisionsParameters.from_address()
    end = asked.page * _DECISIONS_OF_A_PAGE
    rows = []
    if any(table.exists() for table in experiment.review.tables):
        rows = records(experiment.decisions(asked.about, end + 1, asked.history))
    page = rows[end - _DECISIONS_OF_A_PAGE : end]
    return {"rows": page, "page": asked.page, "has_next": len(rows) > end}


class ExportParameters(Parameters):
    format: Literal["xml", "tab"] = "xml"
    part: Typed = "whole"
    draft: float | None = None


@routes.get("/export")
@with_experiment
def export(experiment: Experiment) -> dict[str, Any]:
    """The file in base 64, with all that the command would print about it."""
    asked = ExportParameters.from_address()
    with tempfile.TemporaryDirectory() as folder, _logged_warnings() as warnings:
        file = Path(folder, f"wordnet.{asked.format}")
        entries, added = experiment.export_wordnet(file, asked.part, asked.draft)
        content = base64.b64encode(file.read_bytes()).decode()
        notes = [warning.getMessage() for warning in warnings]
    return {"content": content, "entries": entries, "added": added, "notes": notes}


@contextmanager
def _logged_warnings() -> Iterator[list[logging.LogRecord]]:
    handler = BufferingHandler(capacity=sys.maxsize)
    handler.setLevel(logging.WARNING)
    log.addHandler(handler)
    try:
        yield handler.buffer
    finally:
        log.removeHandler(handler)
