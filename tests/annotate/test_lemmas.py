import gzip
import json
import random
from collections import Counter
from importlib.resources import files

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from dmhr.annotate.conllu import LEMMA, MISC, Sentence
from dmhr.annotate.lemmas import batches
from dmhr.annotate.lemmas.accuracy import lemma_table
from dmhr.annotate.lemmas.choice import Chooser
from dmhr.annotate.lemmas.corrections import Corrections
from dmhr.annotate.lemmas.homographs import decide_homographs
from dmhr.annotate.lemmas.hrlex import read_hrlex
from dmhr.annotate.lemmas.lexicon import Lexicon
from dmhr.annotate.lemmas.sentences import chosen_tokens, count_tokens, rewritten, spelled_tokens
from dmhr.annotate.lemmas.token import Token
from dmhr.annotate.setup import load_annotator
from dmhr.annotate.treebank import read_treebank
from dmhr.errors import InputError
from dmhr.tokens.encoding import encode
from dmhr.tokens.lemma_choices import decide_lemmas
from dmhr.tokens.rewrites import chosen_lemmas, corrected_lemmas
from dmhr.tokens.scanning import open_shard, write_scan


@pytest.fixture(scope="module")
def lexicon():
    return Lexicon.load()


def choose(lexicon, form, tag, *others):
    """The annotator is no help: it proposes the form. `others` are `form tag count`."""
    counts = Counter({Token(form, form, "_", tag): 1})
    for other, other_tag, count in map(str.split, others):
        counts[Token(other, other, "_", other_tag)] += int(count)
    chosen = chosen_tokens(counts, lexicon)[Token(form, form, "_", tag)]
    return f"{chosen.lemma} {chosen.msd[0]}"


@pytest.mark.parametrize(
    ("form", "tag", "expected"),
    [
        ("djetetu", "Ncnsd", "dijete N"),
        ("djetetu", "Ncmsl", "dijete N"),
        ("ceste", "Ncfsg", "cesta N"),
        ("posla", "Ncmsg", "posao N"),
        ("kuće", "Ncfsg", "kuća N"),
        ("građana", "Ncmpg", "građanin N"),
        ("studija", "Ncmsg", "studij N"),
        ("studija", "Ncfsn", "studija N"),
        ("otvorena", "Appfsny", "otvoriti A"),
        ("otvorena", "Agpfsny", "otvoren A"),
        ("čekajući", "Rr", "čekati R"),
        ("međunarodnog", "Agpmsg", "međunarodni A"),
        ("međunarodne", "Agpfsgy", "međunarodni A"),
        ("reče", "Vmr3s", "reći V"),
        ("bijaše", "Ncfsn", "biti V"),
        ("govoraše", "Ncmpa", "govoriti V"),
        ("veli", "Vmr3s", "veljeti V"),
        ("liepa", "Agpfsny", "lijep A"),
        ("mozga", "Ncmsg", "mozak N"),
        ("mozak", "Ncmsn", "mozak N"),
        ("ansamblom", "Ncmsi", "ansambl N"),
        ("bregovima", "Ncmpl", "brijeg N"),
        ("ure", "Ncfsg", "ura N"),
        ("gora", "Ncfsn", "gora N"),
        ("gore", "Ncfsg", "gora N"),
        ("gori", "Ncfsl", "gora N"),
        ("goru", "Ncfsa", "gora N"),
        ("gore", "Rgp", "gore R"),
        ("gori", "Vmr3s", "gorjeti V"),
        ("pale", "Vmp-pf", "pasti V"),
        ("pale", "Vmr3p", "paliti V"),
        ("zaklali", "Vmp-pm", "zaklati V"),
        ("izvrsna", "Agpfsny", "izvrstan A"),
        ("rek'o", "Vmp-sm", "reći V"),
        ("sâm", "Agpmsnn", "sam A"),
        ("?...", "Ncfsn", "?... Z"),
        ("910/2014", "Ncmsn", "910/2014 M"),
        ("najugroženijih", "Agsmpgy", "ugrožen A"),
        ("takovu", "Pd-fsa", "takov P"),
        ("komu", "Ncfsd", "tko P"),
        ("von", "Xf", "von X"),
        ("cm", "Y", "cm Y"),
        ("momu", "Ncmsd", "moj P"),
        ("km", "Rgp", "km Y"),
        ("sa", "Si", "sa S"),
        ("sasvim", "Rgp", "sasvim R"),
        ("HDZ-om", "Npmsi", "HDZ N"),
        ("itd.", "Ncmsn", "itd. Y"),
        ("2011.", "Mdo", "2011. M"),
    ],
)
def test_forms_get_a_lexicographers_lemma(lexicon, form, tag, expected):
    assert choose(lexicon, form, tag) == expected


def test_a_known_form_gets_one_of_its_readings_whatever_its_tag(lexicon):
    assert choose(lexicon, "kuće", "Rgp", "kuću Ncfsa 50") == "kuća N"
    rng = random.Random(0)
    for form in rng.sample([form for form in lexicon.table if form.islower()], 300):
        if form.isalpha() and (readings := lexicon.readings(form)):
            chosen = choose(lexicon, form, rng.choice(["Ncmsg", "Vmr3s", "Agpfsny", "Rgp", "Xf"]))
            assert chosen.split()[0] in {reading.lemma.lower() for reading in readings}


def test_the_corpus_decides_an_unknown_word(lexicon):
    assert choose(lexicon, "šlapavca", "Ncfsn", "šlapavce Ncfsg 40") == "šlapavca N"
    assert choose(lexicon, "fiškala", "Vmp-sf", "fiškal Ncmsn 40", "fiškalu Ncmsd 9") == "fiškal N"


def test_a_noun_that_the_lexicon_lacks_needs_a_form_that_no_other_word_explains(lexicon):
    assert choose(lexicon, "cure", "Ncfpn", "curu Ncfsa 9", "cura Ncfsn 9") == "cura N"
    assert choose(lexicon, "tebe", "Ncfsn", "tebi Ncfsl 30", "tobom Pp2-si 30") == "ti P"


def test_a_word_must_show_the_forms_that_its_class_always_has(lexicon):
    noon = ["podne Agpfsgy 90", "podneva Ncnsg 9"]
    assert choose(lexicon, "podne", "Agpfsgy", *noon) == "podne N"
    assert choose(lexicon, "podne", "Agpfsgy", "podnih Agpfpgy 9", "podnoj Agpfsly 9") == "podni A"


def test_a_noun_is_found_though_the_lexicon_gives_its_forms_to_another(lexicon):
    assert choose(lexicon, "prosjeku", "Ncmsl", "prosjek Ncmsn 3") == "prosjek N"


def test_a_guessed_lemma_gets_its_fleeting_a(lexicon):
    assert choose(lexicon, "šlapavcem", "Ncmsi", "šlapavac Ncmsn 3") == "šlapavac N"


def test_an_interjection_is_no_name_though_it_always_opens_a_sentence(lexicon):
    assert choose(lexicon, "Ah", "Npmsn", "Ah Npmsn 90", "Ah I 30") == "ah I"


def test_an_unknown_vocative_is_no_adverb(lexicon):
    others = ["šlapavico Rgp 20", "šlapavica Ncfsn 60", "šlapavicu Ncfsa 60"]
    assert choose(lexicon, "šlapavico", "Rgp", *others) == "šlapavica N"


def test_a_genitive_plural_may_part_two_consonants(lexicon):
    assert choose(lexicon, "projekata", "Ncmpg", "projekt Ncmsn 9") == "projekt N"


def test_a_name_in_capitals_is_declined_and_an_acronym_is_not(lexicon):
    tokens = [Token("ZAGREBU", "zagreb", "_", "Npmsl"), Token("NATO", "nato", "_", "Npmsn")]
    chosen = chosen_tokens(Counter(tokens), lexicon)
    assert [chosen[token].lemma for token in tokens] == ["Zagreb", "NATO"]


@pytest.mark.parametrize(
    ("sentence", "lemma"),
    [
        ("Smije/Vmr3s se/Px--sa", "smijati"),
        ("Smijem/Vmr1s ne/Qz se/Px--sa", "smijati"),
        ("Smije/Vmr3s ne/Qz se/Px--sa", "smjeti"),
        ("Smije/Vmr3s se/Px--sa pušiti/Vmn", "smjeti"),
        ("Smije/Vmr3s on/Pp3msn", "smjeti"),
    ],
)
def test_se_tells_laughing_from_being_allowed(lexicon, sentence, lemma):
    """The first word is the head of the others."""
    rows = []
    for number, word in enumerate(sentence.split(), 1):
        form, tag = word.split("/")
        rows.append([str(number), form, form, "_", tag, "_", "1" if rows else "0", "_", "_", "_"])
    parsed = Sentence([], rows)
    decide_homographs(parsed)
    chosen = chosen_tokens(count_tokens([parsed]), lexicon)
    assert rewritten(parsed, chosen).column(LEMMA)[0] == lemma


def test_hr500ks_lemmas(pipeline, mirrored, lexicon):
    gold = read_treebank(mirrored("hr500k/test.conllu"), trees=False)
    predicted = load_annotator("spacy", pipeline, {}).annotate(
        [sentence.keeping(MISC) for sentence in gold]
    )
    chosen = spelled_tokens(count_tokens(predicted), lexicon)
    table = lemma_table(
        gold,
        {"spacy": predicted, "chosen": [rewritten(sentence, chosen) for sentence in predicted]},
    )
    assert table.accuracy[0] < 93 and table.accuracy[1] >= 97.3 and table.unseen[1] < 350


def conllu(*tokens):
    rows = (
        f"1\t{form}\t{form}\t_\t{tag}\t_\t_\t_\t_\t_\n\n" for form, tag in map(str.split, tokens)
    )
    return "".join(rows)


def test_choices_do_not_depend_on_how_the_corpus_is_divided(tmp_path, lexicon, monkeypatch):
    monkeypatch.setattr(Lexicon, "load", lambda only=None: lexicon)
    tokens = ["fiškal Ncmsn"] * 40 + ["fiškala Vmp-sf", "Djetetu Ncnsd", "kuća Ncfsn"]
    words = []
    for name, parts in {"whole": [tokens], "split": [tokens[40:], tokens[:40]]}.items():
        files = [tmp_path / f"{name}{number}" for number in range(len(parts))]
        for file, part in zip(files, parts, strict=True):
            file.write_text(conllu(*part), encoding="utf-8")
            write_scan(open_shard([file]), f"{file}.scan")
        to_choose = [f"{file}.scan" for file in files]
        decide_lemmas(to_choose, [], tmp_path / name, tmp_path / "spellings")
        encode([tmp_path / "whole0"], tmp_path / "out", rewrites=[chosen_lemmas(tmp_path / name)])
        words.append(pq.read_table(tmp_path / "out")["word"].to_pylist()[-3:])
    assert words == [["fiškal_N", "dijete_N", "kuća_N"]] * 2


def test_corrections_as_a_spreadsheet_saves_them(tmp_path):
    rows = [
        "Ispravci;;;",
        "Oblik;Oznaka;Lema;Vrsta riječi",
        "Gore;;gora;imenica",
        "gore;Vm;gorjeti;",
    ]
    rows += ["Sad;ime;Novi Sad;", "doma;N;doma;R"]
    (tmp_path / "a.csv").write_text("\r\n".join(rows), encoding="utf-8-sig")
    text = conllu("gore Rgp", "GORE Vmr3p", "Sad Npmsn", "sad Rgp", "doma Ncmsg")
    (tmp_path / "a.conllu").write_text(text)
    rewrite = corrected_lemmas(Corrections(tmp_path / "a.csv"))
    encode([tmp_path / "a.conllu"], tmp_path / "out", rewrites=[rewrite])
    words = pq.read_table(tmp_path / "out")["word"].to_pylist()
    assert words == ["gora_N", "gorjeti_V", "novi sad_N", "sad_R", "doma_R"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("gore;gora;N", "expected a title row"),
        ("form;lemma;pos\ngore;gora;mountain", "line 2: `mountain` is no part of speech"),
        ("form;lemma\ngore;gora\nGore;zlo", "line 3: `Gore` already has another"),
        ("form;lemma;pos\ngore;;N", "line 2: a correction needs"),
    ],
)
def test_unclear_corrections_are_refused(tmp_path, text, message):
    (tmp_path / "a.csv").write_text(text)
    with pytest.raises(InputError, match=f"a.csv.*{message}"):
        Corrections(tmp_path / "a.csv")


@pytest.mark.parametrize("kinds", [["Nm", "Ni"], ["Ni", "Nm"]])
def test_the_order_of_a_set_does_not_decide_a_nouns_gender(kinds):
    small = Lexicon(pa.table({"form": ["h"], "lemma": ["h"]}))
    small.kinds = lambda lemma: kinds
    assert [reading.tag for reading in small.readings("h")] == ["Ncm"]


def test_hrlex_is_read_as_json_reads_it():
    packed = files("spacy_lookups_data") / "data" / "hr_lemma_lookup.json.gz"
    plain = json.loads(gzip.decompress(packed.read_bytes()))
    assert read_hrlex().to_pydict() == {"form": list(plain), "lemma": list(plain.values())}


def test_choices_depend_on_neither_batches_nor_processes(lexicon, monkeypatch):
    tags = {"fiškal": "Ncmsn", "fiškala": "Vmp-sf", "fiškalu": "Ncmsl", "kuće": "Ncfsg"}
    counts = Counter({Token(form, form, "_", tag): 9 for form, tag in tags.items()})
    at_once = chosen_tokens(counts, lexicon)
    assert [token.lemma for token in at_once.values()] == ["fiškal"] * 3 + ["kuća"]

    monkeypatch.setattr(batches, "_FORMS_PER_BATCH", 1)
    chooser = Chooser(lexicon)
    scored = list(chooser.scored(counts.items(), processes=2))
    chooser.learn(scored)
    assert len(scored) == 4 and dict(chooser.choose(counts.items(), scored)) == at_once
