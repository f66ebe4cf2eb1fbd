"""Concordances and sketches against a plain recount of the parses."""

import math
import random
from collections import Counter

import conllu
import pandas as pd
import pyarrow.parquet as pq
import pytest

from dmhr import Experiment
from dmhr.core import spill
from dmhr.corpus.catalogue import write_catalogue
from dmhr.errors import InputError
from dmhr.index.build import TokenTable, build_index
from dmhr.index.reader import Index
from dmhr.index.sketch import Collocations
from dmhr.tokens.table import encode


@pytest.fixture(scope="module")
def run(treebank_run):
    return Experiment(treebank_run)


@pytest.fixture(scope="module")
def parses(mirrored):
    texts = {
        name: mirrored(f"hr_set-ud-{name}.conllu").read_text("utf-8") for name in ("dev", "test")
    }
    return {name: conllu.parse(text) for name, text in texts.items()}


@pytest.fixture(scope="module")
def sentences(parses):
    return parses["dev"] + parses["test"]


def total(run, *arguments, **options):
    return run.concordance(*arguments, **options).attrs["total"]


def test_forms_and_phrases(run, sentences):
    forms = [[token["form"].lower() for token in sentence] for sentence in sentences]
    rng = random.Random(0)
    for size in [1, 2, 3] * 15:
        own = rng.choice([own for own in forms if len(own) > 4])
        phrase = own[(start := rng.randrange(len(own) - size)) : start + size]
        if all(map(str.isalpha, phrase)):
            expected = sum(o[n : n + size] == phrase for o in forms for n in range(len(o)))
            assert total(run, " ".join(phrase), form=True) == expected > 0


@pytest.mark.parametrize("lemma", ["zemlja", "vlada", "godina"])
def test_a_lemma_its_forms_and_its_sources(run, parses, sentences, lemma):
    def own(sentences):
        return [
            t for s in sentences for t in s if (t["lemma"].lower(), t["xpos"][0]) == (lemma, "N")
        ]

    assert dict(run.forms(lemma).to_numpy()) == Counter(t["form"].lower() for t in own(sentences))
    assert total(run, lemma, where="dev") == len(own(parses["dev"]))
    pages = pd.concat(run.concordance(lemma, 30, page, "random") for page in range(1, 20))
    texts = [s.metadata["text"] for s in sentences for _ in own([s])]
    assert sorted(pages.left + pages.match + pages.right) == sorted(texts)


def test_lines_sort_in_the_order_of_the_alphabet(run):
    following = run.concordance("je", 2000, sort="right", form=True).right.str.lower().str[1]
    assert "".join(following[following.isin(list("cčdsštzž"))].unique()) == "cčdsštzž"


@pytest.mark.parametrize("sort", ["corpus", "left", "right", "good", "random"])
def test_pages_are_cut_from_one_order(run, sort):
    whole = run.concordance("godina", 1000, sort=sort)
    pages = pd.concat(run.concordance("godina", 7, page, sort) for page in (1, 2, 3))
    assert len(whole) > 50 and pages.to_numpy().tolist() == whole[:21].to_numpy().tolist()


@pytest.mark.parametrize("side", ["left", "right"])
def test_lines_sort_by_three_words_of_their_own_sentence(run, sentences, side):
    letters = str.maketrans({"č": "c{", "ć": "c|", "đ": "d|", "š": "s{", "ž": "z{"})
    found = []
    for sentence in sentences:
        forms = [token["form"].lower().translate(letters) for token in sentence]
        for n in (n for n, form in enumerate(forms) if form == "u"):
            beside = forms[:n][::-1] if side == "left" else forms[n + 1 :]
            found.append((beside[:3], len(found), sentence.metadata["text"]))
    lines = run.concordance("u", 300, sort=side, form=True)
    assert list(lines.left + lines.match + lines.right) == [row[2] for row in sorted(found)[:300]]


def test_the_parts_sketches_add_up_to_the_whole(run):
    def counts(where):
        table = run.sketch("zemlja", 999, 999, where=where, min_count=1)
        return Counter(table.set_index(["relation", "word"])["count"].to_dict())

    assert counts("dev") and counts("dev") + counts("test") == counts(None)
    stored, counted = (run.index.part(where).counts for where in ("dev", "source=de*"))
    assert "source=dev" in run.index.offered_parts and (stored == counted).all()


def test_an_index_built_through_many_buckets_answers_the_same(treebank_run, tmp_path, monkeypatch):
    tables = [
        TokenTable(table, "s", "") for table in sorted(treebank_run.glob("tokens/*/*.parquet"))
    ]
    found = []
    for step in (spill.STEP, 2000):
        monkeypatch.setattr(spill, "STEP", step)
        build_index(tables, treebank_run / "documents.parquet", tmp_path / str(step))
        index = Index(tmp_path / str(step))
        arrays = [
            own for n in range(len(index.words)) for own in index.collocations(n) + index.arcs(n)
        ]
        found.append([own.tolist() for own in [*arrays, index.arrays["places"], index.token]])
    assert found[0] == found[1]


def test_a_sketch_rows_count_and_logdice(run, sentences):
    found = Counter()
    for sentence in sentences:
        for token in sentence:
            head = sentence[token["head"] - 1] if token["head"] else None
            if head and head["lemma"] == "godina" and token["deprel"] == "amod":
                found[token["lemma"]] += 1
    table = run.sketch("godina", 50, 1000, min_count=1).query("relation == 'modifiers'")
    rows = table.set_index("word")
    for lemma in ("prošli", "idući"):
        row = rows.loc[f"{lemma}_A"]
        uses = sum(token["lemma"] == lemma for sentence in sentences for token in sentence)
        assert row["count"] == found[lemma] and row.phrase == f"{lemma[:-1]}e godine"
        assert row.logdice == pytest.approx(
            14 + math.log2(2 * found[lemma] / (rows["count"].sum() + uses))
        )


@pytest.mark.parametrize("word", ["zemlja", "reći", "nov", "nadati se"])
def test_every_row_of_a_sketch_has_as_many_lines_as_it_counts(run, word):
    for row in run.sketch(word, 20, min_count=1).itertuples():
        lines = run.concordance(word, 1000, collocate=row.word, relation=row.relation)
        assert len(lines) == row.count and row.example in set(
            lines.left + lines.match + lines.right
        )


def test_a_reflexive_verb_is_apart_from_its_plain_one(run, sentences):
    with_se = Counter(
        any(other["head"] == token["id"] and other["form"].lower() == "se" for other in sentence)
        for sentence in sentences
        for token in sentence
        if token["lemma"] == "očekivati"
    )
    assert total(run, "očekuje se") == with_se[True] and total(run, "očekivati_V") == with_se[False]
    assert "očekivati_V" not in set(run.neighbours("očekivati se").word)
    assert len(run.candidates("nadati se")) and len(run.attach("nadati se"))


def test_keywords_and_differences(run):
    (row,) = run.keywords("markup", top=1).itertuples()
    assert (row.word, row.count) == ("reći_V", 30) and row.score > 50
    with pytest.raises(InputError, match="some have dev"):
        run.keywords("none")
    table = run.difference("zemlja", "vlada")
    counts = run.sketch("vlada", 99, 999, min_count=1).set_index(["relation", "word"])["count"]
    assert len(table) > 5 and all(
        counts.get((r.relation, r.word), 0) == r.count_second for r in table.itertuples()
    )


TREES = """
Vojnik vojnik Ncmsn 3 nsubj|se sebe Px--sa 3 expl|javi javiti Vma3s 0 root|majci majka Ncfsd 3 obl
Brat brat Ncmsn 2 nsubj|javi javiti Vma3s 0 root|vijest vijest Ncfsa 2 obj|ocu otac Ncmsd 2 iobj
Vijest vijest Ncfsn 3 nsubj|je biti Var3s 3 aux|javljena javiti Appfsny 0 root
Trči trčati Vmr3s 0 root|u u Sa 3 case|park park Ncmsan 1 obl
Trči trčati Vmr3s 0 root|u u Sl 3 case|parku park Ncmsl 1 obl|i i Cc 5 cc|vrtu vrt Ncmsl 3 conj
"""


def test_cases_passives_and_reflexives_are_apart(tmp_path):
    text = "".join(
        "".join(
            "{}\t{}\t{}\t_\t{}\t_\t{}\t{}\t_\t_\n".format(n, *row.split())
            for n, row in enumerate(tree.split("|"), 1)
        )
        + "\n"
        for tree in TREES.strip().split("\n")
    )
    (tmp_path / "a.conllu").write_text(text, "utf-8")
    encode([tmp_path / "a.conllu"], tmp_path / "tokens")
    write_catalogue([], [], tmp_path / "documents", tmp_path / "copies")
    build_index(
        [TokenTable(tmp_path / "tokens", "s", "a")], tmp_path / "documents", tmp_path / "index"
    )

    def sketch(word):
        own = Collocations(Index(tmp_path / "index"), word, None)
        return {(row[0], row[5]) for row in own.rows(own.best(9, 9, None))}

    assert sketch("javiti se_V") == {
        ("subjects", "Vojnik se javi"),
        ("dative objects", "javi se majci"),
    }
    assert {name for name, _ in sketch("javiti_V")} == {
        "subjects",
        "objects",
        "dative objects",
        "passive subjects",
    }
    assert sketch("park_N") == {
        ("as u + accusative of", "Trči u park"),
        ("as u + locative of", "Trči u parku"),
        ("and/or", "parku i vrtu"),
    }


def test_a_records_fields_reach_the_concordance(sample):
    documents = pq.read_table(sample / "documents.parquet").to_pandas()
    url = documents.url.iloc[3]
    lines = Experiment(sample).concordance(".", 500, where=f"url={url}")
    assert (
        set(lines.url) == {url}
        and 0 < len(lines) <= documents.sentences[documents.url == url].sum()
    )
