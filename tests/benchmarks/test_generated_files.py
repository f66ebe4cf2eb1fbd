from collections import Counter

import pyarrow.parquet as pq
import pytest
from corpus_samples import FILTERS

from dmhr.benchmarks import generated_files, tuples
from dmhr.benchmarks.generated_files import (
    write_parsed_corpus,
    write_raw_corpus,
    write_vertical_corpus,
)
from dmhr.corpus.drops import Drops
from dmhr.corpus.filter_files import kept_sentences
from dmhr.tensor.links.patterns import KINDS
from dmhr.tokens.encoding import encode, read_conll


def test_both_sides_of_the_benchmark_read_every_token(tmp_path):
    (path,) = write_parsed_corpus(tmp_path, 5000, seed=1)
    assert 5000 <= tuples.ours(path, tmp_path) == tuples.peer(path) < 5020
    assert set(pq.read_table(tmp_path / "tuples.parquet")["kind"].to_pylist()) == set(KINDS)


def test_the_shape_of_the_corpus(tmp_path, monkeypatch):
    monkeypatch.setattr(generated_files, "FILE_TOKENS", 60_000)
    monkeypatch.setattr(generated_files, "CHUNK_TOKENS", 25_000)
    paths = write_parsed_corpus(tmp_path, 150_000, seed=1)
    summary = encode(paths, tmp_path / "tokens.parquet")
    assert len(paths) == 3 and 150_000 <= summary.tokens < 150_020
    assert summary.skipped == {} and not any(summary.tokens_without.values())

    table = pq.read_table(tmp_path / "tokens.parquet").to_pydict()
    assert 150_000 / len(set(table["document"])) == pytest.approx(240, rel=0.1)
    assert 150_000 / len(set(table["paragraph"])) == pytest.approx(45, rel=0.1)
    words = Counter(table["word"])
    assert 3 < len(words) / len(set(table["word"][:15_000])) < 5
    entries = (tmp_path / "dictionary.tab").read_text("utf-8").splitlines()[1:]
    assert all(words[entry.split("\t")[2] + "_N"] > 20 for entry in entries[:2])
    assert len({entry.split("\t")[2] for entry in entries}) == len(entries)


def test_the_seed_fixes_the_corpus_and_nothing_changes_the_dictionary(tmp_path):
    runs = [(1, 2000), (1, 2000), (2, 2000), (1, 9000)]
    paths = [write_parsed_corpus(tmp_path / str(i), n, s)[0] for i, (s, n) in enumerate(runs)]
    assert paths[0].read_bytes() == paths[1].read_bytes() != paths[2].read_bytes()
    assert len({(path.parent / "dictionary.tab").read_bytes() for path in paths}) == 1


def test_raw_text_is_the_same_text_and_passes_the_filters(tmp_path):
    (raw,) = write_raw_corpus(tmp_path, 20_000, seed=1)
    (parsed,) = write_parsed_corpus(tmp_path, 20_000, seed=1)
    kept = " ".join(kept_sentences(raw, FILTERS, Drops())).lower().split()
    forms = Counter(read_conll(parsed)[0]["form"].to_pylist())
    assert (Counter(kept) & forms).total() > 0.98 * forms.total()


def test_vertical_text_regroups_into_the_same_documents(tmp_path):
    (vertical,) = write_vertical_corpus(tmp_path, 20_000, seed=1)
    (raw,) = write_raw_corpus(tmp_path, 20_000, seed=1)
    sentences = [list(kept_sentences(path, FILTERS, Drops())) for path in (vertical, raw)]
    shuffled, ordered = ([sentence.lower() for sentence in kept] for kept in sentences)
    assert shuffled != ordered and sorted(shuffled) == sorted(ordered)
