"""A linguist's questions, asked in a browser. The corpus and its counts are in conftest.py."""

import json
import re

import pandas as pd
import pytest
from indexed_files import indexed
from playwright.sync_api import expect
from served_pages import DESKTOP, PHONE, serving, serving_here

from dmhr import Experiment
from dmhr.index.query import limits


@pytest.fixture(scope="module")
def served(grammar):
    with serving_here(Experiment(grammar)) as address:
        yield address


def search(page, text):
    expect(page.locator("#entry")).to_have_attribute("aria-busy", "false")
    page.get_by_label("Search", exact=True).fill(text)
    page.keyboard.press("Enter")


def open_panel(page, title):
    page.locator(".panel > summary", has_text=title).click()


def open_tab(page, title):
    page.locator(".tabs").get_by_text(title).click()
    expect(page.locator(".tabs [aria-current]")).to_have_text(title)


def expect_lines(page, count):
    expect(page.locator("h2 .total")).to_have_text(re.compile(f"^{count} lines?$"))


def expect_table(page, counts):
    """`counts` goes from the first cell of each row to the second, in the order of the rows."""
    expect(page.locator("td:nth-child(1)")).to_have_text(list(counts))
    expect(page.locator("td:nth-child(2)")).to_have_text(list(map(str, counts.values())))


def test_trebati_with_da_against_the_infinitive_by_source(page, served):
    page.goto(f"{served}#/help")
    page.locator(".example", has_text='lc="da"').click()
    expect_table(page, {"novels": 3, "news": 1})
    search(page, '[lemma="trebati"] [tag="Vmn"]')  # the view keeps its grouping
    expect_table(page, {"news": 5, "novels": 2})


def test_verbs_that_govern_the_instrumental(page, served):
    page.goto(served)
    search(page, '[tag="N...i.*" & head.tag="V.*"]')
    open_tab(page, "Frequency")
    page.get_by_label("Frequency by").select_option(label="lemma of the head")
    expect_table(page, {"upravljati": 5, "ići": 3, "vladati": 3})
    open_panel(page, "Filter")
    page.get_by_label("Drop lines with").fill('[tag="Si"]')
    page.get_by_label("Window of the filter").select_option(label="3 to the left")
    page.get_by_role("button", name="Filter").click()
    expect_table(page, {"upravljati": 5, "vladati": 3})
    page.get_by_label("Remove: without").click()
    expect_lines(page, 11)


def test_nouns_in_ica(page, served):
    page.goto(f"{served}#/wordlist?pos=N")
    page.get_by_label("Pattern").fill("*ica")
    page.keyboard.press("Enter")
    expect_table(page, {"učenica noun": 10, "ministrica noun": 5, "kraljica noun": 3})
    expect(page.locator("a.documents")).to_have_text(["4", "2", "1"])
    page.locator("a.documents").first.click()
    expect(page.locator("td:nth-child(2)")).to_have_text(["5", "2", "2", "1"])


def test_all_lines_of_a_word_with_context_in_a_spreadsheet(page, served):
    page.goto(served)
    search(page, "stopu")
    expect(page.locator("h2")).to_contain_text("stopa noun")
    open_tab(page, "Lines")
    page.get_by_label("Context").select_option("1")
    expect(page.locator(".line").first).to_contain_text("brodom Vlada diže")
    expect(page.locator(".line")).to_have_count(25)
    with page.expect_download() as download:
        page.get_by_role("link", name="xlsx").click()
    lines = pd.read_excel(download.value.path(), engine="openpyxl")
    assert len(lines) == lines.sentence.nunique() == 32
    assert lines.left[0] == "Ministrica upravlja brzim brodom Vlada diže kamatnu "
    assert (lines.match[0], lines.right[0]) == ("stopu", " Vlada diže kamatnu stopu")


@pytest.mark.parametrize(
    "view",
    [
        "word?word=brz_A",
        "word?word=ići_V&where=source=novels",
        "sketch?text=kamatnu stopu&where=news",
        "compare?first=ići&second=trebati",
        "keywords?where=source=novels",
        "keywords?where=news&against=source=novels",
        "terms?where=news",
        "wordlist?pos=V&where=novels",
        "frequency?text=ići&by=tag&near=trebati",
        "frequency?text=* stopa|učenica&by=source&sample=20",
        "frequency?text=učenica&by=head.lemma&row=source=news",
        "collocates?text=vlada&window=0,3&sample=9&seed=4",
    ],
)
def test_every_count_opens_exactly_its_lines(page, served, view):
    page.goto(f"{served}#/{view}")
    expect(page.locator("main > :not(h2) a.count").first).to_be_visible()
    expect(page.locator("td.number:nth-child(2):not(:has(a.count))")).to_have_count(0)
    counts = page.eval_on_selector_all("a.count", "links => links.map(a => [a.hash, a.text])")
    for address, count in counts:
        page.evaluate("async hash => { history.pushState(null, '', hash); await show(); }", address)
        shown = page.locator("h2 .total").inner_text().split()[0], page.locator(".line").count()
        assert shown == (count, min(int(count), 25)), address


def test_a_form_opens_the_lines_of_its_own_word(page, served):
    page.goto(f"{served}#brz_A")
    page.locator(".forms > span", has_text="brzo").locator("a").click()
    expect_lines(page, 3)  # without the adverb's four
    expect(page.locator("h2")).to_have_text("brz adjective, 3 lines")


def test_a_plain_search_shows_its_cql_and_a_mistake_its_place(page, served):
    page.goto(served)
    search(page, "kamatnu stopu")
    expect_lines(page, 32)
    open_panel(page, "CQL")
    cql = page.get_by_label("CQL").input_value()
    page.get_by_label("CQL").fill(f'{cql} within <doc source="novels"/>')
    page.get_by_role("button", name="Search").click()
    expect(page.locator("h2 .total")).to_have_text("1 line")
    search(page, '[lemma="stopa" & tag=N]')
    expect(page.locator(".warning code mark")).to_have_text("N")
    expect(page.get_by_label("Search", exact=True)).to_have_value('[lemma="stopa" & tag=N]')


def test_every_example_of_the_help_is_a_valid_search(page, served):
    page.goto(f"{served}#/help")
    expect(page.locator(".example").first).to_be_visible()
    for address in page.eval_on_selector_all(".example", "links => links.map(a => a.hash)"):
        answer = page.request.get(f"{served}api{address[1:]}")
        assert answer.ok or "is not in this corpus" in answer.json()["error"], address


def test_a_line_opens_its_neighbours_its_tokens_and_its_id(page, served):
    page.goto(f"{served}#/concordance?text=kula")
    page.locator(".line").click()
    opened = page.locator(".opened")
    expect(opened).to_contain_text("Vlada diže kamatnu stopu Stoji")
    expect(opened.locator(".explained")).to_contain_text("feminine, singular, nominative")
    expect(opened.locator(".origin")).to_contain_text(re.compile(r"sentence \S+:5"))
    opened.get_by_role("button", name="stajati").click()
    expect(opened.locator(".explained")).to_contain_text("present, third person")
    opened.get_by_text("More context").click()
    expect(opened).to_contain_text("novom učenicom Brzo pismo")


@pytest.mark.parametrize("window", [PHONE, DESKTOP])
def test_a_match_stands_right_after_the_end_of_a_long_left_context(page, served, window):
    page.set_viewport_size(window)
    page.goto(f"{served}#/concordance?text=kula")
    match = page.locator(".line mark").bounding_box()
    last_row = page.locator(".left > span").evaluate("left => [...left.getClientRects()].at(-1)")
    assert last_row["top"] < match["y"] + match["height"] / 2 < last_row["bottom"]
    assert abs(last_row["right"] - match["x"]) < 10


def test_a_sample_is_drawn_from_the_open_row_and_follows_its_seed(page, served):
    def sampled_ids(seed):
        page.goto(f"{served}#/concordance?text=[]&row=lemma=stopa")
        expect_lines(page, 32)
        open_panel(page, "Sample")
        page.get_by_label("Size of the sample").fill("5")
        page.get_by_label("Seed").fill(seed)
        page.keyboard.press("Enter")
        expect_lines(page, 5)
        download = page.get_by_role("link", name="CSV").get_attribute("href")
        return page.request.get(served + download[1:]).text()

    assert sampled_ids("1") == sampled_ids("1") != sampled_ids("2")


def test_the_commonest_reading_opens_and_the_others_are_offered(page, served):
    for view in (
        "concordance?text=vlada",
        "collocates?text=vlada",
        "compare?first=vlada&second=ići",
    ):
        page.goto(f"{served}#/{view}")
        expect(page.locator("h2")).to_contain_text("vlada ")
        page.locator(".readings").get_by_text("vladati (verb)").click()
        expect(page.locator("h2")).to_contain_text("vladati ")
    search(page, "vlada")
    expect(page.locator("h2")).to_contain_text("vlada noun")
    expect(page.locator(".readings a")).to_have_text("vladati (verb)")


def test_back_finds_the_same_place_and_a_link_keeps_the_source(page, served):
    page.set_viewport_size({"width": 375, "height": 300})
    page.goto(f"{served}#/word?word=ići_V&where=source=novels")
    page.locator("summary.row > span").last.click()
    link = page.locator("details[open]").get_by_text("Open ")
    link.scroll_into_view_if_needed()
    place = page.evaluate("scrollY")
    link.click()
    expect(page.locator("h2")).not_to_contain_text("ići")
    expect(page.locator(".panel > summary").first).to_have_text("In source: novels")
    page.go_back()
    expect(link).to_be_focused()
    assert page.evaluate("scrollY") == place > 0
    page.keyboard.press("l")
    expect(page.locator("h2")).to_contain_text("Word list")
    expect(page.locator(".panel > summary")).to_have_text("In source: novels")


def test_an_arrow_key_on_a_menu_keeps_the_focus(page, served):
    page.goto(f"{served}#/concordance?text=ići")
    page.get_by_label("Order").focus()
    for order in ("good", "left"):
        page.keyboard.press("ArrowDown")
        expect(page.get_by_role("link", name="CSV")).to_have_attribute("href", re.compile(order))
        expect(page.get_by_label("Order")).to_be_focused()


def test_a_query_stopped_at_its_limit_says_so(page, served, monkeypatch):
    monkeypatch.setattr(limits, "MOST_SPANS", 10)
    page.goto(f"{served}#/concordance?text=[]%2B")
    expect(page.locator("main .warning")).to_contain_text("stopped at the limit of 10 matches")


def test_a_stopped_server_is_named_as_the_cause(page, grammar, tmp_path):
    with serving(grammar, tmp_path / "decisions.tsv") as address:
        page.goto(address)
        expect(page.locator("main")).to_contain_text("The models are not built yet")
    search(page, "vlada")
    expect(page.locator("#matches")).to_contain_text("The server does not answer")
    expect(page.locator("#matches")).not_to_contain_text("Not found")


def test_dates_give_a_chart_and_parts_combine(page, grammar, tmp_path):
    articles = [
        ("1. 3. 2019.", "sport", "Vlada je jučer otvorila novi stadion u gradu."),
        ("2021-05-02", "sport", "Vlada će platiti put naše momčadi na prvenstvo."),
        ("2021-06-09", "kultura", "Vlada je obnovila staro kazalište na obali."),
        ("2021-11-30", "gospodarstvo", "Vlada želi smanjiti poreze već ove zime."),
    ]
    records = [
        json.dumps({"datum": date, "rubrika": topic, "text": text})
        for date, topic, text in articles
    ]
    experiment = Experiment(grammar)
    # Parsed files have no fields, so this index is of raw text.
    files = {"articles.jsonl": "\n".join(records)}
    experiment.run.index = indexed(tmp_path, files, fields=["datum", "rubrika"])
    with serving_here(experiment) as address:
        page.goto(f'{address}#/frequency?text="Vlada"')
        page.get_by_label("Frequency by").select_option(label="datum by year")
        expect_table(page, {"2019": 1, "2020": 0, "2021": 3})
        heights = [bar.bounding_box()["height"] for bar in page.locator(".columns div").all()]
        assert heights[1] == 0 < heights[0] < heights[2]
        page.locator(".columns a").last.click()
        expect_lines(page, 3)

        page.goto(f'{address}#/concordance?text="Vlada"')
        expect_lines(page, 4)
        open_panel(page, "In the whole corpus")
        page.get_by_label("sport").check()
        page.get_by_label("kultura").check()
        page.get_by_label("datum from").fill("1. 5. 2021.")
        page.get_by_role("button", name="Apply").click()
        expect_lines(page, 2)
