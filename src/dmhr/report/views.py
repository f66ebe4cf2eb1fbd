"""The long result tables, laid out as the report and the papers show them."""

from collections.abc import Callable, Mapping
from typing import Any

import pandas as pd

from dmhr.evaluation.scores import SMALLEST_P
from dmhr.questions.columns import POS
from dmhr.report import papers
from dmhr.report.cells import MAIN, Cell, number
from dmhr.report.figures import featured

Tables = Mapping[str, pd.DataFrame]
_MODELS_IN_ERROR_ANALYSIS = 4
_PLAIN_VERDICTS = {"not shown": "no clear difference"}


def _cell(row: Any, value: str = "accuracy", low: str = "ci_low", high: str = "ci_high") -> Cell:
    """A score with its interval, its coverage if that is not full, and the paper's figure."""
    details = [] if pd.isna(row[low]) else [f"{row[low]:z.1f} to {row[high]:z.1f}"]
    if row.get("coverage", 100) < 100:
        details.append(f"covers {row.coverage:.1f}%")
    paper = number(row.get("paper"))
    if row.get("paper_coverage", 100) < 100:
        paper += f", covers {row.paper_coverage}%"
    figures = {
        MAIN: row[value],
        "low": row[low],
        "high": row[high],
        "coverage": row.get("coverage"),
        "paper": row.get("paper"),
        "paper's coverage": row.get("paper_coverage"),
    }
    return Cell(number(row[value]) or "–", ", ".join(details), paper, figures)


def _cell_of_two(main: float, name: str, other: float, detail: str) -> Cell:
    """Two figures. `detail` prints the other one, which stands at its `{}`."""
    return Cell(number(main), detail.format(number(other)), figures={MAIN: main, name: other})


def _p_value(row: Any) -> str:
    if pd.isna(row.p_holm):
        return ""
    return f"p {'<' if float(row.p_holm) <= SMALLEST_P else '='} {row.p_holm}"


def _size(row: Any) -> str:
    return f"(n\N{NO-BREAK SPACE}=\N{NO-BREAK SPACE}{row.n:,})"


def _grid(
    table: pd.DataFrame, heading: str, column: Callable[[Any], str], cell: Callable[[Any], Cell]
) -> pd.DataFrame:
    """A long table made wide, with a line for each value of its column `heading`.

    Each of its rows becomes a `cell`, under the title that `column` gives it.
    """
    lines: dict[str, dict[str, Any]] = {}
    for _, row in table.iterrows():
        line = lines.setdefault(row[heading], {heading: row[heading]})
        line[column(row)] = cell(row)
    return pd.DataFrame(list(lines.values()))


def _leading_model(models: pd.Series) -> str:
    return featured(models)[0] if len(models) else ""


def _analysed_models(models: pd.Series) -> list[str]:
    return featured(models)[:_MODELS_IN_ERROR_ANALYSIS]


def _with_paper(table: pd.DataFrame, paper: pd.DataFrame) -> pd.DataFrame:
    return table.merge(paper, how="left") if len(table) else table


def accuracy(tables: Tables, *sets: str) -> pd.DataFrame:
    table = _with_paper(tables["accuracy"], papers.accuracy())
    table = table[table.questions.isin(sets)]
    return _grid(table, "model", lambda row: f"{row.questions} {row.pos} {_size(row)}", _cell)


def means(tables: Tables, *sets: str) -> pd.DataFrame:
    table = tables["summary"][tables["summary"].questions.isin(sets)]
    return _grid(table, "model", lambda row: f"{row.questions} {_size(row)}", _cell)


def claims(tables: Tables) -> pd.DataFrame:
    def cell(row: Any) -> Cell:
        gap = _cell(row, "difference")
        if row.verdict == "too few questions":
            return Cell(row.verdict, f"n = {row.n}", figures={MAIN: row.verdict, "n": row.n})
        verdict = _PLAIN_VERDICTS.get(row.verdict, row.verdict)
        if row.borderline:
            verdict += ", borderline"
        figures = {**gap.figures, MAIN: verdict, "points": row.difference, "p": row.p_holm}
        return Cell(verdict, f"{gap.main} points, {gap.detail}, {_p_value(row)}", figures=figures)

    table = tables["claims"]
    named = [
        f"{row.finding} ({row.source}; {row.model} − {row.against})" for row in table.itertuples()
    ]
    return _grid(table.assign(finding=named), "finding", lambda row: row.questions, cell)


def paired_with(table: pd.DataFrame, leader: str) -> pd.DataFrame:
    """The comparisons of one model, each turned so that it comes first."""
    behind = table[table.against == leader]
    turned = behind.assign(
        against=behind.model,
        difference=-behind.difference,
        ci_low=-behind.ci_high,
        ci_high=-behind.ci_low,
    )
    return pd.concat([table[table.model == leader], turned])


def paired(tables: Tables) -> pd.DataFrame:
    """The leading model against each other one, on the held-out half."""
    table = tables["comparisons"]
    if len(table):
        table = table.query("pos == 'mean' and questions.str.startswith('test')")
    leader = _leading_model(tables["summary"].model)

    def cell(row: Any) -> Cell:
        gap = _cell(row, "difference")
        detail = ", ".join(filter(None, [gap.detail, _p_value(row)]))
        return Cell(gap.main, detail, figures={**gap.figures, "p": row.p_holm})

    leads = paired_with(table, leader)
    return _grid(leads, "against", lambda row: f"{leader} ahead by, on {row.questions}", cell)


def polysemy(tables: Tables) -> pd.DataFrame:
    table = _with_paper(tables["polysemy"], papers.polysemy()).query("bins == 'paper'")
    shown = "LSA500P" if "LSA500P" in set(table.model) else _leading_model(table.model)

    def cell(row: Any) -> Cell:
        size = f"n = {row.n}, few" if row.few else f"n = {row.n}"
        figures = {MAIN: row.accuracy, "n": row.n, "paper": row.get("paper")}
        return _cell(row)._replace(detail=size, figures=figures)

    heading = f"senses ({shown})"
    rows = table[table.model == shown].rename(columns={"level": heading})
    return _grid(rows, heading, lambda row: f"{row.questions} {row.pos}", cell)


def redraws(tables: Tables) -> pd.DataFrame:
    def cell(row: Any) -> Cell:
        return _cell_of_two(row["mean"], "standard deviation", row.sd, "± {}")

    grid = _grid(tables["redraws"], "model", lambda row: row.pos, cell)
    return grid.filter(["model", *POS])


def question_counts(tables: Tables) -> pd.DataFrame:
    """Whole numbers, which empty cells had turned into floats."""
    return tables["questions"].convert_dtypes()


def retrieval(tables: Tables) -> pd.DataFrame:
    table = tables["retrieval"].query("pos == 'mean' and targets in ('test', 'test_unlike')")
    return _grid(
        table,
        "model",
        lambda row: f"{row.measure}, {row.targets} {_size(row)}",
        lambda row: _cell(row, "score"),
    )


def annotation(tables: Tables) -> pd.DataFrame:
    table = tables["annotation"]
    paper = [papers.ANNOTATION.get(row.test_set, {}).get(row.measure) for row in table.itertuples()]
    return _grid(
        table.assign(paper=paper), "measure", lambda row: f"{row.annotator}, {row.test_set}", _cell
    )


def tuples(tables: Tables) -> pd.DataFrame:
    rows: dict[str, dict[str, Any]] = {}
    for _, row in tables["tuples"].iterrows():
        cells = rows.setdefault(row.link, {"link": row.link})
        cells[f"{row.test_set} n"] = row.n
        paper = papers.TUPLES.get(row.link) if row.test_set == "SETimes" else None
        for measure in papers.PaperLinkScores._fields:
            row["paper"] = getattr(paper, measure) if paper else None
            cell = _cell(row, measure, f"{measure}_low", f"{measure}_high")
            cells[f"{row.test_set} {measure}"] = cell
    return pd.DataFrame(list(rows.values()))


def tensor(tables: Tables) -> pd.DataFrame:
    table = tables["tensor"]
    cells = []
    for row in table.itertuples():
        paper = papers.TENSOR[row.measure]
        printed = f"{row.value:,.1f}".removesuffix(".0")
        cells.append(Cell(printed, paper=paper, figures={MAIN: row.value, "paper": paper}))
    return table.assign(value=cells)


def top_tuples(tables: Tables, word: str) -> pd.DataFrame:
    table = tables["top_tuples"]
    if word != "kupiti_V" or table.empty:
        return table
    paper = pd.Series([f"{link} {other} {lmi:,}" for link, other, lmi in papers.TOP_TUPLES])
    return table.assign(**{"the paper's, at this rank": paper})


def word_similarity(tables: Tables) -> pd.DataFrame:
    return _grid(
        tables["word_similarity"],
        "model",
        lambda row: f"{row.pairs} {_size(row)}",
        lambda row: _cell(row, "spearman"),
    )


def candidates(tables: Tables) -> pd.DataFrame:
    def cell(row: Any) -> Cell:
        return _cell_of_two(row.precision, "test half", row.precision_test, "test half {}")

    return _grid(tables["candidates"].query("top == 100"), "model", lambda row: row.pos, cell)


def attachment(tables: Tables, name: str = "attachment") -> pd.DataFrame:
    """A model that lacks some of the words is scored on fewer, and its cell then says how many."""
    table = tables[name]
    fullest = {row.pos: row for row in table.sort_values("n").itertuples()}

    def cell(row: Any) -> Cell:
        detail = f"in five {number(row.top5)}"
        figures = {MAIN: row.top1, "in five": row.top5}
        if row.n < fullest[row.pos].n:
            detail += f", n = {row.n:,}"
            figures["n"] = row.n
        return Cell(number(row.top1), detail, figures=figures)

    return _grid(table, "model", lambda row: f"{row.pos} {_size(fullest[row.pos])}", cell)


def link_precision(tables: Tables) -> pd.DataFrame:
    def cell(row: Any) -> Cell:
        detail = f"stated {number(row.stated)}, {row.n:,} proposals"
        figures = {MAIN: row.observed, "stated": row.stated, "proposals": row.n}
        return Cell(number(row.observed), detail, figures=figures)

    table = tables["link_precision"].query("n > 0").rename(columns={"band": "score"})
    return _grid(table, "score", lambda row: row.synsets, cell)


def other_dictionaries(tables: Tables) -> pd.DataFrame:
    return _grid(
        tables["other_dictionaries"],
        "model",
        lambda row: f"{row.dictionary}, {row.measure} {_size(row)}",
        lambda row: _cell(row, "score"),
    )


def analogies(tables: Tables) -> pd.DataFrame:
    return tables["analogies"].query("section == 'all'").drop(columns="section")


def error_causes(tables: Tables) -> pd.DataFrame:
    def cell(row: Any) -> Cell:
        return _cell_of_two(row.of_wrong, "of right", row.of_right, "{} of right")

    table = tables["error_causes"]
    table = table[table.model.isin(_analysed_models(table.model))]
    return _grid(table, "cause", lambda row: f"{row.model} {row.pos}", cell)


def error_examples(tables: Tables) -> pd.DataFrame:
    table = tables["error_examples"]
    return table[table.model.isin(_analysed_models(table.model))]


def disagreement(tables: Tables) -> pd.DataFrame:
    table = tables["disagreement"]
    shown = _analysed_models(tables["summary"].model)
    return table[table["first"].isin(shown) & table["second"].isin(shown)]
