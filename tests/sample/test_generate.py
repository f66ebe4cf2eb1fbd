import json
import os
import subprocess
import sys
from collections import Counter

import numpy as np
import pytest
from corpus_samples import FILTERS as FILTER_SETTINGS
from rapidfuzz.distance import Levenshtein

from dmhr.corpus.drops import FILTERS, Drops
from dmhr.corpus.filter_files import kept_sentences
from dmhr.sample.generate import write_sample
from dmhr.sample.lexicon import inflect
from dmhr.tensor.links.accuracy import tuple_table
from dmhr.tokens.encoding import read_conll


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sample")
    write_sample(folder, seed=1)
    return folder


def rows(path):
    return [line.split("\t") for line in path.read_text("utf-8").splitlines()]


@pytest.fixture(scope="module")
def frequencies(sample):
    lemmas = {form.lower(): (lemma, tag[0]) for form, lemma, tag in rows(sample / "lexicon.txt")}
    text = " ".join(json.loads(line)["text"] for (line,) in rows(sample / "corpus.jsonl"))
    words = (word.strip(".,").lower() for word in text.split())
    return Counter(lemmas[word] for word in words if word in lemmas)


@pytest.mark.parametrize(
    ("entry", "kind", "forms"),
    [
        ("knjiga", "things", "knjiga knjige knjigu knjizi"),
        ("kupac:kupc", "people", "kupac kupca kupca kupcu"),
        ("čavao:čavl", "things", "čavao čavla čavao čavlu"),
        ("polje", "places", "polje polja polje polju"),
        ("kupiti", "transitive", "kupiti kupi kupio kupila kupilo"),
        ("ukinuti", "transitive", "ukinuti ukine ukinuo ukinula ukinulo"),
        ("vruć", "adjectives", "vruć vrućeg vruć vrućeg vrućem vruća vruće vruću vrućoj vruće"),
    ],
)
def test_inflection(entry, kind, forms):
    assert " ".join(inflect(entry, kind).forms.values()).startswith(forms)


def test_the_corpus_can_give_500_dimensions(sample, frequencies):
    assert len(rows(sample / "corpus.jsonl")) > 600
    assert sum(count >= 5 for count in frequencies.values()) > 600
    assert frequencies["kupiti", "V"] > 50


def test_synonyms_are_planted_for_each_part_of_speech(sample, frequencies):
    header, *senses = rows(sample / "senses.tsv")
    assert header == ["lemma", "pos", "sense", "gloss"]
    assert any(sense == "2" for _, _, sense, _ in senses)
    pairs = Counter(
        pos
        for lemma, pos, _, gloss in senses
        for other in gloss.partition("; ")[2].split(", ")
        if lemma < other
        and min(frequencies[lemma, pos], frequencies[other, pos]) >= 5
        and Levenshtein.normalized_distance(lemma, other) > 0.5
    )
    assert min(pairs[pos] for pos in "NAV") >= 40


def test_synonyms_share_documents_even_in_500_dimensions(sample):
    lemmas = {form.lower(): lemma for form, lemma, _ in rows(sample / "lexicon.txt")}
    index = {lemma: row for row, lemma in enumerate(dict.fromkeys(lemmas.values()))}
    texts = [json.loads(line)["text"] for (line,) in rows(sample / "corpus.jsonl")]
    counts = np.zeros((len(index), len(texts)))
    for column, text in enumerate(texts):
        for word in text.lower().replace(".", "").replace(",", "").split():
            if word in lemmas:
                counts[index[lemmas[word]], column] += 1
    idf = np.log(len(texts) / np.maximum((counts > 0).sum(axis=1, keepdims=True), 1))
    vectors = np.linalg.svd(counts * idf, full_matrices=False)[0][:, :500]
    pairs = np.array(
        [
            (index[lemma], index[gloss.partition("; ")[2]])
            for lemma, _, _, gloss in rows(sample / "senses.tsv")
            if ";" in gloss
        ]
    )
    targets, answers = vectors[pairs.T]
    others = np.roll(answers, 7, axis=0)
    assert np.mean((targets * answers).sum(axis=1) > (targets * others).sum(axis=1)) > 0.9


def test_tasks_use_the_corpus_s_words(sample, frequencies):
    words = {word for row in rows(sample / "word_pairs.tsv")[1:] for word in row[:2]}
    for (line,) in rows(sample / "analogies.txt"):
        words.update([] if line.startswith(":") else line.split())
    assert sum(frequencies[word, "N"] >= 3 for word in words) > 0.9 * len(words) > 100


def test_the_treebank_has_trees_with_every_link(sample):
    treebank = sample / "treebank.conll"
    assert tuple_table(treebank, treebank, 1, 1)["n"].min() > 0
    summary = read_conll(sample / "test.conll")[1]
    assert (summary.sentences, summary.skipped, summary.scheme) == (100, {}, "setimes")
    lexicon = {(form.lower(), lemma, tag) for form, lemma, tag in rows(sample / "lexicon.txt")}
    assert {(r[1].lower(), r[2], r[4]) for r in rows(treebank) if r[0]} <= lexicon


def test_noise_trips_the_papers_filters_and_little_else(tmp_path):
    write_sample(tmp_path, seed=1, documents=60)
    drops = Drops()
    list(kept_sentences(tmp_path / "corpus.jsonl", FILTER_SETTINGS, drops))
    assert set(FILTERS) - set(drops.counts) == {"garbled", "other_language", "copy"}
    assert drops.counts["kept"].documents == 60


def test_the_files_depend_on_the_seed_alone(tmp_path):
    def files(name, seed, hash_seed):
        code = f"from dmhr.sample.generate import *; write_sample({name!r}, {seed}, 5)"
        env = os.environ | {"PYTHONHASHSEED": hash_seed}
        subprocess.run([sys.executable, "-c", code], cwd=tmp_path, env=env, check=True)
        return {path.name: path.read_bytes() for path in (tmp_path / name).iterdir()}

    assert files("a", 1, "1") == files("b", 1, "2") != files("c", 2, "1")
