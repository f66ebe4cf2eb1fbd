"""The explorer as one HTML file: empty for the server, or with the commonest words inside."""

import base64
import gzip
from typing import Any

import jinja2
from pydantic import TypeAdapter

from dmhr.api.experiment import Experiment
from dmhr.api.overview import SketchSize
from dmhr.api.search import SPELLINGS
from dmhr.core.progress import tracked
from dmhr.report.glossary import explained
from dmhr.report.labels import SYNTHETIC
from dmhr.web.entries import packed_neighbours, packed_overview

_OFFLINE_SKETCH = SketchSize(relations=8, rows=5)
_COMPRESSION_LEVEL = 4


def render_explorer(experiment: Experiment, size: int | None) -> str:
    """The page with the `size` commonest words. Without a `size`, the page asks its server."""
    files, data = experiment.run.files, _about_models(experiment)
    if size:
        data |= _offline_data(experiment, size)
    else:
        data["version"] = files.version
    templates = jinja2.Environment(loader=jinja2.PackageLoader("dmhr.web", "data"), autoescape=True)
    return templates.get_template("explorer.html").render(
        run=files.description,
        synthetic=SYNTHETIC,
        served=not size,
        has_report=files.is_scored,
        data=_compressed(data),
    )


def _about_models(experiment: Experiment) -> dict[str, Any]:
    models = experiment.models
    settings = experiment.run.files.description["settings"]
    notes = explained(settings, models.built)
    return {
        "models": models.built,
        "notes": notes,
        "outside": models.with_outside_text,
        "awaits_models": experiment.run.files.awaits_models,
    }


def _offline_data(experiment: Experiment, size: int) -> dict[str, Any]:
    """What the page would otherwise ask of its server."""
    overviews = experiment.overviews
    words = overviews.commonest_words(size)
    neighbours = overviews.neighbours(words, experiment.models.built)
    entries = []
    gathered = overviews.of_many(words, _OFFLINE_SKETCH)
    for word, overview in zip(tracked(words, "Gathering", "words"), gathered, strict=True):
        near = packed_neighbours(neighbours.pop(word))
        entries.append((word, packed_overview(overview) | {"near": near}))
    searched = set(words)
    readings = experiment.words.readings_of_all_forms(searched)
    return {"entries": entries, "readings": list(readings.items()), "spellings": SPELLINGS}


def _compressed(data: dict[str, Any]) -> str:
    text = TypeAdapter(dict).dump_json(data)  # several times as quick as `json.dumps`
    return base64.b64encode(gzip.compress(text, _COMPRESSION_LEVEL, mtime=0)).decode()
