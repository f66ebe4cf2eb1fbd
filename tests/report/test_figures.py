import pandas as pd
import pytest

from dmhr.report import figures
from dmhr.report.canvas import for_phone


def tables(coverage):
    rows = [
        (model, name, pos, coverage if model == "DM" else 100)
        for model in ("DM", "LSA500P")
        for name in ("mixed", "low", "test")
        for pos in ("N", "A", "V", "mean")
    ]
    table = pd.DataFrame(rows, columns=["model", "questions", "pos", "coverage"]).assign(
        accuracy=60.0, score=30.0, ci_low=20.0, ci_high=70.0, dimensions=10, tokens=10**6
    )
    table = table.assign(bins="quintiles", level="5+", targets=table.questions, measure="MRR")
    alone = dict.fromkeys(["dimensions", "ablation_size"], table.query("questions == 'mixed'"))
    shown = {"accuracy": table, "polysemy": table, "retrieval": table}
    return shown | alone | {"summary": table.query("pos == 'mean'")}


@pytest.mark.parametrize(
    "name", ["accuracy", "frequency_bands", "held_out", "polysemy", "dimensions", "corpus_size"]
)
@pytest.mark.parametrize("coverage", [40, 100])
def test_a_model_that_covers_few_questions_is_ringed(name, coverage):
    panel = getattr(figures, name)(tables(coverage)).axes[0]
    rings = [line for line in panel.lines if line.get_label().startswith("covers under 90%")]
    assert sum(len(line.get_xdata()) for line in rings) == (coverage == 40)


def test_on_a_phone_panels_stand_one_under_another_and_each_names_its_rows():
    figure = figures.accuracy(tables(100))
    assert for_phone(lambda: figure, synthetic=False).startswith(b"\x89PNG")
    assert figure.get_figwidth() < 4
    boxes = [panel.get_position() for panel in figure.axes]
    assert boxes[0].y0 > boxes[1].y1 and boxes[1].y0 > boxes[2].y1
    for panel in figure.axes:
        assert [label.get_text() for label in panel.get_yticklabels()] == ["DM", "LSA500P"]
