"""A table's address gives one page of it as JSON, and with `.csv` or `.xlsx` the whole of it."""

import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Annotated, Any, ClassVar, TypeVar

import flask
import pandas as pd
from pydantic import Field

from dmhr.api.experiment import Experiment
from dmhr.api.sheets import MEDIA_TYPES, Rows, write_sheet
from dmhr.index.query.limits import supervisor
from dmhr.web.parameters import Parameters, records
from dmhr.web.served_run import searching

_ROWS_BETWEEN_CHECKS = 1000


class Paged(Parameters):
    page_size: ClassVar[int] = 100
    page: Annotated[int, Field(ge=1, le=10**6)] = 1

    @property
    def rows_needed(self) -> int:
        """To fill this page, and to know whether another follows."""
        return self.page * self.page_size + 1


Asked = TypeVar("Asked", bound=Parameters)
AskedPage = TypeVar("AskedPage", bound=Paged)


def add_table(
    routes: flask.Blueprint,
    name: str,
    parameters: type[AskedPage],
    make_table: Callable[[Experiment, AskedPage, int | None], pd.DataFrame],
) -> None:
    """`make_table` is told how many rows are needed, or None for all."""

    def one_page() -> flask.Response:
        asked = parameters.from_address()
        with searching() as experiment:
            table = make_table(experiment, asked, asked.rows_needed)
            return flask.jsonify(facts_of(experiment, table) | _page_of(table, asked))

    routes.add_url_rule(f"/{name}", name, one_page)
    add_download(routes, name, parameters, lambda run, asked: Rows.of(make_table(run, asked, None)))


def add_download(
    routes: flask.Blueprint,
    name: str,
    parameters: type[Asked],
    make_rows: Callable[[Experiment, Asked], Rows],
) -> None:
    def download(kind: str) -> flask.Response:
        """The file is whole before any of it is sent, so a failure never leaves half a table."""
        asked = parameters.from_address()
        file = tempfile.TemporaryFile()  # noqa: SIM115 (the response closes it)
        try:
            with searching() as experiment:
                table = make_rows(experiment, asked)
                write_sheet(replace(table, rows=_supervised(table.rows)), file, kind)
        except BaseException:
            file.close()
            raise
        file.seek(0)
        response = flask.send_file(file, as_attachment=True, download_name=f"{name}.{kind}")
        response.content_type = MEDIA_TYPES[kind]
        return response

    routes.add_url_rule(f"/{name}.<any(csv, xlsx):kind>", f"{name}_download", download)


def facts_of(experiment: Experiment, table: pd.DataFrame) -> dict[str, Any]:
    """The table's `attrs`, with all else that each typed word may have meant."""
    words = []
    for typed, word, readings in table.attrs.get("words", []):
        others = [*readings, *experiment.words.commoner_spellings(typed, word)]
        words.append({"typed": typed, "word": word, "others": others})
    return {**table.attrs, "words": words}


def _page_of(table: pd.DataFrame, asked: Paged) -> dict[str, Any]:
    """`size` is the number of rows on all pages, where that is known."""
    end = asked.page * asked.page_size
    answer = {
        "rows": records(table[end - asked.page_size : end]),
        "size": table.attrs.get("rows"),
        "page": asked.page,
        "page_size": asked.page_size,
        "has_next": len(table) > end,
    }
    if table.attrs.get("in_time"):
        answer["chart"] = records(table[table.value != ""])
    return answer


def _supervised(rows: Iterable[Sequence[object]]) -> Iterator[Sequence[object]]:
    """Writing a long table counts as a costly search."""
    for number, row in enumerate(rows):
        if number % _ROWS_BETWEEN_CHECKS == 0:
            supervisor.get()(0)
        yield row
