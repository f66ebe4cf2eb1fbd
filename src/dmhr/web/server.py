"""The explorer on the whole vocabulary, served to this machine's browser alone."""

import json
import threading
from typing import Any

import flask
import pandas as pd
import waitress

from dmhr.api.experiment import Experiment
from dmhr.core.storage import fingerprint
from dmhr.errors import InputError, Unavailable
from dmhr.web.entries import Entries
from dmhr.web.page import render_explorer

_LINES, _PROPOSALS, _LONGEST_TEXT = 25, 30, 300
_SHORT, _LONG = (12, 6), (40, 20)  # a sketch's relations and rows


def _records(table: pd.DataFrame) -> list[dict[str, Any]]:
    return json.loads(table.to_json(orient="records", double_precision=3))


class _Questions:
    """Each public method answers `/api/<its name>`, from the request's parameters."""

    def __init__(self, run: Experiment) -> None:
        self._run, self._entries = run, Entries(run)

    def search(self, text: str) -> Any:
        return self._run.words.suggest(text)._asdict()

    def start(self) -> Any:
        nouns = self._run.vocabulary.most_frequent(1, "N")
        return {"parts": list(self._run.index.offered_parts), "first": nouns[0] if nouns else ""}

    def entry(self, word: str, where: str = "", top: str = "") -> Any:
        run = self._run
        if not (run.index.count_of(word) or word in run.vocabulary.index):
            return None
        # A row's sentences are asked for when it is opened.
        entry = self._entries.entry(word, *(_LONG if top else _SHORT), where, examples=False)
        examples = run.concordance(word, 4, sort="good", where=where) if entry["count"] else None
        entry["examples"] = [] if examples is None else _records(examples)
        return entry | {"near": self._entries.near([word], self._entries.models[:1])[word]}

    def near(self, word: str) -> Any:
        return self._entries.near([word], self._entries.models)[word]

    def concordance(
        self, text: str, page: str = "1", top: str = str(_LINES), **options: Any
    ) -> Any:
        table = self._run.concordance(text, min(int(top), 200), max(int(page), 1), **options)
        return {"lines": _records(table), **table.attrs}

    def compare(self, first: str, second: str, where: str = "") -> Any:
        table = self._run.difference(first, second, 6, 8, where)
        return {"words": [word.word for word in table.attrs["words"]], "rows": _records(table)}

    def keywords(self, where: str, against: str = "") -> Any:
        return _records(self._run.keywords(where, against or None, 50))

    def proposals(self, word: str = "", kind: str = "pairs", pos: str = "") -> Any:
        run = self._run
        if not word and kind == "synsets":
            return {"groups": _records(run.new_synsets(_PROPOSALS, pos or None))}
        if not word:
            return {"pairs": _records(run.candidates(top=_PROPOSALS, pos=pos or None))}
        own = {"listed": run.synsets(word), "pairs": run.candidates(word, top=6)}
        return {
            key: _records(table) for key, table in (own | {"synsets": run.attach(word, 3)}).items()
        }


def create_app(run: Experiment) -> flask.Flask:
    app = flask.Flask(__name__, static_folder=None)
    app.config.update(TRUSTED_HOSTS=["127.0.0.1", "localhost"], MAX_CONTENT_LENGTH=10_000)
    questions, page, lock = _Questions(run), render_explorer(run, None), threading.Lock()
    description = fingerprint(run.run.files.record)

    @app.before_request
    def refuse_other_sites() -> None:
        request = flask.request
        own = f"{request.scheme}://{request.host}"  # raises for a host that is not ours
        foreign = request.headers.get("Sec-Fetch-Site", "none") not in ("none", "same-origin")
        if foreign or request.headers.get("Origin", own) != own:
            flask.abort(403)

    @app.after_request
    def keep_out_of_frames(response: flask.Response) -> flask.Response:
        response.headers["Content-Security-Policy"] = "frame-ancestors 'none'"
        response.headers["X-Content-Type-Options"] = "nosniff"
        response.headers["Cache-Control"] = "no-store"
        return response

    @app.errorhandler(InputError)
    @app.errorhandler(Unavailable)
    @app.errorhandler(OSError)
    def explain(error: Exception) -> Any:
        return {"error": str(error)}, 400

    @app.get("/")
    def explorer() -> str:
        return page

    @app.get("/report.html")
    @app.get("/<any(figures, tables):folder>/<name>")
    def stored(folder: str = "", name: str = "report.html") -> flask.Response:
        return flask.send_from_directory(run.folder.absolute() / folder, name)

    @app.get("/explorer.html")
    def from_the_report() -> Any:
        return flask.redirect("/")

    @app.get("/api/<name>")
    def ask(name: str) -> Any:
        given = {key: value for key, value in flask.request.args.items() if value}
        if name.startswith("_") or not hasattr(questions, name):
            flask.abort(404)
        if any(len(value) > _LONGEST_TEXT for value in given.values()):
            raise InputError(f"a query has at most {_LONGEST_TEXT} characters")
        if fingerprint(run.run.files.record) != description:
            raise InputError("the experiment has been run again: restart `dmhr serve`")
        try:
            with lock:
                return flask.jsonify(getattr(questions, name)(**given))
        except (TypeError, ValueError) as error:
            raise InputError(f"cannot answer this request: {error}") from error

    @app.post("/api/decide")
    def decide() -> Any:
        match flask.request.get_json():
            case {"accepted": bool(accepted), "words": [*words], "synset": str(synset)}:
                with lock:
                    return (run.accept if accepted else run.reject)(map(str, words), synset)
        raise InputError("a decision has `accepted`, `words` and `synset`")

    return app


def serve_forever(run: Experiment, port: int) -> None:
    app = create_app(run)
    try:
        server: Any = waitress.create_server(app, host="127.0.0.1", port=port)
    except OSError as error:
        raise InputError(f"cannot listen on port {port} ({error.strerror}): try --port") from error
    print(
        f"Open http://127.0.0.1:{server.effective_port}/ in your browser. Ctrl+C stops it.",
        flush=True,
    )
    server.run()
