"""The README's figures are those of the published tables, and the manual's links work."""

import re

import pytest
from conftest import ROOT
from test_project import LAYERS

from dmhr.core.tables import read_table

README = (ROOT / "README.md").read_text("utf-8")
PUBLISHED = ROOT / "results/published"
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])


def test_the_table_of_accuracy():
    accuracy, summary = (
        read_table(PUBLISHED / f"open/tables/{name}.tsv") for name in ("accuracy", "summary")
    )
    by_pos = accuracy.set_index(["model", "questions", "pos"]).accuracy
    means = summary.set_index(["model", "questions"])
    rows = re.findall(r"(?m)^\| `([A-Z0-9-]+)`([^|]*)\|(.*)", README)
    assert len(rows) > 5
    for model, label, cells in rows:
        expected = [by_pos[model, "test", pos] for pos in "NAV"]
        expected += [means.accuracy[model, half] for half in ("test", "test_balanced")]
        assert list(map(float, cells.split("|")[:5])) == expected, model
        assert ("†" in label) == means.outside_text[model, "test"], model


def test_the_table_of_speed():
    published = read_table(PUBLISHED / "benchmarks.tsv")
    rows = re.findall(r"(?m)^\|.*\(`(\w+)`\) \|.*\| ([\d.]+)× \|$", README)
    assert len(rows) > 3
    for stage, shown in rows:
        assert abs(published.ratio[published.stage == stage].min() - float(shown)) <= 0.051, stage


def test_the_largest_run():
    runs = read_table(PUBLISHED / "scaling.tsv").query("corpus == 'papers' and rule == 'whole run'")
    run = runs.loc[runs.tokens.idxmax()]
    (shown,) = re.findall(r"([\d.]+) billion .* in (\d+) minutes, .* above ([\d.]+) GB", README)
    measured = run.tokens / 1e9, round(run.seconds / 60), round(run.peak_mb / 1024, 1)
    assert tuple(map(float, shown)) == measured


def anchors(page):
    prose = re.sub(r"(?ms)^ *```.*?^ *```", "", page.read_text("utf-8"))
    headings = re.findall(r"(?m)^#+ (.*)", prose)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", page.read_text("utf-8")):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_readme_lists_every_page():
    assert all(f"(docs/{page.name})" in README for page in ROOT.glob("docs/*.md"))


def test_the_map_has_the_layers_in_their_order():
    table = (
        (ROOT / "CONTRIBUTING.md").read_text("utf-8").split("| Subpackage |")[1].split("\n\n")[0]
    )
    assert re.findall(r"(?m)^\| `(\w+)` \|", table) == LAYERS
