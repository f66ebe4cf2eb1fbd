"""Each figure, drawn from the finished tables alone."""

from collections.abc import Mapping
from textwrap import fill

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import StrMethodFormatter

from dmhr.evaluation.outside import MARK
from dmhr.report import papers
from dmhr.report.canvas import COLOURS, POS_NAMES, chance, crosses, curve, dots, panels

Tables = Mapping[str, pd.DataFrame]
_ACCURACY = ("model", "accuracy", "ci_low", "ci_high")
_PAPER = "papers (other corpus and questions)"
_FEATURED = (f"HYBRID{MARK}", "BEST", "DM", "LSA500P", "BOW-LMI")


def featured(models: pd.Series) -> list[str]:
    """The few models that crowded figures and tables show."""
    present = list(models.unique())
    return [name for name in _FEATURED if name in present] or present[:4]


def _by_pos(table: pd.DataFrame, sets: dict[str, str]) -> Figure:
    names = list(table.model.unique())
    figure, axes = panels(3, 1.4 + 0.27 * len(names), sharex=True, sharey=True)
    for panel, (pos, title) in zip(axes, POS_NAMES.items(), strict=True):
        for series, (name, label) in enumerate(sets.items()):
            own = table[(table.pos == pos) & (table.questions == name)]
            dots(panel, own, names, _ACCURACY, series, 0.34 * series - 0.17, label)
        chance(panel)
        panel.set(title=title, xlabel="Accuracy, % (95% interval)")
    return figure


def accuracy(tables: Tables) -> Figure:
    sets = {"mixed": "random distractors", "balanced": "balanced distractors"}
    figure = _by_pos(tables["accuracy"], sets)
    paper = papers.accuracy().query("questions in ('mixed', 'subset')")
    for panel, pos in zip(figure.axes, POS_NAMES, strict=True):
        own = paper[paper.pos == pos].drop_duplicates("model").set_index("model").paper
        crosses(panel, own.to_dict(), list(tables["accuracy"].model.unique()), _PAPER)
    return figure


def frequency_bands(tables: Tables) -> Figure:
    return _by_pos(
        tables["accuracy"], {"low": "low-frequency words", "high": "high-frequency words"}
    )


def held_out(tables: Tables) -> Figure:
    summary, retrieval = tables["summary"], tables["retrieval"]
    names = list(summary.model.unique())
    figure, axes = panels(4, 1.4 + 0.22 * len(names), sharey=True)
    titles = {"test": "Random distractors", "test_balanced": "Balanced", "test_hard": "Related"}
    for panel, (name, title) in zip(axes, titles.items(), strict=False):
        dots(panel, summary[summary.questions == name], names, _ACCURACY)
        chance(panel)
        panel.set(title=title, xlabel="Accuracy, %")
    own = retrieval.query("targets == 'test' and measure == 'MRR' and pos == 'mean'")
    dots(axes[3], own, names, ("model", "score", "ci_low", "ci_high"))
    axes[3].set(title="Whole vocabulary", xlabel="Mean reciprocal rank, %")
    return figure


def polysemy(tables: Tables) -> Figure:
    table = tables["polysemy"].query("questions == 'mixed' and bins == 'quintiles'")
    figure, axes = panels(3, 3.2, sharey=True)
    for panel, (pos, title) in zip(axes, POS_NAMES.items(), strict=True):
        for series, model in enumerate(featured(table.model)):
            own = table[(table.pos == pos) & (table.model == model)]
            curve(panel, range(len(own)), own, series, model)
            panel.set_xticks(range(len(own)), own.level, fontsize=8)
        panel.set(title=title, xlabel="Senses of the five words")
    axes[0].set_ylabel("Accuracy, % (95% interval)")
    return figure


def dimensions(tables: Tables) -> Figure:
    table = tables["dimensions"]
    figure, axes = panels(3, 3.2, sharey=True)
    for panel, (pos, title) in zip(axes, POS_NAMES.items(), strict=True):
        for series, (model, own) in enumerate(table[table.pos == pos].groupby("model")):
            curve(panel, own.dimensions, own, series, f"{model}, cut short")
        panel.set(title=title, xlabel="Dimensions")
    axes[0].set_ylabel("Accuracy, % (95% interval)")
    return figure


def _by_test_set(
    table: pd.DataFrame, columns: tuple[str, str, str, str], paper: dict, axis: str
) -> Figure:
    names, sets = list(table[columns[0]].unique()), list(table.test_set.unique())
    figure, axes = panels(len(sets), 1.5 + 0.22 * len(names), sharex=True, sharey=True)
    for panel, test_set in zip(axes, sets, strict=False):
        for series, (annotator, own) in enumerate(
            table[table.test_set == test_set].groupby("annotator")
        ):
            dots(panel, own, names, columns, series, label=str(annotator))
        crosses(panel, paper.get(test_set, {}), names, "Šnajder et al. (their own tools)")
        panel.set(title=test_set, xlabel=f"{axis}, % (95% interval)")
    return figure


def annotation(tables: Tables) -> Figure:
    columns = ("measure", "accuracy", "ci_low", "ci_high")
    return _by_test_set(tables["annotation"], columns, papers.ANNOTATION, "Accuracy")


def tuples(tables: Tables) -> Figure:
    paper = {"SETimes": {link: scores[2] for link, scores in papers.TUPLES.items()}}
    return _by_test_set(tables["tuples"], ("link", "f1", "f1_low", "f1_high"), paper, "F1")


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


def _by_size(panel: Axes, tokens: pd.Series) -> None:
    panel.set_xscale("log")
    panel.set_xticks(tokens.unique() / 1e6)
    panel.minorticks_off()
    panel.xaxis.set_major_formatter(StrMethodFormatter("{x:.2g}"))


def findings_by_size(tables: Tables) -> Figure:
    """Above the line a finding holds."""
    table = tables["findings_by_size"].rename(columns={"difference": "accuracy"})
    findings = list(table.groupby("finding", sort=False))
    figure = Figure(figsize=(8, 0.6 + 1.9 * max(-(-len(findings) // 4), 1)), layout="constrained")
    for place, (finding, own) in enumerate(findings):
        panel = figure.add_subplot(-(-len(findings) // 4), 4, place + 1)
        for series, (name, rows) in enumerate(own.groupby("questions", sort=False)):
            label = "random distractors" if name == "mixed" else f"{name} distractors"
            curve(panel, rows.tokens / 1e6, rows, series, label)
        panel.axhline(0, color="#444", linewidth=1)
        _by_size(panel, own.tokens)
        panel.set_title(fill(str(finding), 24), fontsize=8.5)
        panel.set_xlabel("Million tokens" if place >= len(findings) - 4 else "")
    figure.supylabel("Lead, points (95% interval)", fontsize=9)
    return figure


def corpus_size(tables: Tables) -> Figure:
    table = tables["ablation_size"]
    figure, axes = panels(3, 3.2, sharey=True)
    for panel, (pos, title) in zip(axes, POS_NAMES.items(), strict=True):
        for series, (model, own) in enumerate(table[table.pos == pos].groupby("model", sort=False)):
            curve(panel, own.tokens / 1e6, own, series, str(model))
        _by_size(panel, table.tokens)
        panel.set(title=title, xlabel="Million tokens")
    axes[0].set_ylabel("Accuracy, % (95% interval)")
    return figure


def links_left_out(tables: Tables) -> Figure:
    table = tables["ablation_links"].query("questions == 'mixed'")
    names = list(table.without.unique())
    figure, axes = panels(3, 1.2 + 0.22 * len(names), sharex=True, sharey=True)
    for panel, (pos, title) in zip(axes, POS_NAMES.items(), strict=True):
        dots(panel, table[table.pos == pos], names, ("without", "difference", "ci_low", "ci_high"))
        panel.axvline(0, color="grey", linewidth=1)
        panel.set(title=title, xlabel="Change in DM's accuracy, points")
    axes[0].set_ylabel("Link left out")
    return figure
