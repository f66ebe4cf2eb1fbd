"""The self-contained HTML report."""

import base64
from functools import partial
from pathlib import Path
from typing import NamedTuple

import jinja2
import pandas as pd
import yaml

from dmhr.core.files import StrPath
from dmhr.core.tables import read_table
from dmhr.evaluation.outside import MARK, marked
from dmhr.evaluation.wrong_answers import RULES
from dmhr.report import figures, glossary, papers, views
from dmhr.report.answers import answers
from dmhr.report.canvas import for_phone
from dmhr.report.cells import Cell, heading, number
from dmhr.report.downloads import addresses
from dmhr.report.labels import SYNTHETIC
from dmhr.report.run import RunRecord

# These stay text even where they look like numbers.
_TEXT_COLUMNS = (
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


def read_tables(paths: list[str], run: RunRecord) -> dict[str, pd.DataFrame]:
    """The tables by name, with the mark on each model that knows outside text."""
    outside = run.settings.with_outside_text(run.settings.definitions)
    return {Path(path).stem: marked(read_table(path, _TEXT_COLUMNS), outside) for path in paths}


class _Image(NamedTuple):
    """A figure's two PNG files, in base 64."""

    wide: str
    narrow: str


def _image(path: Path, tables: dict[str, pd.DataFrame], synthetic: bool) -> _Image:
    narrow = for_phone(partial(getattr(figures, path.stem), tables), synthetic)
    return _Image(base64.b64encode(path.read_bytes()).decode(), base64.b64encode(narrow).decode())


def render_report(
    run: RunRecord, tables: dict[str, pd.DataFrame], figure_files: list[StrPath]
) -> str:
    images = {path.stem: _image(path, tables, run.synthetic) for path in map(Path, figure_files)}
    written_settings = run.settings.model_dump(exclude_unset=True)
    contexts = glossary.contexts_in_words(written_settings)
    models = {
        name: glossary.sentence(run.settings.definitions[name.removesuffix(MARK)], contexts)
        for name in tables["models"].model
    }
    return _template().render(
        run=run,
        settings=run.settings,
        settings_text=yaml.safe_dump(written_settings, allow_unicode=True, sort_keys=False),
        tables=tables,
        images=images,
        views=views,
        rules=RULES,
        papers=papers,
        caveat=papers.CAVEAT,
        synthetic=SYNTHETIC,
        mark=MARK,
        answers=answers(tables),
        downloads=addresses,
        glossary=glossary,
        contexts=contexts,
        models=models,
    )


def _template() -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("dmhr.report", "data"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["number"] = number
    environment.filters["heading"] = heading
    environment.tests["cell"] = lambda value: isinstance(value, Cell)
    return environment.get_template("report.html")
