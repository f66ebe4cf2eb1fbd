import math
from collections import Counter

import pandas as pd
import pytest
from toys import dense, entries, random_tuples, tuple_counts

from dmhr.core import spill
from dmhr.errors import InputError
from dmhr.models.contexts.tensor import matricise
from dmhr.models.kinds.sparse import assemble
from dmhr.tensor.counts import merge_shards
from dmhr.tensor.exchange import export_tensor, import_tensor
from dmhr.tensor.tensor import Tensor


def test_lmi_by_hand():
    tuples = {("a_V", "Obj", "x_N"): 4, ("a_V", "Obj", "y_N"): 1, ("b_V", "Obj", "y_N"): 3}
    # Of 8 tuples, a heads 5 and b 3; x and y depend in 4 each. (a, y) scores log(8/20) < 0.
    ax, by = 4 * math.log(4 * 8 / (5 * 4)), 3 * math.log(3 * 8 / (3 * 4))
    tensor = Tensor.from_counts(tuple_counts(tuples))
    assert entries(tensor) == pytest.approx(
        {
            ("a_V", "Obj", "x_N"): ax,
            ("x_N", "Obj-1", "a_V"): ax,
            ("b_V", "Obj", "y_N"): by,
            ("y_N", "Obj-1", "b_V"): by,
        }
    )
    assert tensor.statistics() == {"lemmas": 4, "links": 4, "link types": 2, "links per lemma": 1}
    assert tensor.relation("y_N", "b_V") == pytest.approx({1: by})
    assert tensor.relation("a_V", "unknown_N") == {}


@pytest.mark.parametrize("seed", range(4))
def test_tensor_and_its_matrix_match_a_plain_implementation(monkeypatch, seed):
    monkeypatch.setattr(spill, "STEP", 40)
    tuples = random_tuples(seed)
    total, margins = sum(tuples.values()), [Counter(), Counter(), Counter()]
    for key, count in tuples.items():
        for margin, name in zip(margins, key, strict=True):
            margin[name] += count / total
    plain = {}
    for (head, link, dependent), count in tuples.items():
        chance = margins[0][head] * margins[1][link] * margins[2][dependent]
        if (score := count * math.log(count / total / chance)) > 0:
            plain[head, link, dependent] = plain[dependent, f"{link}-1", head] = score
    tensor = Tensor.from_counts(tuple_counts(tuples))
    assert entries(tensor) == pytest.approx(plain, rel=1e-5)

    rows = pd.Series(plain).unstack([1, 2], fill_value=0).reindex(tensor.words).to_numpy()
    ours = dense(matricise(tensor, pd.RangeIndex(len(rows)).to_numpy()), len(rows))
    assert ours @ ours.T == pytest.approx(rows @ rows.T, rel=1e-4)


def test_shards_are_summed_exactly(tmp_path):
    folder = tmp_path / "odd [name]'s"
    folder.mkdir()
    columns = ["head", "link", "dependent", "kind", "count"]
    shards = [
        [("nan_N", "u", "b_N", "Prepositions", 2**33)],
        [("nan_N", "u", "b_N", "Prepositions", 1), ("b_N", "Atr", "č_A", "Atr", 2)],
    ]
    for number, rows in enumerate(shards):
        pd.DataFrame(rows, columns=columns).to_parquet(folder / f"{number}.parquet")
    counts = merge_shards(list(folder.iterdir()))
    expected = {("nan_N", "u", "b_N"): 2**33 + 1, ("b_N", "Atr", "č_A"): 2}
    summed = entries(Tensor.with_inverses(counts))
    assert {key: summed[key] for key in expected} == expected
    assert counts.without("Prepositions").value.tolist() == [2]


def imported(path, **options):
    return entries(import_tensor(path, path.parent, **options))


@pytest.mark.parametrize("name", ["dm.tsv", "dm.tsv.gz", "dm.parquet"])
def test_export_and_import_keep_every_word(tmp_path, name):
    awkward = ["nan_N", "1e5_N", '"_N', "=1+1_N", "<b>_N", "novi sad_N", "'a_N"]
    tensor = Tensor.with_inverses(
        tuple_counts({(w, "u", "grad_N"): n + 0.5 for n, w in enumerate(awkward)})
    )
    export_tensor(tensor, tmp_path / name)
    assert imported(tmp_path / name) == entries(tensor)
    assert name != "dm.tsv" or "\n=" not in (tmp_path / name).read_text()


def test_import_adds_missing_inverses_and_folds_case(tmp_path):
    path = tmp_path / "dm.txt"
    path.write_bytes("\ufeffKuća_N Atr star-j 1,5\r\n\r\nkuća_N Atr star_A 1\r\n".encode())
    assert imported(path) == {("kuća_N", "Atr", "star_A"): 2.5, ("star_A", "Atr-1", "kuća_N"): 2.5}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"a_N Atr b_A 1\na_N Atr\n", "dm.txt:2"),
        (b"a Atr b 1\n", "kuća_N"),
        (b"\xe6_N Atr b_A 1\n", "encoding"),
        (b"", "no tuple"),
    ],
)
def test_a_bad_tensor_file_is_named(tmp_path, content, message):
    (tmp_path / "dm.txt").write_bytes(content)
    with pytest.raises(InputError, match=message):
        imported(tmp_path / "dm.txt")


@pytest.mark.parametrize("seed", range(3))
def test_many_buckets_give_the_sums_scores_and_matrix_of_one(tmp_path, monkeypatch, seed):
    shards = [random_tuples(10 * seed + n) for n in range(3)]
    for number, shard in enumerate(shards):
        rows = [(*key, "Obj", count) for key, count in shard.items()]
        table = pd.DataFrame(rows, columns=["head", "link", "dependent", "kind", "count"])
        table.to_parquet(tmp_path / f"{number}.parquet", row_group_size=70)
    whole = Tensor.from_counts(tuple_counts(sum(shards, Counter())))
    monkeypatch.setattr(spill, "STEP", 30)
    tensor = Tensor.from_counts(merge_shards(list(tmp_path.iterdir()), tmp_path), tmp_path)
    assert list(entries(tensor).items()) == list(entries(whole).items())
    assert all(tensor.score_of(*key) == score for key, score in entries(whole).items())
    assert math.isnan(tensor.score_of("w1_N", "L1", "none_N"))
    size = len(tensor.words)
    batches = list(matricise(tensor, pd.RangeIndex(size).to_numpy()))
    assert (assemble(batches, size, len(tensor.link)).toarray() == dense(batches, size)).all()
