"""Tables as TSV and LaTeX. TeX is not run: widths come from the metrics of its font."""

import re
from pathlib import Path

import matplotlib
import pandas as pd
from matplotlib.ft2font import FT2Font

from dmhr.report import views
from dmhr.report.cells import Cell
from dmhr.report.downloads import as_tsv
from dmhr.report.latex import as_latex

A4_TEXT_WIDTH = 345
FONT = FT2Font(str(Path(matplotlib.get_data_path(), "fonts/ttf/cmr10.ttf")))
FONT.set_size(8.5, 720)  # Computer Modern at 8 points is as wide as this


def printed_width(text):
    return sum(FONT.load_char(ord(letter)).linearHoriAdvance for letter in text) / 2**16 / 10


def tabulars(latex):
    """Each one's column widths and rows of cells."""
    for tabular in re.findall(r"\\begin\{tabular\}(.*?)\\end\{tabular\}", latex, re.DOTALL):
        widths = [float(width) for width in re.findall(r"p\{([\d.]+)pt\}", tabular)]
        lines = [line for line in tabular.splitlines() if line.endswith(r" \\")]
        yield widths, [line.removesuffix(r" \\").split(" & ") for line in lines]


def test_numbers_stay_numbers_in_tsv_and_formulas_stay_text():
    summary = pd.DataFrame({"model": ["DM", "=1+1"], "accuracy": [-7.1, None]}).assign(
        questions="test", n=5, ci_low=[-9.5, None], ci_high=[-4.5, None]
    )
    frame = views.means({"summary": summary}, "test").assign(tokens=[1234567, None])
    heading, first, second = (line.split("\t") for line in as_tsv(frame).splitlines())
    assert heading[2].endswith(": low") and heading[3].endswith(": high")
    assert first == ["DM", "-7.1", "-9.5", "-4.5", "1234567"]
    assert second == ["'=1+1", "", "", "", ""]


def test_a_wide_and_long_table_is_cut_to_fit_a4_and_loses_no_cell():
    models = [f"HYBRID-WOW{row}" for row in range(40)]
    frame = pd.DataFrame({"model": models})
    for column in range(9):
        frame[f"balanced {column}"] = [
            Cell(f"{row}.{column}", "-88.3 to 100.0, covers 99.9%", "70.0") for row in range(40)
        ]
    printed = set()
    for widths, (_, *rows) in tabulars(as_latex(frame, "")):
        assert sum(widths) + 6 * len(widths) <= A4_TEXT_WIDTH
        assert 3 * len(rows) <= 60  # lines on a page, since each of these cells takes three
        for row in rows:
            printed |= {(row[0], cell.split()[0]) for cell in row[1:]}
            for cell, width in zip(row, widths, strict=True):
                words = [re.sub(r"[\\{}]", "", word).replace("~", " ") for word in cell.split()]
                assert max(map(printed_width, words)) <= width
    assert printed == {(models[row], f"{row}.{column}") for row in range(40) for column in range(9)}


def test_a_small_table_stays_whole_and_a_long_address_may_break():
    frame = pd.DataFrame({"text": ["50% & more", "www." + "w" * 200], "n": [1, 2]})
    ((widths, rows),) = tabulars(as_latex(frame, ""))
    assert sum(widths) + 6 * len(widths) <= A4_TEXT_WIDTH
    assert rows[1] == [r"50\% \& more", "1"]
    assert rows[2][0].split(r"\allowbreak{}") == list(frame.text[1])


def test_a_model_that_lacks_some_words_stays_in_the_same_columns():
    rows = [("DM", "N", 868, 3.8, 9.9), ("HYBRID", "N", 869, 35.3, 62.9)]
    table = pd.DataFrame(rows, columns=["model", "pos", "n", "top1", "top5"])
    shown = views.attachment({"attachment": table}).set_index("model")
    (title,) = shown.columns
    assert title.split() == ["N", "(n", "=", "869)"]
    assert list(map(str, shown[title])) == ["3.8 (in five 9.9, n = 868)", "35.3 (in five 62.9)"]
