"""What a user stored with the first release opens whole, and is not parsed again."""

import tarfile

import numpy as np
import pytest
import scipy.sparse as sp
from workflows import dmhr

from dmhr.errors import InputError
from dmhr.models.contexts.counts import Counts


@pytest.fixture
def stored(shared, tmp_path):
    with tarfile.open(shared / "released/b16c2bf.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    return tmp_path


def assert_expected_outputs(folder, *options):
    expected = folder / "expected"
    for model in ("DM", "LSA100P", "RI100W"):
        shown = dmhr(
            folder, "neighbours", "akademija_N", "-n", 5, "-m", model, "-f", "tsv", *options
        ).stdout
        assert shown == (expected / f"neighbours-{model}.tsv").read_text()
    dmhr(folder, "export-tensor", "tensor.tsv")
    assert (folder / "tensor.tsv").read_bytes() == (expected / "tensor.tsv").read_bytes()


def test_it_answers_as_it_did_and_a_rerun_parses_no_block(stored):
    assert_expected_outputs(stored)
    sketch = (stored / "expected/sketch.tsv").read_text()
    assert dmhr(stored, "sketch", "akademija_N", "-f", "tsv").stdout == sketch
    assert "akademija_N" in dmhr(stored, "candidates", "akademija").stdout
    assert "lmi_first" in dmhr(stored, "difference", "akademija", "galerija").stdout
    assert (
        "Run the experiment again" in dmhr(stored, "concordance", "akademija", check=False).stderr
    )
    blocks = sorted(stored.glob("cache/parses/**/*.zst"))

    dmhr(stored, "run", "old.yaml", "results/old/vocabulary")
    assert (
        "0 blocks parsed, 2 reused"
        in next(stored.glob("results/old/logs/annotate/*/*.log")).read_text()
    )
    assert sorted(stored.glob("cache/parses/**/*.zst")) == blocks
    halfway = dmhr(stored, "neighbours", "akademija_N", check=False)
    assert halfway.returncode and "not from the last finished run" in halfway.stderr

    dmhr(stored, "run", "old.yaml", "results/old/run.json")
    assert_expected_outputs(stored, "--names")
    tuples = dmhr(stored, "sketch", "akademija_N", "--tensor", "-f", "tsv").stdout
    assert tuples.splitlines() == [line.rpartition("\t")[0] for line in sketch.splitlines()]


def test_a_rerun_counts_its_contexts_as_it_did(stored):
    folder = stored / "results/old/contexts/window5"
    # The first release stored the entries as two arrays of raw numbers.
    words = np.fromfile(folder / "words.bin", "<i4")
    values = np.fromfile(folder / "values.bin", "<u4")
    old = sp.csr_array((values, words, np.array(Counts(folder).indptr)))
    with pytest.raises(InputError, match="Run the experiment again"):
        next(Counts(folder).batches())

    dmhr(stored, "run", "old.yaml", "results/old/contexts/window5")
    new = sp.vstack([batch.matrix(old.shape[1]) for batch in Counts(folder).batches()])
    assert old.nnz and (old != new).nnz == 0
