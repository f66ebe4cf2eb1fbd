"""Reviewing in a real browser, with and without links to an English wordnet."""

import shutil

import pandas as pd
import pytest
from linking_tools import lexicon_xml
from playwright.sync_api import expect
from served_pages import serving_here

from dmhr import Experiment
from dmhr.api.run_dictionary import RunDictionary
from dmhr.core.storage import fingerprint
from dmhr.dictionary.ili import IliMap
from dmhr.thesaurus.english.lmf import read_lmf
from dmhr.thesaurus.linking.stored import write_links

MARKUP = "<b>a</b> </script>"
ENGLISH = {1: ["vessel"], 10: ["ship"], 11: ["boat"], 12: ["barge"], 13: ["ferry"], 14: ["raft"]}


@pytest.fixture(autouse=True)
def no_download(monkeypatch):
    monkeypatch.setattr(RunDictionary, "_ili_map", lambda _dictionary: IliMap())


@pytest.fixture
def decisions(tmp_path):
    return tmp_path / "decisions.tsv"


@pytest.fixture
def results(small_project):
    return small_project / "results/experiment"


@pytest.fixture
def run(results, decisions):
    return Experiment(results, decisions)


@pytest.fixture
def served(results, decisions):
    with serving_here(Experiment(results, decisions)) as address:
        yield address


def saved(decisions):
    return pd.read_csv(decisions, sep="\t").decision.tolist()


def shown_proposals(page):
    rows = page.locator("[data-proposal]")
    expect(rows.first).to_be_visible()
    return rows.evaluate_all("rows => rows.map(row => row.dataset.proposal.slice(0, -1))")


def best_pairs(run, top):
    pairs = run.candidates(top=top)
    return (pairs.word + "," + pairs.candidate).tolist()


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def enter(page, label, text):
    field = page.get_by_role("textbox", name=label)
    field.fill(text)
    field.press("Enter")


def test_keys_decide_and_undo(page, served, decisions, run):
    first, second, third = best_pairs(run, 3)
    page.goto(f"{served}#/review")
    assert shown_proposals(page)[:3] == [first, second, third]
    page.keyboard.type("arsu")
    expect(page.locator(".proposal").nth(2)).to_be_focused()
    expect(page.get_by_role("status").nth(2)).to_have_text("")
    page.keyboard.type("ks")  # a row holds one decision, so this takes back the rejection
    expect(page.locator(".skipped")).to_have_attribute("data-proposal", f"{second},")
    assert saved(decisions) == ["accept", "reject", "skip", "undo", "undo", "skip"]
    in_force = run.decisions()
    assert in_force.decision.tolist() == ["skip", "accept"]
    assert in_force.words.str.replace(", ", ",").tolist() == [second, first]


def test_buttons_stay_put_under_a_double_tap(page, served, decisions):
    page.goto(f"{served}#/review?kind=pairs")
    row = page.locator(".proposal").first
    reject = row.get_by_role("button", name="Reject")
    reject.scroll_into_view_if_needed()
    places = "nodes => nodes.map(node => node.getBoundingClientRect().toJSON())"
    before, box = page.get_by_role("button").evaluate_all(places), reject.bounding_box()
    for _tap in range(2):
        page.mouse.click(box["x"] + 5, box["y"] + 5)
        expect(row.get_by_role("status")).to_have_text("rejected")
        assert page.get_by_role("button").evaluate_all(places) == before
    page.evaluate("lastSaving")
    assert saved(decisions) == ["reject"]


def test_back_keeps_the_row_and_next_gives_the_next_ones(page, served, run):
    ranking = best_pairs(run, 60)
    page.goto(f"{served}#/review?kind=pairs")
    assert shown_proposals(page) == ranking[:20]
    fifth = page.locator(".proposal").nth(4)
    fifth.get_by_text("Compare").click()
    expect(page.locator("h2")).to_contain_text(" and ")
    page.go_back()
    expect(fifth).to_be_focused()
    expect(fifth).to_be_in_viewport()
    page.keyboard.type("rrn")
    expect(page.locator(".rejected")).to_have_count(0)
    expect(page.locator(".proposal").first).to_have_attribute("data-proposal", f"{ranking[20]},")
    assert shown_proposals(page) == ranking[20:40]
    page.keyboard.type("r" * 20 + "n")  # no row of this page stays in the ranking
    expect(page.locator(".proposal").first).to_have_attribute("data-proposal", f"{ranking[40]},")


def test_a_new_synset_is_edited_and_exported(page, served, run, tmp_path):
    broader = run.synsets("kuća").iloc[0]
    page.goto(f"{served}#/senses?word=brod_N")
    press(page, "Open a new synset")
    enter(page, "A new member", "ladjica, <b>barka, korito")
    enter(page, "Spelling of ladjica", "lađica")
    expect(page.get_by_role("textbox", name="Spelling of lađica")).to_be_visible()
    for member in ("korito", "brod"):
        press(page.get_by_role("form", name=f"Member {member}"), "Drop")
        expect(page.get_by_role("status")).to_have_text(f"Saved: dropped {member}.")
    press(page, "Undo")
    expect(page.get_by_role("textbox", name="Spelling of brod")).to_be_enabled()
    enter(page, "A definition", MARKUP)
    expect(page.locator(".gloss")).to_have_text(MARKUP)
    enter(page, "Find a synset", broader.synset)
    expect(page.locator(".found .proposal").first).to_be_focused()
    page.keyboard.press("h")
    expect(page.get_by_role("status").first).to_contain_text(f"a kind of {broader.members}")
    assert page.locator("b").count() == 0

    (edited,) = run.synsets("lađica_N").itertuples()
    assert set(edited.members.split(", ")) == {"brod", "lađica", "<b>barka"}
    assert (edited.gloss, edited.hypernym) == (MARKUP, broader.synset)

    page.get_by_role("link", name="Export").click()
    with page.expect_download() as download:
        press(page, "Download")
    expect(page.get_by_role("status")).to_contain_text("3 of them new")
    run.export_wordnet(tmp_path / "by_command.xml")
    assert download.value.path().read_bytes() == (tmp_path / "by_command.xml").read_bytes()
    assert "&lt;b&gt;barka" in download.value.path().read_text("utf-8")


def test_a_refused_decision_says_why_and_is_not_marked(page, served, decisions):
    page.goto(f"{served}#/review?kind=pairs")
    row = page.locator(".proposal").first
    expect(row).to_be_visible()
    decisions.write_text("decision\twords\tsynset\nperhaps\tkuća_N, dom_N\t\n", "utf-8")
    press(row, "Accept")
    expect(row.get_by_role("status")).to_contain_text("Not saved")
    expect(page.locator(".accepted")).to_have_count(0)


def test_a_dispute_is_named_by_the_export_and_settled_by_an_undo(page, results, tmp_path):
    tables = [tmp_path / "ana.tsv", tmp_path / "ivo.tsv"]
    Experiment(results, tables[0]).accept("brod_N, kuća_N", by="Ana")
    Experiment(results, tables[1]).reject("brod_N, kuća_N", by=MARKUP)
    both = Experiment(results, tables)
    both.skip("more_N")
    with serving_here(both) as served:
        page.goto(f"{served}#/export")
        press(page, "Download")
        expect(page.get_by_role("status")).to_contain_text("Disputed, and not exported")
        page.get_by_role("link", name="Decisions").click()
        expect(page.locator(".proposal.disputed")).to_have_count(2)
        expect(page.locator(".proposal").last).to_contain_text("skip more")
        press(page.locator(".proposal", has_text=MARKUP), "Undo")
        expect(page.locator(".proposal", has_text="Ana").get_by_role("status")).to_have_text(
            "holds"
        )
        assert page.locator("b").count() == 0
    assert both.decisions("brod").decision.tolist() == ["accept"]


@pytest.fixture
def linked(small_project, run, tmp_path):
    """The run with made-up links, and its three missing words. The first has two senses."""
    results = shutil.copytree(small_project, tmp_path / "project") / "results/experiment"
    nouns = [word for word in run.run.headwords.most_frequent(500) if word.endswith("_N")]
    words = [word for word in nouns if word[0].islower() and not run.review.lexicon.has(word)][:3]
    senses = pd.DataFrame(
        {
            "word": [*words, words[0]],
            "ili": ["i10", "i11", "i12", "i13"],
            "probability": [0.9, 0.8, 0.7, 0.25],
        }
    )
    tables = {
        "senses": senses.assign(count=30, missing=True),
        "translations": pd.DataFrame({"lemma": ["ship"], "word": ["brod_N"]}),
    }
    english = tmp_path / "english.xml"
    english.write_text(lexicon_xml("en", "en", ENGLISH, described=True))
    write_links(results / "links", tables, read_lmf(english), fingerprint(results / "thesaurus"))
    return results, words


def test_missing_words_are_reviewed_with_their_evidence_across_a_restart(page, linked, decisions):
    results, (first, second, third) = linked
    rows = page.locator(".proposal")
    with serving_here(Experiment(results, decisions)) as served:
        page.goto(f"{served}#/review")
        expect(rows).to_have_count(3)
        for evidence in ("90% likely", "English ship", "a kind of thing", "A kind of vessel"):
            expect(rows.first).to_contain_text(evidence)
        expect(rows.first.locator("mark").first).to_contain_text(first[:2], ignore_case=True)
        page.keyboard.type("rso")
        expect(page.locator("h2")).to_contain_text(f"Senses of {third[:-2]}")
        page.keyboard.type("fraft\n")
        expect(page.locator(".found .proposal")).to_be_focused()
        page.keyboard.press("a")
        expect(page.locator(".accepted")).to_contain_text("raft")
        page.go_back()
        expect(rows.nth(2)).to_be_focused()
        states = ["rejected", "skipped", "accepted in another sense"]
        expect(page.get_by_role("status")).to_have_text(states)

    restarted = Experiment(results, decisions)
    assert restarted.decisions()[["decision", "words", "synset"]].values.tolist() == [
        ["accept", third, "i14"],
        ["skip", second, ""],
        ["reject", first, "i10"],
    ]
    with serving_here(restarted) as served:
        page.goto(f"{served}#/review")
        expect(rows).to_have_count(1)
        expect(rows).to_contain_text("English ferry")
        page.get_by_role("link", name="Decisions").click()
        expect(rows).to_have_count(3)
        page.keyboard.type("ju")
        expect(page.locator(".undone")).to_contain_text("skip")
        page.get_by_role("link", name="Missing words").click()
        expect(rows.first).to_contain_text("English boat")
