"""The README's figures are those of the published tables, and the manual's links work."""

import re

import pytest
from conftest import ROOT
from test_project import LAYERS

from dmhr.core.tables import read_table

README = (ROOT / "README.md").read_text("utf-8")
PUBLISHED = ROOT / "results/published"
MEANS = ("test", "test_balanced", "test_lookalike")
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
        expected += [means.accuracy[model, questions] for questions in MEANS]
        assert list(map(float, cells.split("|")[: len(expected)])) == expected, model
        assert ("†" in label) == means.outside_text[model, "test"], model


def published_row(table, condition):
    (row,) = read_table(PUBLISHED / f"open/tables/{table}.tsv").query(condition).itertuples()
    return row


def test_the_figures_under_that_table():
    hybrid = "model == 'HYBRID'"
    retrieval = published_row(
        "retrieval", f"{hybrid} and targets == 'test' and measure == 'MRR' and pos == 'mean'"
    )
    simlex = published_row("word_similarity", f"{hybrid} and pairs == 'SimLex-999'")
    linking = published_row("linking", "model == 'THESAURUS' and pos == 'mean'")
    assert f"mean reciprocal rank of {retrieval.score:.1f} " in README
    assert re.search(rf"SimLex-999.* to {simlex.spearman:.0f}\.", README)
    assert f"right for {linking.top1}%, and one of the first five for {linking.top5}%" in README


def test_the_papers_findings_are_listed_under_their_verdicts():
    claims = read_table(PUBLISHED / "open-large/tables/claims.tsv")
    verdicts = claims.groupby("finding", sort=False).verdict.agg(set)
    assert [finding for finding, both in verdicts.items() if both == {"holds"}] == [
        "LSA beats RI",
        "LSA: paragraphs beat documents",
        "RI: documents beat paragraphs",
        "DM beats picking the frequent word",
    ]
    assert [finding for finding, both in verdicts.items() if "reversed" in both] == [
        "LSA beats RI over windows too",
        "LSA is ahead of BOW",
        "DM beats BOW with the same weighting",
    ]
    lead = claims.query("questions == 'mixed'").set_index("finding").difference
    assert f"by {lead['LSA beats RI']:.0f} points" in README
    assert f"DM is {-lead['DM beats BOW with the same weighting']} points behind" in README


def test_the_table_of_speed():
    published = read_table(PUBLISHED / "benchmarks.tsv")
    rows = re.findall(r"(?m)^\|.*\(`(\w+)`\) \|.*\| ([\d.]+)× \|$", README)
    assert len(rows) > 3
    for stage, shown in rows:
        assert abs(published.ratio[published.stage == stage].min() - float(shown)) <= 0.051, stage


def test_the_speed_of_lsa():
    ratio = read_table(PUBLISHED / "benchmarks.tsv").query("stage == 'lsa'").ratio.min()
    assert f"{ratio:.1f} times as fast at LSA" in README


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
