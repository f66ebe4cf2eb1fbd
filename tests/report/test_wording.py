"""The report's sentences, from small tables."""

import pandas as pd

from dmhr.config.loading import load_settings
from dmhr.report import glossary, papers, views
from dmhr.report.answers import answers
from dmhr.report.cells import number
from dmhr.tensor.links.patterns import KINDS


def tables(accuracies):
    """One model, on 100 nouns, and on 600 verbs of which it covers half."""
    labels = {"model": "DM", "questions": "test"}
    accuracy = pd.DataFrame(
        {
            "pos": ["N", "V"],
            "n": [100, 600],
            "coverage": [100, 50],
            "accuracy": accuracies,
            **labels,
        }
    )
    summary = pd.DataFrame([{"accuracy": accuracy.accuracy.mean(), "coverage": 57.1, **labels}])
    claim = {"source": "Karan", "finding": "LSA beats RI", "against": "RI", "n": 700}
    claim |= {"difference": 1.0, "ci_low": -1.0, "ci_high": 3.0, "p_holm": "0.4"}
    claims = pd.DataFrame([{"verdict": "not shown", "borderline": False, **claim, **labels}])
    return {"accuracy": accuracy, "summary": summary, "claims": claims}


def test_the_headline_tells_the_mean_from_the_share():
    headline = answers(tables([90.0, 70.0]))[0]
    assert "80.0% on the 57% of the held-out questions that it covers" in headline
    assert "as a mean over nouns and verbs" in headline
    assert "75.0% if every question counts alike" in headline  # 90 nouns and 210 verbs of 400


def test_one_part_of_speech_has_no_mean():
    headline = answers(tables([90.0, None]))[0]
    assert "90.0%" in headline and "mean" not in headline


def test_an_undecided_finding_is_named_in_plain_words():
    undecided = tables([90.0, 70.0])
    assert "neither confirmed nor refuted" in answers(undecided)[1]
    assert views.claims(undecided).test[0].main == "no clear difference"


def test_contexts_are_described_by_their_settings_and_not_by_name():
    recorded = load_settings({}).model_dump(exclude_unset=True)
    recorded["contexts"]["window5"]["size"] = 4
    sentence = glossary.explained(recorded, ["BEST-COUNTS"])["BEST-COUNTS"]
    assert "the words next to it" in sentence and "up to 4 places away" in sentence
    assert "window" not in sentence


def test_every_link_is_explained_and_has_the_papers_figures():
    assert set(", ".join(glossary.LINKS).split(", ")) == set(KINDS)
    assert papers.tuples().link.tolist() == [*KINDS, "All links"]
    assert papers.annotation().iloc[-1].tolist() == ["LAS", 77.5, 68.8]


def test_a_tie_has_no_minus_sign():
    assert number(-0.0) == number(-0.04) == "0.0"
