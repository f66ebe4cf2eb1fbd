"""The report and the explorer in a real browser."""

import re
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from dmhr import Experiment
from dmhr.core.tables import read_table
from dmhr.report.page import read_tables, render_report
from dmhr.report.run import RunRecord

MARKUP = "<b>a</b></script>"


@contextmanager
def opened(browser, file, width=1280):
    page = browser.new_context(viewport={"width": width, "height": 800}, offline=True).new_page()
    errors = []
    page.on("pageerror", lambda error: errors.append(error))
    page.goto(file.as_uri())
    yield page
    assert not errors
    page.close()


def test_search_by_form_shows_sketch_neighbours_and_questions(browser, sample):
    with opened(browser, sample / "explorer.html") as page:
        page.fill("#search", "Kupio")
        page.press("#search", "Enter")
        expect(page.locator("h2")).to_contain_text("kupiti")
        page.get_by_text("Under the other models").click()
        card = page.locator(".card", has=page.locator("h4", has_text=re.compile("^DM")))
        expect(shown := card.locator("li > :first-child")).to_have_count(10)
        expected = Experiment(sample).neighbours("kupiti", "DM").word.str[:-2].tolist()
        assert shown.all_inner_texts() == expected
        expect(page.locator("main")).to_contain_text("objects")
        shown.first.click()
        expect(page.locator("h2")).to_contain_text(expected[0])
        page.go_back()
        expect(page.locator("h2")).to_contain_text("kupiti")
        page.fill("#search", "qqqq")
        expect(page.locator("#matches")).to_contain_text("Not found")

        asked = read_table(sample / "questions/first_draw.tsv").iloc[0]
        page.goto(f"{page.url.split('#')[0]}#{asked.target}")
        page.get_by_text(re.compile(r"^Show \d")).click()
        expect(page.locator(".correct").first).to_contain_text(asked.answer[:-2])


@pytest.mark.parametrize("name", ["explorer.html", "report.html"])
def test_pages_fit_a_phone(browser, sample, name):
    with opened(browser, sample / name, 375) as page:
        expect(page.locator("h2").first).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") <= 375


def test_markup_in_words_stays_text_in_the_report(sample):
    tables = read_tables(
        list((sample / "tables").glob("*.tsv")), RunRecord.load(sample / "run.json")
    )
    tables["top_tuples"]["word"] = tables["filter_examples"]["text"] = MARKUP
    page = render_report(RunRecord.load(sample / "run.json"), tables, [])
    assert "&lt;b&gt;a" in page and "<b>" not in page


def test_the_table_of_usage_has_every_job_and_the_report_those_before_it(browser, sample):
    with opened(browser, sample / "report.html") as page:
        cells = page.locator("h3:text-is('Time and memory') + p + .scroll td:first-child")
        shown = set(cells.all_inner_texts())
    rules = set(read_table(sample / "tables/usage.tsv").rule)
    assert "figures" in shown and rules - shown == {"explorer", "report_page"}


def test_counts_are_whole_and_parts_of_speech_keep_their_order(browser, sample):
    with opened(browser, sample / "report.html") as page:
        counts = page.locator("h3:text-is('Questions') + .scroll td:not(.text)").all_inner_texts()
        assert any(counts) and not any("." in text for text in counts)
        redraws = page.locator("h3:text-is('Redrawn distractors') + p + .scroll th")
        assert redraws.all_inner_texts() == ["model", "N", "A", "V"]


def test_a_phone_shows_whole_findings_and_figures(browser, sample):
    with opened(browser, sample / "report.html", 375) as page:
        for part in ("h3:text('findings hold') + p + .scroll td", "img"):
            right_edges = page.eval_on_selector_all(
                part, "all => all.map(each => each.getBoundingClientRect().right)"
            )
            assert max(right_edges) <= 375


def test_downloads_have_names_of_their_own_and_the_papers_tables_are_among_them(sample):
    names = re.findall(r'download="(.*?)"', (sample / "report.html").read_text("utf-8"))
    assert len(names) == len(set(names))
    assert {"snajder-table-1-as-shown.tex", "snajder-table-2-as-shown.tsv"} <= set(names)
