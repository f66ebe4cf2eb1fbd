"""What the English wordnet costs: preparing it once, and a word's proposals on the page."""

import os
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from dmhr.api.experiment import Experiment
from dmhr.api.proposals import Proposals
from dmhr.benchmarks.measure import PeerRow, measure, row
from dmhr.config import labse
from dmhr.config.home import CACHE
from dmhr.core.text import pos_of
from dmhr.errors import InputError

_WORDS = 100
_PROPOSALS = 5


def _missing_words(run: Experiment) -> list[str]:
    """This also opens the links, as the page's first request does."""
    return run.attach(None, _WORDS).word.tolist()


def linked_proposals(results: Path) -> Callable[[], Any]:
    run = Experiment(results)
    words = _missing_words(run)
    run.attach(words[0])
    return lambda: [run.attach(word, _PROPOSALS) for word in words]


def unlinked_proposals(results: Path) -> Callable[[], Any]:
    run = Experiment(results)
    proposals = Proposals(run.run, run.words, run.models, run.review)
    words = [word for word in _missing_words(run) if word in run.headwords.index]
    for word in {pos_of(word): word for word in words}.values():  # these fill a cache
        proposals.synsets_for(word, set())
    return lambda: [next(proposals.synsets_for(word, set()), None) for word in words]


def _english_side(project: Path) -> float:
    """The CPU seconds that it takes, with the cache of the current folder."""
    from dmhr.models.encoders.cache import encodings
    from dmhr.models.encoders.labse import Labse
    from dmhr.thesaurus.english.cache import open_english_wordnet
    from dmhr.thesaurus.linking.concepts import EnglishSide

    started = time.process_time()
    EnglishSide(open_english_wordnet(), partial(encodings, Labse(project / labse.FOLDER)))
    return time.process_time() - started


def preparation(project: Path, working_folder: Path) -> Callable[[], float]:
    os.chdir(working_folder)
    return partial(_english_side, project)


def run(results: Path) -> list[PeerRow]:
    """The experiment must have its links, from the Open English Wordnet."""
    if not Experiment(results).review.links:
        raise InputError(f"{results} has no links: make the target `links` first")
    project = results.absolute().parents[1]
    with tempfile.TemporaryDirectory(dir=project / CACHE) as folder:
        Path(folder, CACHE).mkdir()
        Path(folder, CACHE, "downloads").symlink_to(project / CACHE / "downloads")
        first = measure(preparation, project, Path(folder), cores=1)
        again = measure(preparation, project, Path(folder), cores=1)
    linked = measure(linked_proposals, results, repeats=3)
    unlinked = measure(unlinked_proposals, results)
    cpu_minutes = f"{first.answer / 60:.1f} CPU minutes the first time"
    each = f"{1000 * linked.seconds / len(linked.answer):.0f} ms for a word"
    workload = f"{results.name}: {len(linked.answer)} missing words"
    return [
        row("english", "the same without its cache", again, first, cpu_minutes, "OEWN 2024"),
        row("linking", "proposals without links", linked, unlinked, each, workload),
    ]
