"""Concordances and sketches against a plain recount of the parses: the sample's, and real ones."""

import json
import math
import random
import re
from collections import Counter
from typing import NamedTuple

import conllu
import pandas as pd
import pyarrow.parquet as pq
import pytest
from xopen import xopen

from dmhr import Experiment
from dmhr.core import spill
from dmhr.errors import InputError
from dmhr.index.build import TokenTable, build_index
from dmhr.index.reader import Index


class ParsedCorpus(NamedTuple):
    """A run, its parses as another library reads them, and some of its words to ask for."""

    run: Experiment
    sentences: list
    part: list[str]  # the conditions that choose a part
    part_sentences: list
    rest: list[str]  # the conditions that choose all other sentences with the words below
    nouns: list[str]  # the first has over 50 lines
    modifiers: dict[str, str]  # of the first noun, with their commonest phrases
    sketched: list[str]


@pytest.fixture(scope="module")
def synthetic(sample):
    (path,) = sample.glob("parsed/*/*.conllu.zst")
    with xopen(path, encoding="utf-8") as file:
        sentences = conllu.parse(file.read())
    lines = (sample / "generated/corpus.jsonl").read_text("utf-8").splitlines()
    urls = [json.loads(line)["url"] for line in lines]

    def url_of(sentence):
        line_number = int(sentence.metadata["sent_id"].split(":")[2])
        return urls[line_number - 1]

    return ParsedCorpus(
        run=Experiment(sample),
        sentences=sentences,
        part=[f"url=*{digit}" for digit in "0123"],
        part_sentences=[sentence for sentence in sentences if url_of(sentence)[-1] in "0123"],
        rest=[f"url=*{digit}" for digit in "456789"],
        nouns=["kuhar", "kuhinja", "juha"],
        modifiers={"svjež": "svjež kuhar", "slan": "slan kuhar"},
        sketched=["juha", "miješati", "hrskav"],
    )


@pytest.fixture(scope="module")
def treebank(treebank_run, mirrored):
    dev = conllu.parse(mirrored("hr_set-ud-dev.conllu").read_text("utf-8"))
    test = conllu.parse(mirrored("hr_set-ud-test.conllu").read_text("utf-8"))
    return ParsedCorpus(
        run=Experiment(treebank_run),
        sentences=dev + test,
        part=["dev"],
        part_sentences=dev,
        rest=["test"],
        nouns=["godina", "zemlja", "tvrtka"],
        modifiers={"prošli": "prošle godine", "idući": "iduće godine"},
        sketched=["zemlja", "reći", "nov", "nadati se"],
    )


@pytest.fixture(scope="module", params=["synthetic", "treebank"])
def corpus(request):
    return request.getfixturevalue(request.param)


pytestmark = pytest.mark.slow


def total(run, *arguments, **options):
    return run.concordance(*arguments, **options).attrs["total"]


def texts_of(lines):
    return list(lines.left + lines.match + lines.right)


def lower_forms(sentence):
    return [token["form"].lower() for token in sentence]


def noun_tokens(lemma, sentences):
    """Each token of the noun, with its sentence."""
    return [
        (token, sentence)
        for sentence in sentences
        for token in sentence
        if token["lemma"].lower() == lemma and token["xpos"].startswith("N")
    ]


def test_forms_and_phrases(corpus):
    sentences = [lower_forms(sentence) for sentence in corpus.sentences]
    long_sentences = [forms for forms in sentences if len(forms) > 4]
    rng = random.Random(0)
    for size in (1, 2, 3):
        expected = Counter(
            tuple(forms[start : start + size]) for forms in sentences for start in range(len(forms))
        )
        for forms in rng.sample(long_sentences, 15):
            start = rng.randrange(len(forms) - size)
            phrase = tuple(forms[start : start + size])
            if all(form.isalpha() for form in phrase):
                assert total(corpus.run, " ".join(phrase), form=True) == expected[phrase] > 0


def test_a_lemma_its_forms_and_its_parts(corpus):
    run = corpus.run
    for lemma in corpus.nouns:
        tokens = noun_tokens(lemma, corpus.sentences)
        forms = Counter(token["form"].lower() for token, _ in tokens)
        assert dict(run.forms(lemma).to_numpy()) == forms
        in_part = noun_tokens(lemma, corpus.part_sentences)
        assert total(run, lemma, where=corpus.part) == len(in_part) > 0
        pages = pd.concat(run.concordance(lemma, 30, page, "random") for page in range(1, 20))
        assert sorted(texts_of(pages)) == sorted(
            sentence.metadata["text"] for _, sentence in tokens
        )


def test_lines_sort_in_the_order_of_the_alphabet(corpus):
    lines = corpus.run.concordance("je", 10_000, sort="right", form=True)
    initials = lines.right.str.lower().str[1]
    assert "".join(initials[initials.isin(list("cčdsštzž"))].unique()) == "cčdsštzž"


@pytest.mark.parametrize("sort", ["corpus", "left", "right", "good", "random"])
def test_pages_are_cut_from_one_order(corpus, sort):
    noun = corpus.nouns[0]
    whole = corpus.run.concordance(noun, 1000, sort=sort)
    pages = pd.concat(corpus.run.concordance(noun, 7, page, sort) for page in (1, 2, 3))
    assert len(whole) > 50
    assert pages.to_numpy().tolist() == whole[:21].to_numpy().tolist()


def alphabetical(form):
    """Signs and digits come before the letters of the alphabet, and any other sign after them."""
    alphabet = re.findall("dž|lj|nj|.", "abcčćddžđefghijklljmnnjopqrsštuvwxyzž")
    return [
        (ord("a"), alphabet.index(letter)) if letter in alphabet else (ord(letter), 0)
        for letter in re.findall("dž|lj|nj|.", form)
    ]


@pytest.mark.parametrize("side", ["left", "right"])
def test_lines_sort_by_three_words_of_their_own_sentence(corpus, side):
    hits = []
    for sentence in corpus.sentences:
        forms = [alphabetical(form) for form in lower_forms(sentence)]
        for place, form in enumerate(forms):
            if form == alphabetical("u"):
                beside = forms[:place][::-1] if side == "left" else forms[place + 1 :]
                hits.append((beside[:3], sentence.metadata["text"]))
    hits.sort(key=lambda hit: hit[0])  # ties stay in the corpus's order
    lines = corpus.run.concordance("u", 300, sort=side, form=True)
    assert texts_of(lines) == [text for _, text in hits[:300]]


def sketch_counts(run, word, where=None):
    table = run.sketch(word, 999, 999, where=where, min_count=1)
    return Counter(table.set_index(["relation", "word"])["count"].to_dict())


def test_the_parts_sketches_add_up_to_the_whole(corpus):
    run, noun = corpus.run, corpus.nouns[1]
    in_part, in_rest = sketch_counts(run, noun, corpus.part), sketch_counts(run, noun, corpus.rest)
    assert in_part and in_rest
    assert in_part + in_rest == sketch_counts(run, noun)


def test_an_index_built_through_many_buckets_answers_the_same(corpus, tmp_path, monkeypatch):
    folder = corpus.run.folder
    tables = [TokenTable(path, "s") for path in sorted(folder.glob("tokens/*/*.parquet"))]

    def contents(step):
        monkeypatch.setattr(spill, "STEP", step)
        build_index(tables, folder / "documents.parquet", tmp_path / str(step))
        index = Index(tmp_path / str(step))
        arrays = [index.arrays["places"], index.arrays["shapes"], index.token]
        for word in range(len(index.words)):
            arrays += [*index.collocations(word), *index.arcs(word)[:2]]
        return [array.tolist() for array in arrays]

    assert contents(spill.STEP) == contents(2000)


def pos_of(token):
    """A symbol that the tagger never saw has only its universal tag."""
    return "Z" if token["upos"] == "SYM" and not token["xpos"] else token["xpos"][0]


def test_a_sketch_rows_count_and_logdice(corpus):
    noun = corpus.nouns[0]
    modifiers, uses = Counter(), Counter()
    for sentence in corpus.sentences:
        for token in sentence:
            uses[f"{token['lemma']}_{pos_of(token)}"] += 1
            is_modifier = token["head"] and token["deprel"] in ("amod", "Atr")
            if is_modifier and sentence[token["head"] - 1]["lemma"] == noun:
                modifiers[token["lemma"]] += 1
    table = corpus.run.sketch(noun, 50, 1000, min_count=1).query("relation == 'modifiers'")
    rows = table.set_index("word")
    for lemma, phrase in corpus.modifiers.items():
        row = rows.loc[f"{lemma}_A"]
        assert (row["count"], row.phrase) == (modifiers[lemma], phrase)
        dice = 2 * modifiers[lemma] / (rows["count"].sum() + uses[f"{lemma}_A"])
        assert row.logdice == pytest.approx(14 + math.log2(dice))


def test_every_row_of_a_sketch_has_as_many_lines_as_it_counts(corpus):
    for word in corpus.sketched:
        table = corpus.run.sketch(word, 20, min_count=1)
        assert len(table)
        for row in table.itertuples():
            lines = corpus.run.concordance(word, 1000, collocate=row.word, relation=row.relation)
            assert len(lines) == row.count
            assert row.example in texts_of(lines)


def test_a_keywords_counts_and_score(corpus):
    def words_of(sentences):
        tokens = (token for sentence in sentences for token in sentence)
        return Counter(
            f"{token['lemma'].lower()}_{pos_of(token)}" for token in tokens if pos_of(token) != "Z"
        )

    focus = words_of(corpus.part_sentences)
    reference = words_of(corpus.sentences) - focus
    table = corpus.run.keywords(corpus.part, corpus.rest, top=10)
    nouns = table[table.word.str.endswith("_N")]
    assert len(nouns)
    for row in nouns.itertuples():
        assert (row.count, row.reference_count) == (focus[row.word], reference[row.word])
        in_focus = 1e6 * row.count / focus.total()
        in_reference = 1e6 * row.reference_count / reference.total()
        assert row.score == pytest.approx((in_focus + 100) / (in_reference + 100))


def test_a_difference_has_the_counts_of_the_two_sketches(corpus):
    _, first, second = corpus.nouns
    table = corpus.run.difference(first, second)
    of_first, of_second = sketch_counts(corpus.run, first), sketch_counts(corpus.run, second)
    assert len(table) > 5
    for row in table.itertuples():
        key = (row.relation, row.word)
        assert (row.count_first, row.count_second) == (of_first[key], of_second[key])


def test_a_verb_has_a_headword_with_se_unless_that_only_makes_its_passive(treebank):
    lemmas = Counter(token["lemma"] for sentence in treebank.sentences for token in sentence)
    index = treebank.run.run.index
    assert index.count_of("očekivati_V") == lemmas["očekivati"] > 0
    assert index.count_of("nadati se_V") == lemmas["nadati"] > 0
    assert index.count_of("očekivati se_V") == index.count_of("moći se_V") == 0


def test_a_parts_keywords_are_against_the_rest_by_default(treebank):
    (row,) = treebank.run.keywords("markup", top=1).itertuples()
    assert (row.word, row.count) == ("reći_V", 30) and row.score > 50
    with pytest.raises(InputError, match="some have dev"):
        treebank.run.keywords("none")


def test_a_records_fields_reach_the_concordance(sample):
    documents = pq.read_table(sample / "documents.parquet").to_pandas()
    url = documents.url[documents.sentences > 0].iloc[3]
    lines = Experiment(sample).concordance(".", 500, where=f"url={url}")
    assert set(lines.url) == {url}
    records = map(json.loads, (sample / "generated/corpus.jsonl").read_text("utf-8").splitlines())
    text = " ".join(record["text"] for record in records if record["url"] == url)
    assert all(f"{line.left}{line.match}{line.right}" in text for line in lines.itertuples())
