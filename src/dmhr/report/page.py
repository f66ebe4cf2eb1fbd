"""The self-contained HTML report."""

import base64
from pathlib import Path
from typing import Any

import jinja2
import pandas as pd
import yaml

from dmhr.config.definitions import with_members, with_outside_text
from dmhr.core.files import StrPath
from dmhr.core.tables import read_table
from dmhr.evaluation.outside import MARK, marked
from dmhr.evaluation.wrong_answers import RULES
from dmhr.report import glossary, papers, views
from dmhr.report.answers import answers
from dmhr.report.downloads import addresses
from dmhr.report.labels import SYNTHETIC

_TEXT = (
    "model",
    "against",
    "first",
    "second",
    "p",
    "p_holm",
    "level",
    "text",
    "link",
    "pairs",
    "test_set",
)


def read_tables(paths: list[str], run: dict[str, Any]) -> dict[str, pd.DataFrame]:
    outside = with_outside_text(run["settings"], list(run["settings"]["definitions"]))
    return {Path(path).stem: marked(read_table(path, _TEXT), outside) for path in paths}


def render_report(
    run: dict[str, Any], tables: dict[str, pd.DataFrame], figures: list[StrPath]
) -> str:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("dmhr.report", "data"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["number"] = views.number
    environment.tests["cell"] = lambda value: isinstance(value, views.Cell)
    images = {
        Path(path).stem: base64.b64encode(Path(path).read_bytes()).decode() for path in figures
    }
    notes = glossary.explained(
        run["settings"], with_members(run["settings"], run["settings"]["models"])
    )
    return environment.get_template("report.html").render(
        run=run,
        settings=run["settings"],
        settings_text=yaml.safe_dump(run["settings"], allow_unicode=True, sort_keys=False),
        tables=tables,
        images=images,
        views=views,
        rules=RULES,
        caveat=papers.CAVEAT,
        synthetic=SYNTHETIC,
        mark=MARK,
        answers=answers(tables),
        downloads=addresses,
        sets=glossary.SETS,
        models={name: notes[name.removesuffix(MARK)] for name in tables["models"].model},
    )
