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
        self._lock = threading.Lock()
        self._open(experiment)

    def latest_page(self) -> str:
        """While a run is under way, the page opens all the same, and shows the notice."""
        with self._lock, suppress(NotOfThisRun):
            self._follow_new_run()
        return self._page

    @contextmanager
    def answering(self, page_version: str | None, writes: bool) -> Iterator[Experiment]:
        """Lend the latest finished run to one request at a time.

        If a new run changes its files before the answer is ready, a notice takes the answer's
        place. An answer that has written something is never withdrawn so.
        """
        with self._lock:
            try:
                self._follow_new_run()
                files = self._experiment.run.files
                if page_version not in (None, files.version):
                    raise Conflict(_SUPERSEDED)
                files.require_unchanged()
                try:
                    yield self._experiment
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
    """Give a route the experiment, and send what it returns as JSON."""

    @wraps(route)
    def answer() -> flask.Response:
        page_version = flask.request.headers.get(VERSION_HEADER)
        with served_run().answering(page_version, flask.request.method == "POST") as experiment:
            return flask.jsonify(route(experiment))

    return answer
