"""The look that all figures share, and saving them for print and for a phone."""

import io
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import matplotlib
import numpy as np
import pandas as pd
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine

from dmhr.core.files import StrPath, atomic
from dmhr.evaluation.outside import MARK, NOTE
from dmhr.report.labels import SYNTHETIC

# Okabe and Ito's colours, which stay apart under colour blindness.
COLOURS = ["#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9"]
MARKERS = "osD^vP"
LOW_COVERAGE = 90  # percent of the questions
POS_NAMES = {"N": "Nouns", "A": "Adjectives", "V": "Verbs"}
WIDTH = 8  # inches
_CHANCE = 25  # percent, with four candidates
_CHANCE_LABEL = "chance"
_DPI = 200
_PHONE_WIDTH = 3.8  # inches, at which letters stay legible on a phone
_WIDE_LEGEND_HEIGHT = 0.5  # inches
_LINE_HEIGHT = 0.2  # inches
_LONG_LEGEND_LABEL = 12  # characters
_STYLE: Any = {
    "font.size": 9,
    "axes.titlesize": 10,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "axes.axisbelow": True,
    "grid.color": "#e6e6e6",
    "legend.frameon": False,
    "pdf.fonttype": 42,
    "text.parse_math": False,
}


class DotColumns(NamedTuple):
    """The columns of a table from which `dots` draws."""

    name: str
    value: str
    low: str = "ci_low"
    high: str = "ci_high"


def panels(count: int, height: float, **shared: Any) -> tuple[Figure, list[Axes]]:
    figure = Figure(figsize=(WIDTH, height), layout="constrained")
    return figure, list(figure.subplots(1, max(count, 1), squeeze=False, **shared)[0])


def dots(
    axes: Axes,
    table: pd.DataFrame,
    names: list[str],
    columns: DotColumns,
    series: int = 0,
    shift: float = 0,
    label: str | None = None,
) -> None:
    """A dot and an interval on each named row."""
    table = table.set_index(columns.name).reindex(names)
    value, low, high = table[columns.value], table[columns.low], table[columns.high]
    rows = np.arange(len(names)) + shift
    axes.hlines(rows, low.astype(float), high.astype(float), color=COLOURS[series], linewidth=1.1)
    axes.plot(value, rows, MARKERS[series], color=COLOURS[series], markersize=4, label=label)
    _ring_low_coverage(axes, value, rows, table)
    axes.set_yticks(range(len(names)), names)
    axes.set_ylim(max(len(names), 1) - 0.4, -0.6)
    axes.tick_params(axis="y", length=0)


def crosses(axes: Axes, values: dict[str, float], names: list[str], label: str) -> None:
    shown = [values.get(name, np.nan) for name in names]
    if not np.isnan(shown).all():
        axes.plot(shown, range(len(names)), "x", color="black", markersize=5, label=label)


def curve(axes: Axes, x: Any, table: pd.DataFrame, series: int, label: str) -> None:
    colour, marker = COLOURS[series % len(COLOURS)], MARKERS[series % len(MARKERS)]
    axes.plot(x, table.accuracy, marker=marker, markersize=3.5, color=colour, label=label)
    axes.fill_between(x, table.ci_low, table.ci_high, color=colour, alpha=0.12, linewidth=0)
    _ring_low_coverage(axes, x, table.accuracy, table)


def _ring_low_coverage(axes: Axes, x: Any, y: Any, table: pd.DataFrame) -> None:
    """Accuracy is over covered questions, so a model that covers few is not comparable."""
    if "coverage" not in table:
        return
    low = (table.coverage < LOW_COVERAGE).to_numpy()
    if low.any():
        label = f"covers under {LOW_COVERAGE}% of the questions"
        ring: Any = {"markerfacecolor": "none", "markeredgecolor": "#b00020", "markersize": 10}
        axes.plot(np.asarray(x)[low], np.asarray(y)[low], "o", label=label, **ring)


def chance(axes: Axes) -> None:
    axes.axvline(_CHANCE, color="grey", linestyle=":", linewidth=1, label=_CHANCE_LABEL)


def save(draw: Callable[[], Figure], stem: StrPath, synthetic: bool) -> None:
    with matplotlib.rc_context(_STYLE):
        figure = draw()
        legend_labels = _add_legend(figure)
        _mark_empty_panels(figure)
        _add_notes(figure, legend_labels, synthetic, separator="   ")
        # Laid out once here, or each file would lay it out and draw it twice.
        figure.set_dpi(_DPI)
        ConstrainedLayoutEngine().execute(figure)
        figure.set_layout_engine(None)
        # Without a date, the same data gives the same file.
        for suffix, metadata in ((".png", None), (".pdf", {"CreationDate": None})):
            with atomic(Path(stem).with_suffix(suffix)) as partial:
                figure.savefig(partial, dpi=_DPI, metadata=metadata)


def for_phone(draw: Callable[[], Figure], synthetic: bool) -> bytes:
    """The figure as a narrow PNG, with its panels one under another."""
    with matplotlib.rc_context(_STYLE):
        figure = draw()
        legend_labels = _add_legend(figure, in_one_column=True)
        _mark_empty_panels(figure)
        _add_notes(figure, legend_labels, synthetic, separator="\n")
        _stack_panels(figure)
        panel_height = figure.get_figheight() - _WIDE_LEGEND_HEIGHT
        height = len(figure.axes) * panel_height + _LINE_HEIGHT * (len(legend_labels) + 1)
        figure.set_size_inches(_PHONE_WIDTH, height)
        png = io.BytesIO()
        figure.savefig(png, dpi=_DPI, format="png")
    return png.getvalue()


def _stack_panels(figure: Figure) -> None:
    """Each panel gets the labels that only the leftmost one had."""
    grid = figure.add_gridspec(len(figure.axes), 1)
    shared_label = figure.axes[0].get_ylabel()
    for place, axes in enumerate(figure.axes):
        axes.set_subplotspec(grid[place])
        axes.tick_params(labelleft=True)
        axes.set_ylabel(shared_label)


def _add_legend(figure: Figure, in_one_column: bool = False) -> list[str]:
    """One legend under all the panels. Returns its labels."""
    handle_of: dict[str, Artist] = {}
    for axes in figure.axes:
        handles, labels = axes.get_legend_handles_labels()
        handle_of.update(zip(labels, handles, strict=True))
    if handle_of:
        most_columns = 4 if max(map(len, handle_of)) > _LONG_LEGEND_LABEL else 6
        columns = 1 if in_one_column else min(len(handle_of), most_columns)
        figure.legend(handle_of.values(), handle_of, loc="outside lower center", ncols=columns)
    return list(handle_of)


def _mark_empty_panels(figure: Figure) -> None:
    for axes in figure.axes:
        lines = [line for line in axes.lines if line.get_label() != _CHANCE_LABEL]
        has_points = any(np.isfinite(line.get_xydata()).all(axis=1).any() for line in lines)
        if not has_points and not axes.patches:
            axes.text(0.5, 0.5, "no data", ha="center", color="grey", transform=axes.transAxes)


def _add_notes(figure: Figure, legend_labels: list[str], synthetic: bool, separator: str) -> None:
    """Say above the figure if its data is synthetic, and what the mark on a model means."""
    row_labels = [label.get_text() for axes in figure.axes for label in axes.get_yticklabels()]
    notes = []
    if synthetic:
        notes.append(SYNTHETIC)
    if any(MARK in label for label in row_labels + legend_labels):
        notes.append(NOTE)
    if notes:
        figure.suptitle(separator.join(notes), color="#a33" if synthetic else "#555", fontsize=9)
