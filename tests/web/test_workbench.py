"""`dmhr serve` and the offline explorer in a real browser: on `sample`, and on real text."""

import re
import shutil
from pathlib import Path
from typing import NamedTuple

import pandas as pd
import pytest
from playwright.sync_api import expect
from served_pages import serving
from workflows import dmhr

from dmhr import Experiment
from dmhr.web.page import render_explorer


class Corpus(NamedTuple):
    results: Path
    word: str  # a frequent noun's lemma
    other: str  # that of another noun
    other_form: str
    misspelled_other: str


@pytest.fixture(scope="module", params=["sample", "treebank_run"])
def corpus(request):
    results = request.getfixturevalue(request.param)
    if request.param == "sample":
        return Corpus(results, "brod", "kuća", "kuće", "kucu")
    return Corpus(results, "zemlja", "država", "države", "drzave")


@pytest.fixture(scope="module")
def served(corpus, tmp_path_factory):
    with serving(corpus.results, tmp_path_factory.mktemp("served") / "decisions.tsv") as address:
        yield address


@pytest.fixture(params=["served", "offline"])
def either(request, corpus, served):
    return served if request.param == "served" else (corpus.results / "explorer.html").as_uri()


def test_search_agrees_with_the_command_on_the_commonest_forms(page, either, corpus):
    table = pd.read_parquet(corpus.results / "forms.parquet")
    content = table[table.word.str.contains("_[NAVR]$")]
    forms = content.groupby("form")["count"].sum().nlargest(300).index.tolist()
    page.goto(either)
    expect(page.locator("#search")).to_be_enabled()
    script = (
        "forms => Promise.all(forms.map(async text => (await ask('search', {text})).readings[0]))"
    )
    experiment = Experiment(corpus.results)
    assert page.evaluate(script, forms) == [experiment.readings(form)[0] for form in forms]


def test_a_guess_is_offered_and_not_opened(page, either, corpus):
    page.goto(f"{either}#{corpus.word}_N")
    expect(page).to_have_title(re.compile(f"^{corpus.word}"))
    page.keyboard.press("/")
    page.keyboard.type(f"{corpus.misspelled_other}\n")
    expect(page.locator("#matches")).to_contain_text(f"Not found.Did you mean{corpus.other}")
    expect(page.locator("h2")).to_contain_text(corpus.word)
    page.keyboard.press("Enter")
    expect(page.locator("h2")).to_contain_text(corpus.other)
    page.goto(f"{either}#nema_te_N")
    expect(page.locator("h2")).to_have_text("No such word")


def test_a_row_opens_its_sentences_and_a_link_comes_into_view(page, either, corpus):
    row = Experiment(corpus.results).sketch(corpus.word).iloc[0]
    forms = "|".join(Experiment(corpus.results).forms(row.word).form)
    page.goto(f"{either}#{corpus.word}_N")
    page.locator("summary", has_text=row.phrase).first.locator("span").click()
    expect(page.locator("details[open] p").first).to_contain_text(re.compile(forms, re.I))
    page.locator("h3:has-text('Similar words') + .cards a").last.click()
    expect(page.locator("h2")).not_to_contain_text(f"{corpus.word} noun")
    expect(page.locator("h2")).to_be_in_viewport()


def test_a_comparison_leads_to_its_sentences(page, served, corpus):
    page.goto(f"{served}#{corpus.word}_N")
    page.get_by_text("Compare with").click()
    expect(page.get_by_label("Another", exact=True)).to_be_focused()
    page.keyboard.type(f"{corpus.other_form}\n")
    expect(page.locator("h2")).to_have_text(f"{corpus.word} and {corpus.other}")
    count = page.locator(".row small a").first
    expected = count.inner_text()
    count.click()
    expect(page.locator("h2")).to_contain_text(f", {expected} line")


def test_a_concordance_turns_its_pages_by_key(page, served, corpus):
    lines = Experiment(corpus.results).concordance("biti", 25, page=2)
    page.goto(f"{served}#/concordance?text=biti")
    expect(page.locator(".line")).to_have_count(25)
    page.keyboard.press("n")
    expect(page.locator(".paging")).to_contain_text("Page 2")
    expect(page.locator(".line mark")).to_have_text(lines.match.tolist())


def test_a_link_from_another_site_opens_the_page(page, served, corpus, tmp_path):
    notebook = tmp_path / "notebook.html"
    link = f'<meta charset="utf-8"><a href="{served}#{corpus.other}_N">Look it up</a>'
    notebook.write_text(link, "utf-8")
    page.goto(notebook.as_uri())
    page.get_by_text("Look it up").click()
    expect(page.locator("h2")).to_contain_text(f"{corpus.other} noun")


def test_a_review_by_keyboard_survives_a_crash(page, corpus, tmp_path):
    decisions = tmp_path / "decisions.tsv"
    with serving(corpus.results, decisions) as address:
        page.goto(address)
        expect(page.locator("h2")).to_be_visible()
        page.keyboard.press("v")
        expect(page.locator(".proposal").first).to_be_focused()
        before = page.locator(".proposal > :first-child").all_inner_texts()
        page.keyboard.type("ar")
        expect(page.locator(".accepted, .rejected")).to_have_count(2)
    assert sorted(pd.read_csv(decisions, sep="\t").decision) == ["accept", "reject"]
    with serving(corpus.results, decisions) as address:
        page.goto(f"{address}#/review")
        first = page.locator(".proposal > :first-child").first
        expect(first).to_have_text(before[2], use_inner_text=True)


def test_a_table_copies_and_downloads_as_it_is_shown(page, served):
    page.goto(f"{served}report.html")
    expect(page.locator("#answers")).to_contain_text("best model")
    table = page.locator("h3:has-text('Accuracy and coverage') + .scroll")
    shown = [line.split("\t") for line in table.inner_text().strip().splitlines()]
    assert re.fullmatch(r"\d+\.\d \(\d+\.\d to \d+\.\d.*\)", shown[1][1])
    saved = {}
    for name in ("TSV", "LaTeX"):
        with page.expect_download() as download:
            table.locator("+ p").get_by_text(name, exact=True).click()
        saved[name] = download.value.path().read_text("utf-8")
    # In the file, a score and each end of its interval have a column of their own.
    rows = [line.split("\t") for line in saved["TSV"].splitlines()]
    assert [row[0] for row in rows] == [row[0] for row in shown]
    figures = re.findall(r"\d+\.\d", shown[1][1])[:3]
    assert list(map(float, rows[1][1:4])) == list(map(float, figures))
    assert all(figure in saved["LaTeX"] for figure in figures)
    assert page.request.get(served + page.get_by_text("as PDF").first.get_attribute("href")).ok


def test_markup_in_the_corpus_stays_text(page, small_project, tmp_path):
    results, offline = small_project / "results/experiment", tmp_path / "explorer.html"
    offline.write_text(render_explorer(Experiment(results), 200), "utf-8")
    with serving(results, tmp_path / "decisions.tsv") as served:
        for address in (offline.as_uri(), served):
            page.goto(f"{address}#reći_V")
            page.locator("summary", has_text="<b>a</b>").locator("span").click()
            expect(page.locator("details[open]")).to_contain_text("<b>a</b> reče </script>")
            assert page.locator("b").count() == 0
        page.goto(f"{served}#/concordance?text=reče")
        page.locator(".line", has_text="</script>").first.click()
        expect(page.locator(".tokens")).to_contain_text("<b>a</b>")
        assert page.locator("b").count() == 0
        page.goto(f"{served}#/frequency?text=%3Cs/%3E%20containing%20%22reče%22&by=word")
        page.locator("td .count").click()
        expect(page.locator(".chip")).to_contain_text("<b>a</b> reče </script>")
        assert page.locator("b").count() == 0
        page.goto(f"{served}#/keywords?where=source%3Dmarkup")
        expect(page.locator("tbody")).to_contain_text("reći")
        assert page.locator("b").count() == 0


def test_the_page_tells_of_a_new_run_and_then_shows_only_that(page, small_project, tmp_path):
    project = shutil.copytree(small_project, tmp_path / "project")
    markup = project / "markup.conllu"
    with serving(project / "results/experiment", tmp_path / "decisions.tsv") as served:
        page.goto(f"{served}#/concordance?text=reče&where=markup")
        expect(page.locator("h2")).to_contain_text("30 lines")
        expect(page.locator("#notice")).to_be_hidden()

        markup.write_text(markup.read_text("utf-8") * 2, "utf-8")
        dmhr(project, "run", "results/experiment/vocabulary")  # a run that is half done
        page.keyboard.press("n")
        expect(page.locator("#notice")).to_contain_text("is being run again")
        expect(page.locator(".line")).to_have_count(0)

        dmhr(project, "run", "lookups")
        page.keyboard.press("l")
        expect(page.locator("#notice")).to_contain_text("has been run again")
        page.go_back()
        page.get_by_role("button", name="Reload").click()
        expect(page.locator("h2")).to_contain_text("60 lines")
        expect(page.locator("#notice")).to_be_hidden()
