"""The explorer as one HTML file: empty for the server, or with the commonest words inside."""

import base64
import gzip
import json
from typing import Any

import jinja2
import pyarrow.compute as pc

from dmhr.api.experiment import Experiment
from dmhr.api.search import SPELLINGS
from dmhr.core.progress import tracked
from dmhr.core.spill import release_pages
from dmhr.core.text import plain_verb
from dmhr.report.labels import SYNTHETIC
from dmhr.web.entries import Entries

_RELATIONS, _ROWS = 8, 5


def render_explorer(experiment: Experiment, size: int | None) -> str:
    """Without a `size`, the page asks its server."""
    entries = Entries(experiment)
    data = entries.about() | (_gather(entries, size) if size else {})
    packed = gzip.compress(
        json.dumps(data, ensure_ascii=False, separators=(",", ":")).encode(), 6, mtime=0
    )
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("dmhr.web", "data"), autoescape=True
    )
    return environment.get_template("explorer.html").render(
        run=experiment.run.files.description,
        synthetic=SYNTHETIC,
        served=not size,
        has_report=experiment.run.files.is_scored,
        data=base64.b64encode(packed).decode(),
    )


def _gather(entries: Entries, size: int) -> dict[str, Any]:
    run = entries.run
    words = run.vocabulary.most_frequent(size)
    least, known = run.vocabulary.count_of(words[-1]) if words else 1, set(words)
    frequent = run.index.words.filter(run.index.counts >= least)
    reflexive = frequent.filter(pc.ends_with(frequent, " se_V")).to_pylist()
    words += sorted(word for word in reflexive if plain_verb(word) in known)
    near, gathered = entries.near(words, entries.models), []
    for word in tracked(words, "Gathering", "words"):
        entry = entries.entry(word, _RELATIONS, _ROWS, examples=True)
        entry["near"] = near[word]
        gathered.append((word, entry))
        if len(gathered) % 500 == 1:
            release_pages()
    return {
        "entries": gathered,
        "readings": list(run.words.search.readings_of_all_forms(known).items()),
        "spellings": SPELLINGS,
    }
