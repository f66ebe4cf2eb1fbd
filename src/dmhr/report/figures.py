"""Each figure, drawn from the finished tables alone."""

from collections.abc import Mapping
from math import ceil
from textwrap import fill

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import StrMethodFormatter

from dmhr.evaluation.outside import MARK
from dmhr.report import papers
from dmhr.report.canvas import (
    COLOURS,
    POS_NAMES,
    WIDTH,
    DotColumns,
    chance,
    crosses,
    curve,
    dots,
    panels,
)

Tables = Mapping[str, pd.DataFrame]
_ACCURACY = DotColumns("model", "accuracy")
_PAPER = "papers (other corpus and questions)"
_FEATURED = (f"HYBRID{MARK}", "BEST", "DM", "LSA500P", "BOW-LMI")
_SERIES_GAP = 0.34  # between the two dots of one row, in rows
_FINDINGS_IN_A_ROW = 4
_MILLION = 1e6


def featured(models: pd.Series) -> list[str]:
    """The few models that crowded figures and tables show."""
    present = list(models.unique())
    return [name for name in _FEATURED if name in present] or present[:4]


def _by_pos(table: pd.DataFrame, sets: dict[str, str]) -> Figure:
    """Each model's accuracy on two question sets. `sets` gives each set its label."""
    names = list(table.model.unique())
    figure, axes = panels(3, 1.4 + 0.27 * len(names), sharex=True, sharey=True)
    for panel, (pos, title) in zip(axes, POS_NAMES.items(), strict=True):
        for series, (name, label) in enumerate(sets.items()):
            rows = table[(table.pos == pos) & (table.questions == name)]
            dots(panel, rows, names, _ACCURACY, series, _SERIES_GAP * (series - 0.5), label)
        chance(panel)
        panel.set(title=title, xlabel="Accuracy, % (95% interval)")
    return figure


def accuracy(tables: Tables) -> Figure:
    sets = {"mixed": "random distractors", "balanced": "balanced distractors"}
    figure = _by_pos(tables["accuracy"], sets)
    paper = papers.accuracy().query("questions in ('mixed', 'subset')")
    for panel, pos in zip(figure.axes, POS_NAMES, strict=True):
        by_model = paper[paper.pos == pos].drop_duplicates("model").set_index("model").paper
        crosses(panel, by_model.to_dict(), list(tables["accuracy"].model.unique()), _PAPER)
    return figure


def frequency_bands(tables: Tables) -> Figure:
    return _by_pos(
        tables["accuracy"], {"low": "low-frequency words", "high": "high-frequency words"}
    )


def held_out(tables: Tables) -> Figure:
    summary, retrieval = tables["summary"], tables["retrieval"]
    names = list(summary.model.unique())
    figure, axes = panels(5, 1.4 + 0.22 * len(names), sharey=True)
    titles = {
        "test": "Random",
        "test_balanced": "Balanced",
        "test_hard": "Related",
        "test_lookalike": "Look-alike",
    }
    for panel, (name, title) in zip(axes, titles.items(), strict=False):
        dots(panel, summary[summary.questions == name], names, _ACCURACY)
        chance(panel)
        panel.set(title=title, xlabel="Accuracy, %")
    rows = retrieval.query("targets == 'test' and measure == 'MRR' and pos == 'mean'")
    dots(axes[-1], rows, names, DotColumns("model", "score"))
    axes[-1].set(title="All words", xlabel="MRR, %")
    return figure


def polysemy(tables: Tables) -> Figure:
    table = tables["polysemy"].query("questions == 'mixed' and bins == 'quintiles'")
    figure, axes = panels(3, 3.2, sharey=True)
    for panel, (pos, title) in zip(axes, POS_NAMES.items(), strict=True):
        for series, model in enumerate(featured(table.model)):
            rows = table[(table.pos == pos) & (table.model == model)]
            curve(panel, range(len(rows)), rows, series, model)
            panel.set_xticks(range(len(rows)), rows.level, fontsize=8)
        panel.set(title=title, xlabel="Senses of the five words")
    axes[0].set_ylabel("Accuracy, % (95% interval)")
    return figure


def dimensions(tables: Tables) -> Figure:
    table = tables["dimensions"]
    figure, axes = panels(3, 3.2, sharey=True)
    for panel, (pos, title) in zip(axes, POS_NAMES.items(), strict=True):
        for series, (model, rows) in enumerate(table[table.pos == pos].groupby("model")):
            curve(panel, rows.dimensions, rows, series, f"{model}, cut short")
        panel.set(title=title, xlabel="Dimensions")
    axes[0].set_ylabel("Accuracy, % (95% interval)")
    return figure


def _by_test_set(
    table: pd.DataFrame, columns: DotColumns, paper: dict[str, dict[str, float]], measure: str
) -> Figure:
    """A panel for each test set. `paper` has the paper's figures by test set and row."""
    names = list(table[columns.name].unique())
    test_sets = list(table.test_set.unique())
    figure, axes = panels(len(test_sets), 1.5 + 0.22 * len(names), sharex=True, sharey=True)
    for panel, test_set in zip(axes, test_sets, strict=False):
        by_annotator = table[table.test_set == test_set].groupby("annotator")
        for series, (annotator, rows) in enumerate(by_annotator):
            dots(panel, rows, names, columns, series, label=str(annotator))
        crosses(panel, paper.get(test_set, {}), names, "Šnajder et al. (their own tools)")
        panel.set(title=test_set, xlabel=f"{measure}, % (95% interval)")
    return figure


def annotation(tables: Tables) -> Figure:
    columns = DotColumns("measure", "accuracy")
    return _by_test_set(tables["annotation"], columns, papers.ANNOTATION, "Accuracy")


def tuples(tables: Tables) -> Figure:
    columns = DotColumns("link", "f1", "f1_low", "f1_high")
    paper = {"SETimes": {link: scores.f1 for link, scores in papers.TUPLES.items()}}
    return _by_test_set(tables["tuples"], columns, paper, "F1")


def filters(tables: Tables) -> Figure:
    table = tables["filters"]
    drops = table[~table.reason.isin(["read", "kept"])]
    read = max(table.tokens[table.reason == "read"].sum(), 1)
    figure, (panel,) = panels(1, 1.2 + 0.22 * len(drops))
    labels = drops.level + ": " + drops.reason.str.replace("_", " ")
    bars = panel.barh(labels, 100 * drops.tokens / read, color=COLOURS[0])
    panel.bar_label(bars, [f"{tokens:,}" for tokens in drops.tokens], padding=3, fontsize=8)
    panel.margins(x=0.12)
    panel.invert_yaxis()
    panel.set_xlabel("Tokens dropped, % of those read")
    return figure


def _set_size_axis(panel: Axes, tokens: pd.Series) -> None:
    panel.set_xscale("log")
    panel.set_xticks(tokens.unique() / _MILLION)
    panel.minorticks_off()
    panel.xaxis.set_major_formatter(StrMethodFormatter("{x:.2g}"))


def findings_by_size(tables: Tables) -> Figure:
    """Above the line a finding holds."""
    table = tables["findings_by_size"].rename(columns={"difference": "accuracy"})
    findings = list(table.groupby("finding", sort=False))
    panel_rows = ceil(len(findings) / _FINDINGS_IN_A_ROW)
    figure = Figure(figsize=(WIDTH, 0.6 + 1.9 * max(panel_rows, 1)), layout="constrained")
    for place, (finding, tests) in enumerate(findings):
        panel = figure.add_subplot(panel_rows, _FINDINGS_IN_A_ROW, place + 1)
        for series, (name, rows) in enumerate(tests.groupby("questions", sort=False)):
            label = "random distractors" if name == "mixed" else f"{name} distractors"
            curve(panel, rows.tokens / _MILLION, rows, series, label)
        panel.axhline(0, color="#444", linewidth=1)
        _set_size_axis(panel, tests.tokens)
        panel.set_title(fill(str(finding), width=24), fontsize=8.5)
        has_panel_below = place + _FINDINGS_IN_A_ROW < len(findings)
        panel.set_xlabel("" if has_panel_below else "Million tokens")
    figure.supylabel("Lead, points (95% interval)", fontsize=9)
    return figure


def corpus_size(tables: Tables) -> Figure:
    table = tables["ablation_size"]
    figure, axes = panels(3, 3.2, sharey=True)
    for panel, (pos, title) in zip(axes, POS_NAMES.items(), strict=True):
        by_model = table[table.pos == pos].groupby("model", sort=False)
        for series, (model, rows) in enumerate(by_model):
            curve(panel, rows.tokens / _MILLION, rows, series, str(model))
        _set_size_axis(panel, table.tokens)
        panel.set(title=title, xlabel="Million tokens")
    axes[0].set_ylabel("Accuracy, % (95% interval)")
    return figure


def links_left_out(tables: Tables) -> Figure:
    table = tables["ablation_links"].query("questions == 'mixed'")
    names = list(table.without.unique())
    figure, axes = panels(3, 1.2 + 0.22 * len(names), sharex=True, sharey=True)
    for panel, (pos, title) in zip(axes, POS_NAMES.items(), strict=True):
        dots(panel, table[table.pos == pos], names, DotColumns("without", "difference"))
        panel.axvline(0, color="grey", linewidth=1)
        panel.set(title=title, xlabel="Change in DM's accuracy, points")
    axes[0].set_ylabel("Link left out")
    return figure
