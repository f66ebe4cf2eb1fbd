"""The explorer on the whole vocabulary, served to this machine's browser alone."""

from dataclasses import asdict
from typing import Any

import flask
import waitress
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import Forbidden, HTTPException, InternalServerError

from dmhr.api.experiment import Experiment
from dmhr.errors import InputError, Unavailable
from dmhr.index.query.syntax import QueryError
from dmhr.web import decision_routes, list_routes, lookup_routes, query_routes, review_routes
from dmhr.web.served_run import ServedRun, served_run

_HOST = "127.0.0.1"
_MOST_BODY_BYTES = 10_000
_THREADS = 8  # several more than the costly searches that may run at once

pages = flask.Blueprint("pages", __name__)


def serve_forever(experiment: Experiment, port: int) -> None:
    app = create_app(experiment)
    try:
        # By reading ahead, the server notices when a page stops waiting for a search.
        server: Any = waitress.create_server(
            app, host=_HOST, port=port, threads=_THREADS, channel_request_lookahead=1
        )
    except OSError as error:
        raise InputError(f"cannot listen on port {port} ({error.strerror}): try --port") from error
    address = f"http://{_HOST}:{server.effective_port}/"
    print(f"Open {address} in your browser. Ctrl+C stops it.", flush=True)
    server.run()


def create_app(experiment: Experiment) -> flask.Flask:
    app = flask.Flask(__name__, static_folder=None)
    app.config.update(
        TRUSTED_HOSTS=[_HOST, "localhost"],
        MAX_CONTENT_LENGTH=_MOST_BODY_BYTES,
        RUN_FOLDER=experiment.folder.absolute(),
    )
    app.extensions["dmhr"] = ServedRun(experiment)
    app.register_blueprint(pages)
    for module in (lookup_routes, query_routes, list_routes, review_routes, decision_routes):
        app.register_blueprint(module.routes)
    app.before_request(_refuse_other_sites)
    app.after_request(_add_safety_headers)
    app.register_error_handler(QueryError, _point_at_mistake)
    app.register_error_handler(InputError, _explain_mistake)
    app.register_error_handler(Unavailable, _explain_mistake)
    app.register_error_handler(HTTPException, _explain_refusal)
    app.register_error_handler(InternalServerError, _explain_failure)
    return app


@pages.get("/")
def explorer() -> str:
    return served_run().latest_page()


@pages.get("/explorer.html")
def explorer_from_the_report() -> ResponseReturnValue:
    return flask.redirect("/")


@pages.get("/report.html")
def report() -> flask.Response:
    return flask.send_from_directory(flask.current_app.config["RUN_FOLDER"], "report.html")


@pages.get("/<any(figures, tables):folder>/<name>")
def file_of_the_report(folder: str, name: str) -> flask.Response:
    return flask.send_from_directory(flask.current_app.config["RUN_FOLDER"] / folder, name)


def _refuse_other_sites() -> None:
    """Another site, such as a notebook, may link to a page. It may not read or write anything."""
    request = flask.request
    our_origin = f"{request.scheme}://{request.host}"  # raises for a host that is not ours
    from_here = (
        request.headers.get("Sec-Fetch-Site", "none") in ("none", "same-origin")
        and request.headers.get("Origin", our_origin) == our_origin
    )
    opens_a_page = (
        request.blueprint == pages.name and request.headers.get("Sec-Fetch-Dest") == "document"
    )
    if not (from_here or opens_a_page):
        raise Forbidden("requests from other sites are refused")


def _add_safety_headers(response: flask.Response) -> flask.Response:
    response.headers["Content-Security-Policy"] = "frame-ancestors 'none'"
    # A site that opened the page keeps no hold on its window.
    response.headers["Cross-Origin-Opener-Policy"] = "same-origin"
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Cache-Control"] = "no-store"
    return response


def _explain_mistake(error: Exception) -> ResponseReturnValue:
    return {"error": str(error)}, 400


def _point_at_mistake(error: QueryError) -> ResponseReturnValue:
    place = asdict(error.position) if error.position.query else None
    return {"error": error.problem, "place": place}, 400


def _explain_refusal(error: HTTPException) -> ResponseReturnValue:
    return {"error": error.description}, error.code or 400


def _explain_failure(error: InternalServerError) -> ResponseReturnValue:
    """Flask has logged the traceback by now."""
    if isinstance(error.original_exception, OSError):  # such as a full disk
        return {"error": str(error.original_exception)}, 500
    return {"error": "This is a fault in dmhr. The terminal of `dmhr serve` has the details."}, 500
