"""The long result tables, laid out as the report and the papers show them."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import pandas as pd

from dmhr.evaluation.scores import SMALLEST_P
from dmhr.questions.columns import POS
from dmhr.report import papers
from dmhr.report.figures import featured

Tables = Mapping[str, pd.DataFrame]


class Cell(NamedTuple):
    """A figure, what qualifies it, and the paper's figure for the same cell."""

    main: str
    detail: str = ""
    paper: str = ""

    def __str__(self) -> str:
        paper = f" [paper {self.paper}]" * bool(self.paper)
        return self.main + f" ({self.detail})" * bool(self.detail) + paper


def number(value: Any) -> str:
    if pd.isna(value):
        return ""
    if isinstance(value, str):
        return value
    return f"{value:,.1f}" if isinstance(value, float) else f"{value:,}"


def _cell(row: Any, value: str = "accuracy", low: str = "ci_low", high: str = "ci_high") -> Cell:
    details = [] if pd.isna(row[low]) else [f"{row[low]:.1f} to {row[high]:.1f}"]
    if row.get("coverage", 100) < 100:
        details.append(f"covers {row.coverage:.1f}%")
    paper = number(row.get("paper"))
    if row.get("paper_coverage", 100) < 100:
        paper += f", covers {row.paper_coverage}%"
    return Cell(number(row[value]) or "–", ", ".join(details), paper)


def _p(row: Any) -> str:
    if pd.isna(row.p_holm):
        return ""
    return f"p {'<' if float(row.p_holm) <= SMALLEST_P else '='} {row.p_holm}"


def _size(row: Any) -> str:
    return f"(n\N{NO-BREAK SPACE}=\N{NO-BREAK SPACE}{row.n:,})"


def _grid(
    table: pd.DataFrame, row: str, column: Callable[[Any], str], cell: Callable[[Any], Cell]
) -> pd.DataFrame:
    rows: dict[str, dict[str, Any]] = {}
    for _, entry in table.iterrows():
        rows.setdefault(entry[row], {row: entry[row]})[column(entry)] = cell(entry)
    return pd.DataFrame(list(rows.values()))


def _with_paper(table: pd.DataFrame, paper: pd.DataFrame) -> pd.DataFrame:
    return table.merge(paper, how="left") if len(table) else table


def accuracy(tables: Tables, *sets: str) -> pd.DataFrame:
    table = _with_paper(tables["accuracy"], papers.accuracy())
    table = table[table.questions.isin(sets)]
    return _grid(table, "model", lambda r: f"{r.questions} {r.pos} {_size(r)}", _cell)


def means(tables: Tables, *sets: str) -> pd.DataFrame:
    table = tables["summary"][tables["summary"].questions.isin(sets)]
    return _grid(table, "model", lambda r: f"{r.questions} {_size(r)}", _cell)


def claims(tables: Tables) -> pd.DataFrame:
    def cell(row: Any) -> Cell:
        gap = _cell(row, "difference")
        if row.verdict == "too few questions":
            return Cell(row.verdict, f"n = {row.n}")
        verdict = f"{row.verdict}, borderline" if row.borderline else row.verdict
        return Cell(verdict, f"{gap.main} points, {gap.detail}, {_p(row)}")

    table = tables["claims"]
    named = [f"{r.finding} ({r.source}; {r.model} − {r.against})" for r in table.itertuples()]
    return _grid(table.assign(finding=named), "finding", lambda r: r.questions, cell)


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
    table = (
        tables["comparisons"].query("pos == 'mean' and questions.str.startswith('test')")
        if len(tables["comparisons"])
        else tables["comparisons"]
    )
    leader = (featured(tables["summary"].model) or [""])[0]

    def cell(row: Any) -> Cell:
        gap = _cell(row, "difference")
        return Cell(gap.main, ", ".join(filter(None, [gap.detail, _p(row)])))

    both = paired_with(table, leader)
    return _grid(both, "against", lambda r: f"{leader} ahead by, on {r.questions}", cell)


def polysemy(tables: Tables) -> pd.DataFrame:
    table = _with_paper(tables["polysemy"], papers.polysemy()).query("bins == 'paper'")
    shown = "LSA500P" if "LSA500P" in set(table.model) else (featured(table.model) or [""])[0]

    def cell(row: Any) -> Cell:
        plain = _cell(row)
        return plain._replace(detail=f"n = {row.n}{' (few)' if row.few else ''}")

    own = table[table.model == shown].rename(columns={"level": f"senses ({shown})"})
    return _grid(own, f"senses ({shown})", lambda r: f"{r.questions} {r.pos}", cell)


def redraws(tables: Tables) -> pd.DataFrame:
    def cell(row: Any) -> Cell:
        return Cell(number(row["mean"]), f"± {number(row.sd)}")

    grid = _grid(tables["redraws"], "model", lambda r: r.pos, cell)
    return grid.filter(["model", *POS])


def question_counts(tables: Tables) -> pd.DataFrame:
    """Whole numbers, which empty cells had turned into floats."""
    return tables["questions"].convert_dtypes()


def retrieval(tables: Tables) -> pd.DataFrame:
    table = tables["retrieval"].query("pos == 'mean' and targets in ('test', 'test_unlike')")
    return _grid(
        table,
        "model",
        lambda r: f"{r.measure}, {r.targets} {_size(r)}",
        lambda r: _cell(r, "score"),
    )


def annotation(tables: Tables) -> pd.DataFrame:
    table = tables["annotation"]
    paper = [papers.ANNOTATION.get(r.test_set, {}).get(r.measure) for r in table.itertuples()]
    return _grid(
        table.assign(paper=paper), "measure", lambda r: f"{r.annotator}, {r.test_set}", _cell
    )


def tuples(tables: Tables) -> pd.DataFrame:
    rows: dict[str, dict[str, Any]] = {}
    for _, row in tables["tuples"].iterrows():
        cells = rows.setdefault(row.link, {"link": row.link})
        cells[f"{row.test_set} n"] = row.n
        paper = (papers.TUPLES if row.test_set == "SETimes" else {}).get(row.link, [None] * 3)
        for measure, figure in zip(("precision", "recall", "f1"), paper, strict=True):
            cell = _cell(row, measure, f"{measure}_low", f"{measure}_high")
            cells[f"{row.test_set} {measure}"] = cell._replace(paper=number(figure))
    return pd.DataFrame(list(rows.values()))


def tensor(tables: Tables) -> pd.DataFrame:
    table = tables["tensor"]
    rows = zip(table.measure, table.value, strict=True)
    return table.assign(
        value=[Cell(f"{v:,.1f}".removesuffix(".0"), "", papers.TENSOR[m]) for m, v in rows]
    )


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
        lambda r: f"{r.pairs} {_size(r)}",
        lambda r: _cell(r, "spearman"),
    )


def candidates(tables: Tables) -> pd.DataFrame:
    def cell(row: Any) -> Cell:
        return Cell(number(row.precision), f"test half {number(row.precision_test)}")

    return _grid(tables["candidates"].query("top == 100"), "model", lambda r: r.pos, cell)


def attachment(tables: Tables) -> pd.DataFrame:
    def cell(row: Any) -> Cell:
        return Cell(number(row.top1), f"in five {number(row.top5)}")

    return _grid(tables["attachment"], "model", lambda r: f"{r.pos} {_size(r)}", cell)


def other_dictionaries(tables: Tables) -> pd.DataFrame:
    return _grid(
        tables["other_dictionaries"],
        "model",
        lambda r: f"{r.dictionary}, {r.measure} {_size(r)}",
        lambda r: _cell(r, "score"),
    )


def analogies(tables: Tables) -> pd.DataFrame:
    return tables["analogies"].query("section == 'all'").drop(columns="section")


def error_causes(tables: Tables) -> pd.DataFrame:
    def cell(row: Any) -> Cell:
        return Cell(number(row.of_wrong), f"{number(row.of_right)} of right")

    table = tables["error_causes"]
    table = table[table.model.isin(featured(table.model)[:4])]
    return _grid(table, "cause", lambda r: f"{r.model} {r.pos}", cell)


def error_examples(tables: Tables) -> pd.DataFrame:
    table = tables["error_examples"]
    return table[table.model.isin(featured(table.model)[:4])]


def disagreement(tables: Tables) -> pd.DataFrame:
    table = tables["disagreement"]
    shown = featured(tables["summary"].model)[:4]
    return table[table["first"].isin(shown) & table["second"].isin(shown)]
