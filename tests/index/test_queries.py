"""The query engine, against a plain matcher, Manatee's counts and garbled queries."""

import csv
from collections import defaultdict
from random import Random

import pytest
from plain_queries import VALUES, index_of, plain_hits, random_corpus, random_pattern

from dmhr.errors import InputError
from dmhr.index import frequency
from dmhr.index.concordance import lines_of, page_of, sample_of
from dmhr.index.query import hits as hits_module
from dmhr.index.query import limits, syntax
from dmhr.index.query.hits import QueryHits
from dmhr.index.query.parser import is_cql, parse
from dmhr.index.query.syntax import QueryError
from dmhr.tokens.vocabulary import tally


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    return random_corpus(Random(1), tmp_path_factory.mktemp("corpus"))


def pairs(spans):
    return list(zip(spans.start.tolist(), spans.end.tolist(), strict=True))


def found(index, query, where=None):
    hits = QueryHits(index, parse(query) if isinstance(query, str) else query, index.part(where))
    return [pair for spans in hits.blocks() for pair in pairs(spans)]


def index_of_lines(folder, *sentences):
    """Each is forms between spaces. A form after `+` is glued to the one before it."""
    text = ""
    for sentence in sentences:
        text += "# newdoc\n" if sentence.startswith("¶") or not text else ""
        forms = sentence.removeprefix("¶").split()
        for number, (form, following) in enumerate(zip(forms, [*forms[1:], ""], strict=True), 1):
            form, misc = form.removeprefix("+"), "SpaceAfter=No" if "+" in following else "_"
            text += f"{number}\t{form}\t{form}\tX\tX\t_\t_\t_\t_\t{misc}\n"
        text += "\n"
    return index_of(folder, {"texts": text})


@pytest.mark.parametrize("block_work", [24, 2**18])
def test_random_queries_find_what_a_plain_matcher_finds(corpus, monkeypatch, block_work):
    monkeypatch.setattr(hits_module, "BLOCK_WORK", block_work)
    (sentences, index), random, with_hits = corpus, Random(block_work), 0
    for _ in range(400):
        query, ends = random_pattern(random, depth=random.choice([0, 1, 2, 2, 3]))
        where = random.choice([None, None, "news", "novels"])
        expected = plain_hits([s for s in sentences if where in (None, s.source)], ends)
        assert found(index, query, where) == expected, query
        first, total = QueryHits(index, parse(query), index.part(where)).first(7)
        assert (pairs(first), total) == (expected[:7], len(expected)), query
        with_hits += bool(expected)
    assert with_hits > 200


def test_random_frequencies_are_those_of_a_plain_count_and_open_their_lines(corpus, monkeypatch):
    monkeypatch.setattr(hits_module, "BLOCK_WORK", 64)
    monkeypatch.setattr(tally, "BACKLOG_ROWS", 10)
    (sentences, index), random = corpus, Random(5)
    tokens = [token for sentence in sentences for token in sentence.tokens]
    for _ in range(100):
        (query, ends), attribute = random_pattern(random), random.choice(list(VALUES))
        by_value = defaultdict(list)
        for start, end in plain_hits(sentences, ends):
            value = " ".join(getattr(token, attribute) for token in tokens[start:end])
            by_value[value].append((start, end))
        expected = sorted((-len(spans), value) for value, spans in by_value.items())
        hits, top = QueryHits(index, parse(query)), random.choice([None, 3])
        rows = frequency.count_values(hits, attribute, top).to_pylist()
        assert [(-row["count"], row["value"]) for row in rows] == expected[:top], query
        for _, value in expected[:2]:
            opened, _ = frequency.HitsWithValue(hits, attribute, value).first(10**6)
            assert pairs(opened) == by_value[value]


def test_documents_limit_a_query_by_their_fields_their_content_and_their_edges(corpus):
    sentences, index = corpus

    def nouns(chosen):
        tokens = ((s.start + at, token) for s in chosen for at, token in enumerate(s.tokens))
        return [(at, at + 1) for at, token in tokens if token.tag[0] == "N"]

    news = [s for s in sentences if s.source == "news"]
    novels = [s for s in sentences if s.source == "novels"]
    assert found(index, '[tag="N.*"] within <doc source="ne.*"/>') == nouns(news)
    assert found(index, '[tag="N.*"] !within <doc source="news" file="n.*"/>') == nouns(novels)
    summery = {s.document for s in sentences if any(t.word == "ljeto" for t in s.tokens)}
    assert 0 < len(summery) < 16
    assert found(index, '[tag="N.*"] within (<doc/> containing "ljeto")') == nouns(
        s for s in sentences if s.document in summery
    )
    firsts = {s.document: s.start for s in reversed(novels)}
    assert found(index, '<doc source="novels"> []') == sorted((s, s + 1) for s in firsts.values())
    ends = {s.document: s.start + len(s.tokens) for s in sentences}
    assert found(index, "[] </doc>") == [(end - 1, end) for end in ends.values()]


@pytest.mark.parametrize(
    ("left", "right", "negated", "expected"),
    [(1, 0, False, [3]), (0, 2, False, [0]), (2, 2, False, [0, 3]), (5, 5, True, [4])],
)
def test_a_filter_looks_beside_each_hit_within_its_sentence(
    tmp_path, left, right, negated, expected
):
    index = index_of_lines(tmp_path, "a x b a", "a x")
    near = syntax.Near(parse('"a"'), parse('"b"'), left, right, negated)
    assert [start for start, _ in found(index, near)] == expected


def test_every_count_of_manatee_is_matched(shared, mirrored, tmp_path):
    files = {name: mirrored(f"hr_set-ud-{name}.conllu") for name in ("dev", "test")}
    index = index_of(tmp_path, {name: file.read_text("utf-8") for name, file in files.items()})
    with open(shared / "formats/queries.tsv", encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    counts = {row["query"]: QueryHits(index, parse(row["query"])).count() for row in rows}
    assert counts == {row["query"]: int(row["hits"]) for row in rows}


def test_garbled_queries_get_an_answer_or_a_message(corpus):
    _, index = corpus
    random, answered = Random(2), 0
    pieces = [*"[]()\"{}<>/\\|&!=*+?,.:;~#%' \n\0\ud800", "within", "containing", "<s>", "</s>"]
    pieces += ["<s/>", "<doc/>", "<doc ", "head.", "meet", "9" * 30, "{0}", "(?", "\\p{", "[:", "²"]
    for _ in range(3000):
        query = random_pattern(random, depth=random.randint(0, 2))[0]
        for _ in range(random.randint(1, 3)):
            place = random.randint(0, len(query))
            query = (
                query[:place] + random.choice(["", *pieces]) + query[place + random.randint(0, 2) :]
            )
        try:
            QueryHits(index, parse(query)).count()
            answered += 1
        except QueryError as error:
            assert str(error).endswith("^") or not query, query
    assert 100 < answered < 2000


@pytest.mark.parametrize(
    ("query", "problem", "offset"),
    [
        ('[lemma="kuća"', "ends too early: expected `]`", 13),
        ('[lemma="kuća]', "never closed", 7),
        ("[lemma=kuća]", "between double quotes", 7),
        ("[lemma=„kuća“]", "straight double quotes", 7),
        ('[lema="kuća"]', "attribute `lema` is not supported", 1),
        ('[word="*ica"]', 'any letters are ".*"', 6),
        ('[word="a)(b"]', "not a regular expression", 6),
        ('[word="(?!a).*"]', "looking ahead", 7),
        ('[word="(.)\\1"]', "earlier group", 10),
        ('(meet "a" "b" -1 1)', "`meet` is not supported", 1),
        ("1:[] 2:[] & 1.tag = 2.tag", "labels", 0),
        ('"a" %c', "flags", 4),
        ('"a" within <p/>', "structure `p`", 12),
        ('"a" <s> "b"', "never crosses a sentence", 4),
        ('<doc/> containing "a"', "can only follow `within`", 0),
        ('"a" within <doc source="news">', "a document <doc/>", 11),
        ('"a" within <doc year="1"/>', "documents have no `year`", 21),
        ("[]{3,1}", "smaller number", 2),
        ("(" * 500 + "[]" + ")" * 500, "levels deep", 20),
    ],
)
def test_a_mistake_is_named_and_pointed_at(corpus, query, problem, offset):
    with pytest.raises(QueryError) as caught:
        found(corpus[1], query)
    assert problem in caught.value.problem and caught.value.position.offset == offset
    shown, mark = str(caught.value).splitlines()[-2:]
    assert shown[len(mark) - 1 :][:1] == query[offset : offset + 1]


def test_only_brackets_quotes_and_structures_make_cql():
    assert all(map(is_cql, ['"a"', "[]", "<s/>"]))
    assert not any(map(is_cql, ["dobro jutro", "kuć*", "a < b"]))


def test_classes_of_letters_know_croatian_ones(tmp_path):
    index = index_of_lines(tmp_path, "čaša Čaša 12 … a]")
    expected = {r"\w+": [0, 1, 2], "[[:upper:]].*": [1], "[[:lower:]]+": [0], r"\W": [3]}
    expected |= {r"[^\w]": [3], "[]a]+": [4], "(?i)ČAŠA": [0, 1]}
    for expression, places in expected.items():
        assert [start for start, _ in found(index, f'"{expression}"')] == places, expression


def test_a_corpus_without_syntax_says_so_instead_of_finding_nothing(tmp_path):
    index = index_of_lines(tmp_path, "a b")
    for query in ('[deprel="obj"]', '[head.word="a"]'):
        with pytest.raises(InputError, match="has no syntax"):
            found(index, query)


def test_a_costly_query_stops_at_a_limit_and_backtracking_costs_nothing(tmp_path, monkeypatch):
    index = index_of_lines(tmp_path, " ".join(["a" * 90] * 60))
    assert found(index, '"(a+)+(a|aa)*b"') == []
    monkeypatch.setattr(limits, "MOST_SPANS", 1000)
    with pytest.raises(InputError, match="limit of 1,000 matches"):
        found(index, "[]+")
    monkeypatch.setattr(limits, "MOST_SECONDS", -1)
    with pytest.raises(InputError, match="limit of -1 s"):
        found(index, "[] []")


def test_lines_are_the_text_as_written_with_an_id_and_context_from_their_document(tmp_path):
    index = index_of_lines(tmp_path, "Prva +.", "„ +Kuća +, kuća +.", "Treća", "¶kuća", "Kraj")
    spans = QueryHits(index, parse('[lc="kuća"]')).first(9)[0]
    assert [line[:4] for line in lines_of(index, spans)] == [
        ("„", "Kuća", ", kuća.", "texts/texts.conllu/1:2"),
        ("„Kuća, ", "kuća", ".", "texts/texts.conllu/1:2"),
        ("", "kuća", "", "texts/texts.conllu/2:1"),
    ]
    wider = ["".join(line[:3]) for line in lines_of(index, spans, context=2)]
    assert wider == ["Prva. „Kuća, kuća. Treća"] * 2 + ["kuća Kraj"]


@pytest.mark.parametrize("side", ["left", "right"])
def test_lines_sort_as_a_croatian_dictionary_does(tmp_path, side):
    ordered = "cvijet čaj ćup dan dvor džep đak éclair ef luka Lužani ljuska noć nužda njiva"
    ordered = f"{ordered} svat šal zub žaba".split()
    shuffled = Random(3).sample(ordered, len(ordered))
    index = index_of_lines(tmp_path, *(f"{word} x {word}" for word in shuffled))
    page = page_of(QueryHits(index, parse('"x"')), side, None, 1, seed=1)
    assert [line.left.strip() for line in lines_of(index, page.spans)] == ordered


@pytest.mark.parametrize("sort", ["corpus", "left", "right", "random", "good"])
def test_pages_join_to_the_whole_whatever_the_blocks(corpus, monkeypatch, sort):
    _, index = corpus
    hits = QueryHits(index, parse('[tag="N.*"]+'))
    whole = pairs(page_of(hits, sort, None, 1, seed=1).spans)
    assert sorted(whole) == found(index, '[tag="N.*"]+')
    monkeypatch.setattr(hits_module, "BLOCK_WORK", 16)
    pages = [page_of(hits, sort, 20, number, seed=1) for number in range(1, len(whole) // 20 + 3)]
    assert [pair for page in pages for pair in pairs(page.spans)] == whole
    assert {page.total for page in pages} == {len(whole)}


def test_a_sample_follows_its_seed_and_grows_by_adding(corpus):
    hits = QueryHits(corpus[1], parse("[]"))

    def drawn(size, seed):
        return pairs(sample_of(hits, size, seed)[0].first(1000)[0])

    assert len(drawn(10, 1)) == 10 and drawn(10, 1) == sorted(drawn(10, 1)) != drawn(10, 2)
    assert set(drawn(10, 1)) < set(drawn(30, 1))
