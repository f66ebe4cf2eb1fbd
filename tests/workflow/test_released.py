"""What a user stored with an earlier release opens whole, and is not parsed again."""

import tarfile
from collections import Counter

import numpy as np
import pandas as pd
import pytest
import scipy.sparse as sp
from workflows import dmhr

from dmhr import Experiment
from dmhr.errors import InputError
from dmhr.models.contexts.counts import Counts
from dmhr.web.server import create_app


def unpacked(shared, commit, folder):
    """A user's project as that release left it. Its `expected/` has what the release printed."""
    with tarfile.open(shared / f"released/{commit}.tar.xz") as archive:
        # Python has had filters only since 3.11.4, and Debian 12 has 3.11.2.
        archive.extraction_filter = getattr(tarfile, "data_filter", None)
        archive.extractall(folder)
    return folder


@pytest.fixture
def first_release(shared, tmp_path):
    return unpacked(shared, "b16c2bf", tmp_path)


@pytest.fixture
def second_release(shared, tmp_path):
    return unpacked(shared, "26bbdb5", tmp_path)


@pytest.fixture
def assert_as_released(command_in):
    """The neighbours of a word in each model, and the whole tensor."""

    def check(project, word, *options):
        expected = sorted(project.glob("expected/neighbours-*.tsv"))
        assert len(expected) == 3
        for file in expected:
            model = file.stem.removeprefix("neighbours-")
            arguments = "neighbours", word, "-n", 5, "-m", model, "-f", "tsv", *options
            assert command_in(project, *arguments).stdout == file.read_text()
        command_in(project, "export-tensor", "tensor.tsv")
        assert (project / "tensor.tsv").read_bytes() == (
            project / "expected/tensor.tsv"
        ).read_bytes()

    return check


def test_the_first_releases_run_opens_and_a_rerun_makes_the_rest(
    first_release, command_in, assert_as_released
):
    project = first_release
    released_sketch = (project / "expected/sketch.tsv").read_text().splitlines()
    without_examples = [line.rpartition("\t")[0] for line in released_sketch]

    def tuples():
        arguments = "sketch", "akademija_N", "--tensor", "-f", "tsv"
        return command_in(project, *arguments).stdout.splitlines()

    assert_as_released(project, "akademija_N")
    assert tuples() == without_examples
    newer_lookups = ("sketch", "concordance", "forms", "candidates")
    for command in newer_lookups:
        with pytest.raises(InputError, match="run the experiment again"):
            command_in(project, command, "akademija")
    blocks = sorted(project.glob("cache/parses/**/*.zst"))

    dmhr(project, "run", "old.yaml", "results/old/vocabulary")
    log = next(project.glob("results/old/logs/annotate/*/*.log")).read_text()
    # Only the sentences that the filters drop from its two blocks were never parsed before.
    assert "2 blocks parsed, 2 reused" in log
    added = set(project.glob("cache/parses/**/*.zst")) - set(blocks)
    assert all(block.exists() for block in blocks) and len(added) == 2
    with pytest.raises(InputError, match="not from the last finished run"):
        command_in(project, "neighbours", "akademija_N")

    dmhr(project, "run", "old.yaml", "results/old/run.json")
    assert_as_released(project, "akademija_N", "--names")
    assert tuples() == without_examples
    for command in newer_lookups:
        assert len(command_in(project, command, "akademija", "-f", "tsv").stdout.splitlines()) > 1


def test_a_rerun_counts_its_contexts_as_it_did(first_release):
    folder = first_release / "results/old/contexts/window5"
    # The first release stored the entries as two arrays of raw numbers.
    words = np.fromfile(folder / "words.bin", "<i4")
    values = np.fromfile(folder / "values.bin", "<u4")
    old = sp.csr_array((values, words, np.array(Counts(folder).indptr)))
    with pytest.raises(InputError, match="Run the experiment again"):
        next(Counts(folder).batches())

    dmhr(first_release, "run", "old.yaml", "results/old/contexts/window5")
    new = sp.vstack([batch.matrix(old.shape[1]) for batch in Counts(folder).batches()])
    assert old.nnz and (old != new).nnz == 0


def test_the_second_releases_run_answers_until_its_index_is_needed(
    second_release, command_in, assert_as_released
):
    project = second_release
    assert_as_released(project, "vlada")
    for command in ("sketch", "concordance", "frequency", "collocates", "forms"):
        with pytest.raises(InputError, match="new corpus index: run the experiment again"):
            command_in(project, command, "vlada")
    with pytest.raises(InputError, match="is an input"):
        command_in(project, "export-tensor", "sinonimi.csv")
    answer = create_app(Experiment()).test_client().get("/api/entry?word=vlada_N")
    assert "run the experiment again" in answer.json["error"]

    dmhr(project, "run", "stored.yaml", "concordances")
    released = pd.read_csv(project / "expected/concordance.tsv", sep="\t")
    lines = Experiment().concordance("vlada|Vlada", top=None)
    assert Counter(released.match) <= Counter(lines.match)
