import io
import json
import re
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from corpus_samples import DOCUMENT, SENTENCES
from workflows import dmhr

from dmhr import Experiment
from dmhr.api.comparison import compare_experiments
from dmhr.cli.shared import Format, show
from dmhr.errors import InputError


@pytest.fixture(scope="module")
def run(sample):
    return Experiment(sample)


def test_neighbours_match_plain_cosines(run):
    model = run.model("LSA100D")
    vectors = model.matrix / np.linalg.norm(model.matrix, axis=1, keepdims=True)
    cosines = pd.Series(vectors @ vectors[model.index["kupiti_V"]], model.words).drop("kupiti_V")
    expected = cosines[cosines.index.str.endswith("_V")].nlargest(5)
    neighbours = run.neighbours("kupiti", "LSA100D", 5)
    assert neighbours.word.tolist() == expected.index.tolist()
    assert neighbours.similarity.to_numpy() == pytest.approx(expected.to_numpy(), abs=1e-5)


def test_shared_contexts_add_up_to_dms_cosine(run):
    shared = run.shared_contexts("kupiti", "nabaviti", top=10**6)
    lengths = [np.linalg.norm(run.tensor.tuples_of(w).lmi) for w in ("kupiti_V", "nabaviti_V")]
    cosine = shared.lmi_first @ shared.lmi_second / np.prod(lengths)
    assert cosine == pytest.approx(run.similarity("kupiti", "nabaviti", "DM"), rel=1e-4)
    assert shared.share.sum() == pytest.approx(100)


def test_every_example_holds_both_words_of_its_tuple(run, sample):
    forms = pd.read_parquet(sample / "forms.parquet").groupby("word").form.agg(set)
    table = run.sketch("kupiti", links=20, top=3)
    assert table.link.str.endswith("-1").any() and "Obj" in set(table.link)
    for row in table[table.word.isin(forms.index)].itertuples():
        tokens = set(re.findall(r"\w+", row.example.lower()))
        assert tokens & forms["kupiti_V"] and tokens & forms[row.word]


def test_difference_sorts_contexts_by_whose_they_are(run):
    unlike = run.neighbours("kupiti", "DM", 60).word.iloc[-1]
    table = run.difference("kupiti", unlike, tensor=True).set_index("typical_of")
    assert (table.lmi_first > table.lmi_second)["kupiti_V"].all()
    assert (table.lmi_first < table.lmi_second)[unlike].all()


def test_candidates_leave_out_what_the_dictionary_has(run):
    assert "nabaviti_V" in run.neighbours("kupiti").word.tolist()
    assert "nabaviti_V" not in run.candidates("kupiti").candidate.tolist()
    assert run.candidates(top=5).score.is_monotonic_decreasing
    assert run.candidates(model="DM", top=5).similarity.is_monotonic_decreasing


def test_an_experiment_is_not_compared_with_itself(run, sample):
    with pytest.raises(InputError, match="two different experiments"):
        compare_experiments(run, Experiment(sample / "tables/.."), ["DM"])


def test_commands_in_each_format(checkout):
    plain = dmhr(checkout, "neighbours", "kupio")
    assert "nabaviti_V" in plain.stdout and "Synthetic" in plain.stderr
    chosen = json.loads(
        dmhr(checkout, "choose", "kupiti", "xyzzy", "nabaviti", "-f", "json").stdout
    )
    assert [(row["word"], row["chosen"]) for row in chosen] == [
        ("xyzzy", False),
        ("nabaviti_V", True),
    ]
    sketch = pd.read_csv(
        io.StringIO(dmhr(checkout, "sketch", "kupiti", "-f", "tsv").stdout), sep="\t"
    )
    assert list(sketch) == [
        "relation",
        "link",
        "word",
        "count",
        "logdice",
        "lmi",
        "phrase",
        "example",
    ]
    unknown = dmhr(checkout, "neighbours", "kupitti", check=False)
    assert unknown.returncode == 1 and "did you mean kupiti" in unknown.stderr
    assert "Traceback" not in unknown.stderr


def test_markup_in_a_word_is_printed_as_it_is(capsys):
    show(pd.DataFrame({"word": ["[bold]a[/]", ":smile:"]}), Format.table, "[red]")
    assert capsys.readouterr().out.split()[-2:] == ["[bold]a[/]", ":smile:"]


def test_filter_and_tuples_commands(tmp_path, sample):
    (tmp_path / "a.txt").write_text(DOCUMENT + "Da.", encoding="cp1250")
    refused = dmhr(tmp_path, "filter", "a.txt", check=False).stderr
    assert "a.txt" in refused and "encoding" in refused
    done = dmhr(tmp_path, "filter", "a.txt", "--encoding", "windows-1250")
    assert done.stdout.splitlines() == SENTENCES and "short_sentence" in done.stderr
    rows = dmhr(tmp_path, "tuples", sample / "generated/test.conll").stdout.splitlines()
    assert len(rows) > 100 and all(len(row.split("\t")) == 4 and "-1\t" not in row for row in rows)


@pytest.mark.parametrize(
    "name", ["formats/hrwac-parsed-2013.conll", "mirror/**/hr_set-ud-test.conllu"]
)
def test_tuples_reads_real_parses_of_both_schemes(tmp_path, shared, name):
    rows = dmhr(tmp_path, "tuples", next(shared.glob(name))).stdout.splitlines()
    assert {row.split("\t")[1] for row in rows} > {"Atr", "Obj", "Sb_tr", "Sb_intr", "Verb", "u"}


SLOW_TO_IMPORT = {
    "pandas",
    "scipy",
    "numba",
    "pyarrow.dataset",
    "rapidfuzz",
    "dmhr.config.settings",
}


def words_printed_and_modules(code, *arguments):
    command = [sys.executable, "-c", f"import sys; {code}; print(*sys.modules)", *arguments]
    return set(subprocess.run(command, capture_output=True, text=True).stdout.split())


def test_the_neighbours_command_starts_without_the_slow_libraries(sample, run):
    code = "from dmhr.cli import app; app(standalone_mode=False)"
    printed = words_printed_and_modules(code, "neighbours", "kuća", "-e", sample)
    assert {"numpy", run.neighbours("kuća").word[0]} <= printed
    assert not printed & SLOW_TO_IMPORT


def test_a_neighbourhood_needs_no_pydantic_either(sample):
    """The command does load it, for Typer."""
    code = "from dmhr import Experiment; Experiment(sys.argv[1]).neighbourhood('kuća')"
    printed = words_printed_and_modules(code, sample)
    assert "numpy" in printed and not printed & {"pydantic", *SLOW_TO_IMPORT}
