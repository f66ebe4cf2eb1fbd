"""The run that the server answers from. No answer mixes it with another run of the experiment."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import wraps
from typing import Any

import flask
from werkzeug.exceptions import Conflict, ServiceUnavailable

from dmhr.api.experiment import Experiment
from dmhr.api.folder import NotOfThisRun
from dmhr.web.costly import CostlySearches
from dmhr.web.page import render_explorer

# The page sends the version of the run that it was made from.
VERSION_HEADER = "X-Run-Version"
_UNFINISHED = (
    "The experiment is being run again, or its last run did not finish. "
    "This page can go on when a run has finished."
)
_SUPERSEDED = "The experiment has got further or has been run again. Reload this page to go on."


class ServedRun:
    def __init__(self, experiment: Experiment) -> None:
        # The models and the decisions serve one request at a time. Searches go on side by side.
        self.one_at_a_time = threading.Lock()
        self.costly_searches = CostlySearches()
        self._opening = threading.Lock()
        self._open(experiment)

    def latest_page(self) -> str:
        """While a run is under way, the page opens all the same, and shows the notice."""
        with self._opening, suppress(NotOfThisRun):
            self._follow_new_run()
        return self._page

    @contextmanager
    def answering(self, page_version: str | None, writes: bool) -> Iterator[Experiment]:
        """Lend the latest finished run to a request.

        If a new run changes its files before the answer is ready, a notice takes the answer's
        place. An answer that has written something is never withdrawn so.
        """
        try:
            with self._opening:
                self._follow_new_run()
                experiment = self._experiment
            files = experiment.run.files
            if page_version not in (None, files.version):
                raise Conflict(_SUPERSEDED)
            files.require_unchanged()
            try:
                yield experiment
            finally:
                if not writes:
                    files.require_unchanged()
        except NotOfThisRun as error:
            raise ServiceUnavailable(_UNFINISHED) from error

    def _follow_new_run(self) -> None:
        if self._experiment.run.files.is_superseded():
            self._open(self._experiment.reopened())

    def _open(self, experiment: Experiment) -> None:
        self._page = render_explorer(experiment, None)
        self._experiment = experiment


def served_run() -> ServedRun:
    return flask.current_app.extensions["dmhr"]


def with_experiment(route: Callable[[Experiment], Any]) -> Callable[[], flask.Response]:
    """Give a route the experiment, one request at a time, and send what it returns as JSON."""

    @wraps(route)
    def answer() -> flask.Response:
        page_version = flask.request.headers.get(VERSION_HEADER)
        served, writes = served_run(), flask.request.method == "POST"
        with served.one_at_a_time, served.answering(page_version, writes) as experiment:
            return flask.jsonify(route(experiment))

    return answer


@contextmanager
def searching() -> Iterator[Experiment]:
    """The experiment, for a request that only reads the corpus and may take long."""
    served, page_version = served_run(), flask.request.headers.get(VERSION_HEADER)
    is_abandoned = flask.request.environ.get("waitress.client_disconnected", lambda: False)
    with (
        served.answering(page_version, writes=False) as experiment,
        served.costly_searches.supervising(is_abandoned),
    ):
        yield experiment
