"""`dmhr serve` and the offline explorer in a real browser, on real text."""

import re
import subprocess
from contextlib import contextmanager

import pandas as pd
import pytest
import requests
from playwright.sync_api import expect
from workflows import dmhr_command

from dmhr import Experiment


@contextmanager
def serving(run, decisions):
    command = dmhr_command("serve", "-e", run, "--port", 0, "--decisions", decisions)
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield re.search(r"http\S+", server.stdout.readline())[0]
        finally:
            server.kill()


@pytest.fixture(scope="module")
def served(treebank_run, tmp_path_factory):
    with serving(treebank_run, tmp_path_factory.mktemp("served") / "d.tsv") as address:
        yield address


@pytest.fixture
def page(browser):
    page, errors = browser.new_page(viewport={"width": 375, "height": 700}), []
    page.on("pageerror", lambda error: errors.append(error))
    yield page
    assert not errors and page.evaluate("document.documentElement.scrollWidth") <= 375
    page.close()


@pytest.fixture(params=["served", "offline"])
def either(request, treebank_run, served):
    return served if request.param == "served" else (treebank_run / "explorer.html").as_uri()


def test_search_agrees_with_the_command_on_the_commonest_forms(page, either, treebank_run):
    run, table = Experiment(treebank_run), pd.read_parquet(treebank_run / "forms.parquet")
    content = table[table.word.str.contains("_[NAVR]$")]
    forms = content.groupby("form")["count"].sum().nlargest(500).index.tolist()
    page.goto(either)
    expect(page.locator("#search")).to_be_enabled()
    script = (
        "forms => Promise.all(forms.map(async text => (await ask('search', {text})).readings[0]))"
    )
    assert page.evaluate(script, forms) == [run.readings(form)[0] for form in forms]


def test_a_guess_is_offered_and_not_opened(page, either):
    page.goto(f"{either}#zemlja_N")
    expect(page).to_have_title(re.compile("^zemlja"))
    page.keyboard.press("/")
    page.keyboard.type("drzave\n")
    expect(page.locator("#matches")).to_contain_text("Not found.Did you meandržava")
    expect(page.locator("h2")).to_contain_text("zemlja")
    page.keyboard.press("Enter")
    expect(page.locator("h2")).to_contain_text("država")
    page.goto(f"{either}#nema_te_N")
    expect(page.locator("h2")).to_have_text("No such word")


def test_a_row_opens_its_sentences_and_a_link_comes_into_view(page, either):
    page.goto(f"{either}#godina_N")
    page.locator("summary", has_text="prošle godine").click()
    expect(page.locator("details[open] p").first).to_contain_text(re.compile("prošl. godin", re.I))
    page.locator("h3:has-text('Similar words') + .cards a").last.click()
    expect(page.locator("h2")).not_to_contain_text("godina noun")
    expect(page.locator("h2")).to_be_in_viewport()


def test_markup_in_the_corpus_stays_text(page, served, either):
    page.goto(f"{either}#reći_V")
    page.locator("summary", has_text="<b>a</b>").click()
    expect(page.locator("details[open]")).to_contain_text("<b>a</b> reče </script>")
    page.goto(f"{served}#/concordance?text=reče")
    expect(page.locator(".line").first).to_contain_text("</script>")
    assert page.locator("b").count() == 0


def test_a_comparison_leads_to_its_sentences(page, served):
    page.goto(f"{served}#zemlja_N")
    page.get_by_text("Compare with").click()
    expect(page.get_by_label("Another")).to_be_focused()
    page.keyboard.type("vlade\n")
    expect(page.locator("h2")).to_have_text("zemlja and vlada")
    count = page.locator(".row small a").first
    expected = count.inner_text()
    count.click()
    expect(page.locator("h2")).to_contain_text(f": {expected} lines")


def test_a_review_by_keyboard_survives_a_crash(page, treebank_run, tmp_path):
    with serving(treebank_run, tmp_path / "d.tsv") as address:
        page.goto(address)
        expect(page.locator("h2")).to_be_visible()
        page.keyboard.press("v")
        expect(page.locator(".proposal").first).to_be_focused()
        before = page.locator(".proposal > :first-child").all_inner_texts()
        page.keyboard.type("ar")
        expect(page.locator(".accepted, .rejected")).to_have_count(2)
    assert sorted(pd.read_csv(tmp_path / "d.tsv", sep="\t").decision) == ["accept", "reject"]
    with serving(treebank_run, tmp_path / "d.tsv") as address:
        page.goto(f"{address}#/review")
        expect(page.locator(".proposal > :first-child").first).to_have_text(
            before[2], use_inner_text=True
        )


def test_other_hosts_and_sites_are_refused(served):
    decision = {"accepted": True, "words": ["zemlja", "država"], "synset": ""}
    session = requests.Session()
    session.trust_env = False
    assert session.get(served).ok
    for headers in [
        {"Host": "other.test"},
        {"Origin": "http://other.test"},
        {"Sec-Fetch-Site": "cross-site"},
    ]:
        assert session.get(f"{served}api/start", headers=headers).status_code in (400, 403)
        assert session.post(f"{served}api/decide", json=decision, headers=headers).status_code in (
            400,
            403,
        )
    assert session.post(f"{served}api/decide", data=str(decision)).status_code == 415
    assert session.get(f"{served}api/_run").status_code == 404


def test_a_table_copies_and_downloads_as_it_is_shown(page, served):
    page.goto(f"{served}report.html")
    expect(page.locator("#answers")).to_contain_text("BOW-LMI is the best model")
    table = page.locator("h3:has-text('Accuracy and coverage') + .scroll")
    shown = [line.split("\t") for line in table.inner_text().strip().splitlines()]
    assert re.fullmatch(r"\d+\.\d \(\d+\.\d to \d+\.\d.*\)", shown[1][1])
    saved = {}
    for name in ("TSV", "LaTeX"):
        with page.expect_download() as download:
            table.locator("+ p").get_by_text(name, exact=True).click()
        saved[name] = download.value.path().read_text("utf-8")
    assert [line.split("\t") for line in saved["TSV"].splitlines()] == shown
    assert " & ".join(shown[1]).replace("%", r"\%") in saved["LaTeX"]
    assert page.request.get(served + page.get_by_text("as PDF").first.get_attribute("href")).ok
