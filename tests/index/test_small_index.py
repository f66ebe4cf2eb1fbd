"""Relations and parts, in an index of five sentences that can be counted by hand."""

import pytest

from dmhr.corpus.catalogue import write_catalogue
from dmhr.errors import InputError
from dmhr.index import wording
from dmhr.index.build import TokenTable, build_index
from dmhr.index.concordance import lines_of
from dmhr.index.query.hits import QueryHits
from dmhr.index.query.parser import parse as parse_query
from dmhr.index.reader import Index
from dmhr.index.sketch import Collocations, in_words
from dmhr.tokens.encoding import encode
from dmhr.tokens.headwords.decide import with_headwords

# A token is `form lemma tag head label`.
TREES = """
Vojnik vojnik Ncmsn 3 nsubj|se sebe Px--sa 3 expl|javi javiti Vma3s 0 root|majci majka Ncfsd 3 obl
Brat brat Ncmsn 2 nsubj|javi javiti Vma3s 0 root|vijest vijest Ncfsa 2 obj|ocu otac Ncmsd 2 iobj
Vijest vijest Ncfsn 3 nsubj|je biti Var3s 3 aux|javljena javiti Appfsny 0 root
Trči trčati Vmr3s 0 root|u u Sa 3 case|park park Ncmsan 1 obl
Trči trčati Vmr3s 0 root|u u Sl 3 case|parku park Ncmsl 1 obl|i i Cc 5 cc|vrtu vrt Ncmsl 3 conj
"""
# The source and the file of each sentence
ORIGINS = [("news", "a"), ("news", "b"), ("web", "a"), ("books", "c"), ("web", "b")]


def conllu_of(tree):
    rows = []
    for number, token in enumerate(tree.split("|"), 1):
        form, lemma, tag, head, label = token.split()
        rows.append(f"{number}\t{form}\t{lemma}\t_\t{tag}\t_\t{head}\t{label}\t_\t_\n")
    return "".join(rows) + "\n"


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    folder = tmp_path_factory.mktemp("index")
    tables = []
    for tree, (source, file) in zip(TREES.strip().splitlines(), ORIGINS, strict=True):
        parse = folder / f"{source}-{file}.conllu"
        parse.write_text(conllu_of(tree), "utf-8")
        encode(
            [parse],
            parse.with_suffix(".parquet"),
            source=source,
            labels=[file],
            decide=with_headwords,
        )
        tables.append(TokenTable(parse.with_suffix(".parquet"), source))
    write_catalogue([], [], folder / "documents", folder / "copies")
    build_index(tables, folder / "documents", folder / "index")
    return Index(folder / "index")


def phrases(index, word):
    collocations = Collocations(index, word, None)
    return {(row.relation, row.phrase) for row in collocations.rows(collocations.best(9, 9, None))}


def test_a_reflexive_verb_is_apart_from_its_plain_one(index):
    assert (index.count_of("javiti se_V"), index.count_of("javiti_V")) == (1, 2)
    assert phrases(index, "javiti se_V") == {
        ("subjects", "Vojnik se javi"),
        ("dative objects", "javi se majci"),
    }


def test_many_sketches_read_in_stretches_are_those_of_each_word_alone(index, monkeypatch):
    words = [Collocations(index, word, None) for word in ["nema_N", *index.words.to_pylist()]]
    alone = [each.rows(each.best(9, 9, None)) for each in words]
    assert "Vojnik se javi majci" in {row.example for rows in alone for row in rows}
    monkeypatch.setattr(wording, "_FEW_PLACES", 0)
    monkeypatch.setattr(wording, "_STRETCH_TOKENS", 3)
    assert in_words(index, [each.chosen(each.best(9, 9, None)) for each in words], True) == alone


def test_prepared_texts_are_found_as_any_others(index):
    forms, texts = index.form_strings, ["vijest", "trči", "brat", "vrtu", "nema"]
    searched = [forms.spelled(text).tolist() for text in texts]
    assert list(map(len, searched)) == [2, 1, 1, 1, 0]
    forms.prepare(texts)
    assert [forms.spelled(text.title()).tolist() for text in texts] == searched


def test_cases_and_passives_are_apart(index):
    relations = {relation for relation, _ in phrases(index, "javiti_V")}
    assert relations == {"subjects", "objects", "dative objects", "passive subjects"}
    assert phrases(index, "park_N") == {
        ("as u + accusative of", "Trči u park"),
        ("as u + locative of", "Trči u parku"),
        ("and/or", "parku i vrtu"),
    }


@pytest.mark.parametrize(
    ("where", "sentences"),
    [
        ("news", [0, 1]),
        (["source=n*"], [0, 1]),
        (["news", "books"], [0, 1, 3]),
        (["books", "source = news", "news"], [0, 1, 3]),
        (["file=a", "file=c"], [0, 2, 3]),
        (["web", "file=b"], [4]),
        (["news", "file=a", "web", "file=c"], [0, 2]),
        (["news", "web", "books"], [0, 1, 2, 3, 4]),
    ],
)
def test_values_of_a_field_are_alternatives_and_all_fields_must_hold(index, where, sentences):
    part = index.part(where)
    spans, _ = QueryHits(index, parse_query("[]"), part).first(99)
    shown = list(lines_of(index, spans))
    trees = TREES.strip().splitlines()
    forms = [token.split()[0] for number in sentences for token in trees[number].split("|")]
    assert [line.match for line in shown] == forms
    origins = {(line.fields["source"], line.fields["file"]) for line in shown}
    assert origins == {(ORIGINS[n][0], "/".join(ORIGINS[n])) for n in sentences}
    assert part.counts.sum() == len(forms)


def test_a_parts_stored_counts_equal_a_recount(index):
    assert "source=web" in index.offered_parts
    assert index.part("web").counts.tolist() == index.part("source=we*").counts.tolist()


@pytest.mark.parametrize("where", [None, "", []])
def test_no_condition_means_the_whole_corpus(index, where):
    assert index.part(where) is None


@pytest.mark.parametrize(
    ("where", "message"),
    [
        (["news", "blogs"], "no document has `blogs` as its source; some have news"),
        (["news", "year=2020"], "documents have no `year`"),
        (
            ["books", "file=a"],
            "no document meets these conditions together: `source=books`, `file=a",
        ),
    ],
)
def test_conditions_that_nothing_meets_are_an_error(index, where, message):
    with pytest.raises(InputError, match=message):
        index.part(where)


def test_text_without_a_parse_has_its_words_and_no_collocations(tmp_path):
    parse, table = tmp_path / "tagged.conllu", tmp_path / "tagged.parquet"
    parse.write_text(conllu_of("Brat brat Ncmsn _ _|voli voljeti Vmr3s _ _|brat brat Ncmsn _ _"))
    encode([parse], table, decide=with_headwords)
    write_catalogue([], [], tmp_path / "documents", tmp_path / "copies")
    build_index([TokenTable(table, "s")], tmp_path / "documents", tmp_path / "index")
    index = Index(tmp_path / "index")
    brother = index.number("brat_N")
    assert sorted(index.places(brother)) == [0, 2]
    assert (index.relations, len(index.arcs(brother).to_collocate)) == ([], 0)
    assert [index.forms[row].as_py() for row in index.arrays["type_spelling"]][:2] == ["brat"] * 2
