import random
from collections import Counter

import pyarrow.parquet as pq
import pytest
from plain_grammars import plain_tuples

from dmhr.errors import InputError
from dmhr.tensor.links.count import count_tuples, tuple_occurrences, tuples_of_file
from dmhr.tensor.links.patterns import KINDS
from dmhr.tokens.conll import spans
from dmhr.tokens.encoding import encode, read_conll
from dmhr.tokens.schemes import LABELS

WORDS = """kuća/Ncfsn brat/Ncmsd nož/Ncmsi Ana/Npfsn Perić/Npmsn tisuća/Ncfpg velik/Agpmsn
    graditi/Appmsn graditi/Vmr3s čitati/Vmn biti/Var3s htjeti/Var3s brzo/Rgp gdje/Rgp u/Sl na/Sa
    i/Cc pet/Mlc sebe/Px--sa koji/Pi-fsa ,/Z"""
COMMON = {"setimes": "Co Co Sb Obj Prep Pred", "ud": "conj conj nsubj obj case case cop flat obl"}
SENTENCE = "1\tPas\tpas\tN\t_\t_\t2\tSb\t_\t_\n2\tlaje\tlajati\tV\t_\t_\t0\tPred\t_\t_\n\n"


def random_trees(rng, scheme):
    """Any label on any word in any tree: worse than the worst parser."""
    labels = sorted(LABELS[scheme]) + COMMON[scheme].split() * 3
    lines = []
    for _ in range(1500):
        size = rng.randint(1, 12)
        order = rng.sample(range(1, size + 1), size)
        heads = {n: rng.choice(order[:i][-4:] or [0]) for i, n in enumerate(order)}
        for n in range(1, size + 1):
            lemma, tag = rng.choice(WORDS.split()).split("/")
            label = "root" if scheme == "ud" and not heads[n] else rng.choice(labels)
            lines.append(f"{n}\tx\t{lemma}\t_\t{tag}\t_\t{heads[n]}\t{label}\t_\t_\n")
        lines.append("\n")
    return "".join(lines)


def counted(path, folder):
    encode([path], folder / "tokens.parquet")
    count_tuples(folder / "tokens.parquet", folder / "tuples.parquet")
    counts = Counter()
    for row in pq.read_table(folder / "tuples.parquet").to_pylist():
        counts[row["kind"], row["head"], row["link"], row["dependent"]] += row["count"]
    return counts


def plainly(path):
    tokens, summary = read_conll(path)
    return plain_tuples(tokens.to_pylist(), summary.scheme)


@pytest.mark.parametrize("scheme", ["setimes", "ud"])
def test_random_trees_give_what_the_plain_grammar_gives(tmp_path, monkeypatch, scheme):
    monkeypatch.setattr(spans, "BATCH_BYTES", 50_000)
    monkeypatch.setattr("dmhr.tokens.scanning.ROW_GROUP_TOKENS", 2000)
    monkeypatch.setattr("dmhr.core.spill.STEP", 2500)
    path = tmp_path / "random.conllu"
    path.write_text(random_trees(random.Random(1), scheme), "utf-8")
    counts = counted(path, tmp_path)
    assert counts == plainly(path)
    assert {kind for kind, *_ in counts} == set(KINDS)


@pytest.mark.parametrize("name", ["set.hr.conll", "hr_set-ud-test.conllu"])
def test_treebanks_give_what_the_plain_grammar_gives(mirrored, tmp_path, name):
    assert counted(mirrored(name), tmp_path) == plainly(mirrored(name))


def test_a_sentence_with_a_head_out_of_range_is_counted_and_gives_no_tuples(tmp_path):
    path = tmp_path / "in.conll"
    faulty = SENTENCE.replace("\t2\tSb", "\t9\tSb")
    path.write_text(SENTENCE * 20 + faulty + SENTENCE * 20, "utf-8")
    frame, summary = tuples_of_file(path)
    assert (summary.scheme, summary.skipped) == ("setimes", {"head out of range": 1})
    assert frame["count"].tolist() == [40]


def test_the_parsed_web_corpus_is_read(shared):
    path = shared / "formats" / "hrwac-parsed-2013.conll"
    frame, summary = tuples_of_file(path)
    assert (summary.scheme, summary.skipped) == ("setimes", {"head out of range": 5})
    assert frame["count"].sum() == plainly(path).total() > 500


def test_counts_add_up_across_row_groups(tmp_path, monkeypatch):
    monkeypatch.setattr(spans, "BATCH_BYTES", 100)
    monkeypatch.setattr("dmhr.tokens.scanning.ROW_GROUP_TOKENS", 4)
    path = tmp_path / "in.conll"
    path.write_text(SENTENCE.replace("pas", "nan") + SENTENCE * 7, "utf-8")
    assert tuples_of_file(path)[0].to_dict("list") == {
        "head": ["lajati_V"] * 2,
        "link": ["Sb_intr"] * 2,
        "dependent": ["pas_N", "nan_N"],
        "count": [7, 1],
    }


def test_occurrences_point_at_their_rows(tmp_path):
    path = tmp_path / "in.conll"
    path.write_text(SENTENCE * 3, "utf-8")
    occurrences = tuple_occurrences(read_conll(path)[0].slice(2)).to_pydict()
    assert (occurrences["head_row"], occurrences["dependent_row"]) == ([1, 3], [0, 2])


def test_no_syntax_gives_no_tuples(tmp_path):
    path = tmp_path / "in.conll"
    path.write_text("1\tPas\tpas\tN\t_\t_\t_\t_\t_\t_\n", "utf-8")
    assert counted(path, tmp_path) == {}
    with pytest.raises(InputError, match="in.conll: has no dependency labels"):
        tuples_of_file(path)


@pytest.mark.parametrize("text", ["", "1\tDa\tda\tQ\t_\t_\t0\troot\t_\t_\n"])
def test_a_file_with_no_tuples_gives_an_empty_frame(tmp_path, text):
    path = tmp_path / "in.conll"
    path.write_text(text, "utf-8")
    frame, _ = tuples_of_file(path)
    assert frame.to_dict("list") == {"head": [], "link": [], "dependent": [], "count": []}
