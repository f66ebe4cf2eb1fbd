"""The routes that show proposals for the dictionary, and record decisions on them."""

from typing import Any, Literal

import flask

from dmhr.api.experiment import Experiment
from dmhr.web.parameters import Parameters, Typed, records
from dmhr.web.served_run import with_experiment

routes = flask.Blueprint("review", __name__, url_prefix="/api")

_PROPOSALS_OF_A_PAGE = 30
_PAIRS_OF_A_WORD = 6
_SYNSETS_OF_A_WORD = 3


class ProposalsParameters(Parameters):
    word: Typed | None = None
    kind: Literal["pairs", "synsets"] = "pairs"
    pos: Typed | None = None


@routes.get("/proposals")
@with_experiment
def proposals(experiment: Experiment) -> dict[str, Any]:
    """Those for one word, or the best of all."""
    asked = ProposalsParameters.from_address()
    if asked.word:
        return {
            "listed": records(experiment.synsets(asked.word)),
            "pairs": records(experiment.candidates(asked.word, top=_PAIRS_OF_A_WORD)),
            "synsets": records(experiment.attach(asked.word, top=_SYNSETS_OF_A_WORD)),
        }
    if asked.kind == "synsets":
        return {"groups": records(experiment.new_synsets(_PROPOSALS_OF_A_PAGE, asked.pos))}
    return {"pairs": records(experiment.candidates(top=_PROPOSALS_OF_A_PAGE, pos=asked.pos))}


class DecideParameters(Parameters):
    accepted: bool
    words: list[Typed]
    synset: Typed


@routes.post("/decide")
@with_experiment
def decide(experiment: Experiment) -> list[str]:
    asked = DecideParameters.from_body()
    record = experiment.accept if asked.accepted else experiment.reject
    return record(asked.words, asked.synset)
