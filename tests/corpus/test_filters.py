import json
import random
from typing import get_args

import pytest
from corpus_samples import DOCUMENT, FILTERS, SENTENCES, run

from dmhr.config.sources import FilterName
from dmhr.corpus.drops import FILTERS as NAMES
from dmhr.corpus.drops import Drops
from dmhr.corpus.filter_files import kept_sentences
from dmhr.corpus.summary import summarise
from dmhr.corpus.wordlists import WordList, is_forum_or_blog
from dmhr.errors import InputError

SERBIAN = "Deca su ovde uvek jela lep hleb i pila mleko."
BAD_DOCUMENTS = [
    ("short_document", "Naša kuća je u šumi."),
    ("serbian", DOCUMENT + SERBIAN),
    ("serbian", "Деца су овде увек јела леп хлеб и пила млеко. " * 3),
    ("no_diacritics", "Moj brat i sestra idu u grad svakog jutra po kruh. " * 3),
    ("no_croatian_word", "Příliš žluťoučký kůň úpěl ďábelské ódy. " * 4),
    (
        "other_language",
        "Naše škola je na kraji města a děti i učitelé se u ní každý den scházejí. " * 2,
    ),
]
BAD_SENTENCES = [
    ("short_sentence", "Dobar dan."),
    ("short_sentence", "12 , 14 , 15 , 16."),
    ("symbols", "Cijena | količina | popust su u tablici."),
    ("symbols", "Više piše na http://primjer.hr/vijesti od jučer."),
    ("symbols", "Baš nam je bilo lijepo :)"),
    ("symbols", "Baš nam je bilo lijepo \U0001f600"),
    ("symbols", "Na zidu je pisalo добро дошли i ništa više."),
    ("symbols", "Naša ku\ufffda stoji na brijegu."),
    ("garbled", "Sutra æemo opet poèeti raditi."),
    ("garbled", "Mora opet poÄŤeti raditi."),
    ("garbled", "To je naąa nova ąkola."),
    ("foreign_words", "Deca su ovde bila."),
    ("missing_diacritics", "Sutra cemo opet ici u grad jer jos nismo gotovi."),
    ("foreign_words", "They would never have left the house without it."),
    ("foreign_words", "Otroci so se včeraj zelo dolgo igrali v parku."),
    ("foreign_words", "Predsednik je dejal, da bo mesto tudi letos zelo lepo."),
]


@pytest.mark.parametrize(("reason", "text"), BAD_DOCUMENTS)
def test_a_bad_document_is_dropped_whole(tmp_path, reason, text):
    result = run(tmp_path, f"{DOCUMENT}\n{text}\n")
    assert result.sentences == SENTENCES
    assert list(result.dropped) == [reason]
    assert result.drops.counts[reason].documents == 1
    assert text.split()[0] in result.drops.texts(reason)[0][:40]


@pytest.mark.parametrize(("reason", "text"), BAD_SENTENCES)
def test_a_bad_sentence_is_dropped_alone(tmp_path, reason, text):
    result = run(tmp_path, DOCUMENT + text)
    assert result.sentences == SENTENCES
    assert result.dropped == {reason: 1}
    allowed = run(tmp_path, DOCUMENT + text, filters={"disabled": [reason]})
    assert len(allowed.sentences) == len(SENTENCES) + 1


@pytest.mark.parametrize(
    "text",
    [
        "• On svira bas, a razlika je ± 2 posto.",
        "Vlada je naredila istragu:(a) sada i (b) poslije.",
        "Glumac Molière i trener Dąbrowski su ovdje.",
        "Zar sto ljudi ide preko ceste?",
        "Gospodin Cu još čeka, a ce je slovo.",
        "Jučer smo u kinu gledali film The Lord of the Rings i bio je dug.",
        "Müller je platio 1.200,50 € (oko 15 %) za „novi“ stan – reče on…",
        "To je objavio tjednik Vreme u svom novom broju.",
        "Rumunjski detektiv je proslavio umetnute karakteristike.",
    ],
)
def test_ordinary_croatian_is_kept(tmp_path, text):
    assert run(tmp_path, DOCUMENT + text, filters={"max_serbian_rate": 0}).dropped == {}


def test_one_serbian_looking_word_drops_no_croatian_text(tmp_path):
    assert run(tmp_path, DOCUMENT + "Crvena zvezda igra danas.").dropped == {}
    assert "[ovde, uvek" in run(tmp_path, DOCUMENT + SERBIAN).drops.listing()


@pytest.mark.parametrize(
    ("saved", "read"),
    [("utf-8", "cp1250"), ("latin2", "cp1250"), ("cp1250", "latin2"), ("cp1250", "cp1252")],
)
def test_a_file_in_another_encoding_than_stated_is_refused(tmp_path, saved, read):
    with pytest.raises(InputError, match="a.txt is garbled.*`encoding`"):
        run(tmp_path, DOCUMENT.encode(saved), encoding=read)


def test_the_serbian_rule_is_a_rate_or_one_word(tmp_path):
    text = DOCUMENT * 40 + "On i ja smo ovde stali."
    assert run(tmp_path, text).dropped == {}
    assert list(run(tmp_path, text, filters={"max_serbian_rate": 0}).dropped) == ["serbian"]


@pytest.mark.parametrize(
    ("url", "dropped"),
    [
        ("http://www.forum.hr/archive/t-1.html", True),
        ("https://FORUM.primjer.hr:8080/", True),
        ("ana.blog.hr/2010/05/a.html", True),
        ("https://ana.blogspot.com", True),
        ("https://primjer.hr/forum", True),
        ("https://primjer.hr/x/viewtopic.php?t=3", True),
        ("https://primjer.hr/vijesti/gospodarski-forum-u-splitu", False),
        ("https://primjer.hr/?iz=/forum/", False),
        ("https://www.weblogistika.hr/", False),
    ],
)
def test_forums_and_blogs(tmp_path, url, dropped):
    assert is_forum_or_blog(url) == dropped
    result = run(tmp_path, json.dumps({"url": url, "text": DOCUMENT}), "a.jsonl")
    assert result.dropped == ({"forum_or_blog": 5} if dropped else {})


def test_word_list_patterns():
    words = WordList(["pre", "mesec*", "*nega", "!mesečar", "!meseca"])
    tried = ["pre", "prema", "mesecu", "meseca", "glavnega", "negativ"]
    assert [word for word in tried if word in words] == ["pre", "mesecu", "glavnega"]


@pytest.mark.parametrize("disabled", [[], list(NAMES)])
@pytest.mark.parametrize(
    ("reason", "text"),
    [
        ("long_sentence", "12 " * 2500),
        ("long_sentence", "pa onda smo išli " * 800),
        ("long_token", "a" * 900_000),
        ("long_token", "Ovo je " + "a." * 400_000 + " bilo."),
        ("long_token", "Ovo je " + "ž" * 101 + " bilo."),
        ("long_line", "riječ " * 2_000_000),
    ],
    ids=lambda value: value[:14],
)
def test_size_limits_hold_even_without_filters(tmp_path, reason, text, disabled):
    result = run(tmp_path, f"{DOCUMENT}{text}\n{DOCUMENT}", filters={"disabled": disabled})
    assert result.sentences == SENTENCES * 2
    assert result.dropped == {reason: 1}
    assert len(result.ids("newdoc")) == 1


def test_the_settings_name_the_filters():
    assert sorted(get_args(FilterName)) == sorted(NAMES)


@pytest.mark.parametrize("seed", range(5))
def test_everything_read_is_kept_or_counted(tmp_path, seed):
    rng = random.Random(seed)
    lines = [text for _, text in BAD_DOCUMENTS + BAD_SENTENCES] + [DOCUMENT] * 12 + ["1 " * 600]
    text = "\n".join(rng.choices(lines, k=200))
    result = run(tmp_path, text, layout="lines")
    rows = {row[1]: row[2:] for row in result.drops.rows()}
    assert rows.pop("read") == tuple(map(sum, zip(*rows.values(), strict=True)))
    texts = result.text.split("# newdoc")[1:]
    with_kept = [text for text in texts if text.count("# sent_id") > text.count("# search_only")]
    assert rows["kept"] == (len(with_kept), len(result.rows), sum(map(len, result.rows)))
    unfiltered = run(tmp_path, text, filters={"disabled": list(NAMES)}, layout="lines")
    assert set(unfiltered.dropped) <= {"long_sentence", "nothing_left"}


def test_preview_agrees_with_the_stage(tmp_path):
    stage, drops = run(tmp_path, f"{DOCUMENT}Da.\n\nKratko."), Drops()
    assert list(kept_sentences(tmp_path / "a.txt", FILTERS, drops)) == SENTENCES
    assert str(drops) == str(stage.drops)


def test_summary_adds_up_the_parts(tmp_path):
    parts = []
    for source, text in [("b", DOCUMENT + "Da."), ("a", DOCUMENT + "Ne."), ("a", "")]:
        run(tmp_path, text).drops.save(tmp_path / "drops.json")
        parts.append((source, Drops.load(tmp_path / "drops.json")))
    counts, examples = summarise(parts, has_parsed_text=False)
    by_reason = counts.set_index("reason").sentences
    assert (by_reason["read"], by_reason["short_sentence"], by_reason["kept"]) == (12, 2, 10)
    assert examples.values.tolist() == [
        ["empty_file", "a", str(tmp_path / "a.txt")],
        ["short_sentence", "a", "Ne ."],
        ["short_sentence", "b", "Da ."],
    ]


def test_a_corpus_with_nothing_left_stops_and_shows_the_counts(tmp_path):
    parts = [("a", run(tmp_path, DOCUMENT + SERBIAN).drops)]
    with pytest.raises(InputError, match=r"serbian +1 +6 "):
        summarise(parts, has_parsed_text=False)
    assert len(summarise(parts, has_parsed_text=True)[1]) == 1
