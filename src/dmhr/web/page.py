"""The explorer as one HTML file: empty for the server, or with the commonest words inside."""

import base64
import gzip
import json
from collections import defaultdict
from typing import Any

import jinja2
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from dmhr.api.experiment import Experiment
from dmhr.api.search import SPELLINGS, ranked
from dmhr.core.progress import tracked
from dmhr.core.spill import release_pages
from dmhr.core.text import lemma_of, plain_verb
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
        run=experiment.run,
        synthetic=SYNTHETIC,
        served=not size,
        has_report=experiment.files.is_scored,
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
    return {"entries": gathered, "readings": _readings(run, known), "spellings": SPELLINGS}


def _readings(run: Experiment, words: set[str]) -> list[tuple[str, list[str]]]:
    """For each lemma and form of these words, what the command line would find."""
    table = pq.read_table(run.files.artefact("forms.parquet"))
    own = table.filter(pc.is_in(table["word"], pa.array(list(words), pa.string())))["form"]
    texts = sorted({*own.to_pylist(), *map(lemma_of, words)})
    as_form: dict[str, dict[str, int]] = defaultdict(dict)
    for row in table.filter(pc.is_in(table["form"], pa.array(texts, pa.string()))).to_pylist():
        as_form[row["form"]][row["word"]] = row["count"]
    return [(text, ranked(text, as_form[text], run.vocabulary.count_of)) for text in texts]
