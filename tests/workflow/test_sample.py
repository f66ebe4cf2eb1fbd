"""The plain command, on synthetic text whose synonyms are known."""

from dataclasses import replace

import numpy as np
import pytest
from workflows import snakemake

from dmhr.core.tables import read_table
from dmhr.corpus.drops import FILTERS
from dmhr.evaluation.answers import answer
from dmhr.evaluation.results import load_questions
from dmhr.models.model import Model
from dmhr.tensor.counts import TupleCounts
from dmhr.tensor.links.patterns import KINDS


def test_planted_synonyms_are_found(sample):
    table = read_table(sample / "tables/accuracy.tsv")
    assert " ".join(table) == "model questions pos n accuracy ci_low ci_high coverage"
    mixed = table[table.questions == "mixed"]
    assert mixed.model.nunique() == 17 and set(mixed.pos) == set("NAV") and mixed.n.min() >= 30
    accuracy = mixed.groupby("model").accuracy.mean()
    assert accuracy[["DM", "BOW-LMI", "LSA100D", "LSA100P", "BEST", "SGNS"]].min() > 85
    assert accuracy.drop("FREQ").min() > 45 > accuracy["FREQ"]
    assert ((mixed.ci_low <= mixed.accuracy) & (mixed.accuracy <= mixed.ci_high)).all()


@pytest.mark.parametrize("name", ["DM", "LSA100P"])
def test_shuffled_vectors_score_chance(sample, name):
    model, questions = Model.load(sample / "models" / name), load_questions(sample / "questions")
    shuffles = [np.random.default_rng(seed).permutation(model.words).tolist() for seed in range(10)]
    credits = [answer(replace(model, words=words), questions).credit.mean() for words in shuffles]
    assert np.mean(credits) == pytest.approx(0.25, abs=0.03)


def test_the_papers_filters_and_every_link_is_exercised(sample):
    drops = read_table(sample / "tables/filters.tsv").set_index("reason").sentences
    assert (drops[list(FILTERS)].drop(["garbled", "other_language", "copy"]) > 0).all()
    assert set(TupleCounts.load(sample / "tuple_counts").kinds) >= set(KINDS) - {"Prep"}
    assert len(read_table(sample / "tables/top_tuples.tsv")) == 16


def test_the_report_is_whole_and_says_that_it_is_synthetic(sample):
    page = (sample / "report.html").read_text()
    assert "no evidence about Croatian" in page and "experiment=open" in page
    assert "Synthetic" in (sample / "tables/ABOUT.txt").read_text()
    figures = {path.stem for path in (sample / "figures").glob("*.png")}
    assert figures == {path.stem for path in (sample / "figures").glob("*.pdf")}
    assert page.count('src="data:image/png') == page.count("src=") == len(figures) == 8


def test_udpipes_training_is_followed_in_its_log(sample):
    (log,) = sample.glob("logs/train_udpipe*.log")
    finished = [line for line in log.read_text().splitlines() if "100% done" in line]
    assert [line.split(": ")[1] for line in finished] == [
        f"Training the {part}" for part in ("tagger", "parser")
    ]


def test_snakemakes_own_report_works(checkout):
    snakemake(checkout, "--report", "snakemake.html")
    assert "accuracy.png" in (checkout / "snakemake.html").read_text()
