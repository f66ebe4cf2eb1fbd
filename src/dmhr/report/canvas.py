"""The look that all figures share, and saving them as PNG and PDF."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import matplotlib
import numpy as np
import pandas as pd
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
_DPI = 200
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


def panels(count: int, height: float, **shared: Any) -> tuple[Figure, list[Axes]]:
    figure = Figure(figsize=(8, height), layout="constrained")
    return figure, list(figure.subplots(1, max(count, 1), squeeze=False, **shared)[0])


def dots(
    axes: Axes,
    table: pd.DataFrame,
    names: list[str],
    columns: tuple[str, str, str, str],
    series: int = 0,
    shift: float = 0,
    label: str | None = None,
) -> None:
    """A dot and an interval on each named row. `columns` are the name, value, low and high."""
    table = table.set_index(columns[0]).reindex(names)
    value, low, high = (table[column] for column in columns[1:])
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
    if "coverage" in table and (low := (table.coverage < LOW_COVERAGE).to_numpy()).any():
        label = f"covers under {LOW_COVERAGE}% of the questions"
        ring: Any = {"markerfacecolor": "none", "markeredgecolor": "#b00020", "markersize": 10}
        axes.plot(np.asarray(x)[low], np.asarray(y)[low], "o", label=label, **ring)


def chance(axes: Axes) -> None:
    axes.axvline(25, color="grey", linestyle=":", linewidth=1, label="chance")


def save(draw: Callable[[], Figure], stem: StrPath, synthetic: bool) -> None:
    with matplotlib.rc_context(_STYLE):
        figure = draw()
        entries = {
            label: handle
            for axes in figure.axes
            for handle, label in zip(*axes.get_legend_handles_labels(), strict=True)
        }
        if entries:
            columns = min(len(entries), 4 if max(map(len, entries)) > 12 else 6)
            figure.legend(entries.values(), entries, loc="outside lower center", ncols=columns)
        for axes in figure.axes:
            if (
                not any(np.isfinite(line.get_xydata()).all(axis=1).any() for line in axes.lines)
                and not axes.patches
            ):
                axes.text(0.5, 0.5, "no data", ha="center", color="grey", transform=axes.transAxes)
        names = [label.get_text() for axes in figure.axes for label in axes.get_yticklabels()]
        notes = [SYNTHETIC] * synthetic + [NOTE] * any(MARK in name for name in [*names, *entries])
        if notes:
            figure.suptitle("   ".join(notes), color="#a33" if synthetic else "#555", fontsize=9)
        # Laid out once here, or each file would lay it out and draw it twice.
        figure.set_dpi(_DPI)
        ConstrainedLayoutEngine().execute(figure)
        figure.set_layout_engine(None)
        # Without a date, the same data gives the same file.
        for suffix, metadata in ((".png", None), (".pdf", {"CreationDate": None})):
            with atomic(Path(stem).with_suffix(suffix)) as partial:
                figure.savefig(partial, dpi=_DPI, metadata=metadata)
