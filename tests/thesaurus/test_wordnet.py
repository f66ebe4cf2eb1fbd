"""What an export holds, as the `wn` library and the format's DTD see it."""

import pytest
from lxml import etree
from review_tools import complaints, in_wn, lexicon, lmf, loaded, review_of, word

from dmhr.dictionary.inventory import read_synonyms
from dmhr.errors import InputError
from dmhr.thesaurus.revised.dictionary import AutomaticSense

OMW = """# Mali\thrv\thttp://example.org/\tCC BY 3.0
00000004-s\thrv:lemma\tgolem
00000001-n\thrv:lemma\tpas
00000001-n\thrv:lemma\tobiteljski pas
00000001-n\thrv:lemma\tcucak
00000001-n\teng:lemma\tdog
00000001-n\thrv:def\t0\tlaje <i> grize & "reži
# provjeriti
00000003-n\thrv:lemma\tGAP!
00000005-v\thrv:lemma\tsušiti se/posušiti se
"""
RICH = lmf(
    lexicon(
        "moj",
        """<!-- bilješka -->
<LexicalEntry id="e1"><Lemma writtenForm="brot" partOfSpeech="n"/><Form writtenForm="broda"/>
<Sense id="e1-1" synset="Plovilo" dc:source="Klaić"><SenseRelation relType="also" target="e2-1"/>
<Example>Brod plovi.</Example><Count>7</Count></Sense></LexicalEntry>
<LexicalEntry id="e2"><Lemma writtenForm="korito" partOfSpeech="n"/>
<Sense id="e2-1" synset="Plovilo"><SenseRelation relType="also" target="e1-1"/></Sense>
</LexicalEntry>
<LexicalEntry id="e3"><Lemma writtenForm="lađa" partOfSpeech="n"/>
<Sense id="e3-1" synset="Plovilo"/><Sense id="e3-2" synset="dio-crkve"/></LexicalEntry>
<Synset id="Plovilo" ili="i1" partOfSpeech="n" members="e3-1 e1-1 e2-1">
<Definition language="en">a vessel</Definition><Example>Stigao je.</Example></Synset>
<Synset id="dio-crkve" ili="" partOfSpeech="n"/>
<Synset id="prazan" ili="i3" partOfSpeech="n" lexicalized="false"/>
<SyntacticBehaviour id="f1" subcategorizationFrame="tko plovi"/><!-- okviri -->""",
    )
)
ENGLISH = lmf(
    lexicon(
        "oewn",
        word("dog", "en-1")
        + word("canine", "en-2")
        + '<Synset id="en-1" ili="i1" partOfSpeech="n">'
        '<SynsetRelation relType="hypernym" target="en-2"/></Synset>'
        '<Synset id="en-2" ili="i2" partOfSpeech="n"/>',
        language="en",
        version="2024",
    )
)


@pytest.fixture
def reviewing(tmp_path):
    def start(name, text, **settings):
        (tmp_path / name).write_text(text, "utf-8")
        return review_of(tmp_path / name, tmp_path, **settings)

    return start


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out.xml"


def decide_everything(review, synset, member, dropped):
    review.accept("barka_N, lađa_N", synset, by="Ana")
    review.respell(member, "brod", by="Ivo")
    review.drop(dropped, synset, by="Ivo")
    review.gloss(synset, "=veće plovilo; ima <jedra>", by="Eva")
    review.accept("bracera_N", "new", by="Ana")
    (new_synset,) = review.synsets("bracera").synset
    review.hypernym(new_synset, synset, by="Ana")
    review.accept("zvijer_N", "00000002-n", by="Ana")


def test_an_omw_file_comes_back_line_for_line_with_its_additions(reviewing, tmp_path):
    review, out = reviewing("in.tab", OMW), tmp_path / "out.tab"
    review.export_wordnet(out)
    assert out.read_text() == OMW
    review.accept("silan_A", "i4", by="Ana")
    review.accept("zvijer_N", "i2", by="Ana")
    review.gloss("00000001-n", "domaća životinja", by="Ivo")
    review.drop("posušiti se", "00000005-v", by="Ivo")
    assert review.export_wordnet(out) == (7, 2)
    expected = OMW.replace("/posušiti se", "").splitlines()
    expected.insert(7, "00000001-n\thrv:def\t1\tdomaća životinja")
    expected.insert(2, "00000004-s\thrv:lemma\tsilan")
    assert out.read_text().splitlines() == expected + [
        "00000002-n\thrv:lemma\tzvijer",
        "# 00000002-n\taccepted by Ana\tzvijer",
        "# 00000004-a\taccepted by Ana\tsilan",
        "# 00000001-n\taccepted by Ivo\tdomaća životinja",
        "# 00000005-v\tcorrected by Ivo\tsušiti se/posušiti se",
    ]


def test_wn_finds_hypernyms_through_the_ili(reviewing, tmp_path, out):
    review = reviewing("in.tab", OMW)
    review.accept("zvijer_N", "i2")
    review.export_wordnet(out)
    assert complaints(out) == {"W301"}  # the gap is an empty synset
    (tmp_path / "en.xml").write_text(ENGLISH)
    (dog,) = in_wn(tmp_path, tmp_path / "en.xml", out).Wordnet("dmhr-hr").synsets("pas")
    assert dog.lemmas() == ["pas", "obiteljski pas", "cucak"]
    assert dog.definition() == 'laje <i> grize & "reži'
    assert [broader.lemmas() for broader in dog.hypernyms()] == [["zvijer"]]


def test_an_lmf_file_comes_back_as_it_was(reviewing, out):
    reviewing("in.xml", RICH).export_wordnet(out)
    assert out.read_text() == RICH


def test_every_kind_of_decision_reaches_an_lmf_file(reviewing, tmp_path, out):
    review = reviewing("in.xml", RICH)
    decide_everything(review, "Plovilo", "brot", "korito")
    review.accept("praznina_N", "prazan")
    assert review.export_wordnet(out) == (7, 4)
    assert complaints(out) == set() and "<!-- bilješka -->" in out.read_text()
    wordnet = in_wn(tmp_path, out).Wordnet("moj:2")
    ship = wordnet.synset("Plovilo")
    assert ship.lemmas() == ["lađa", "brod", "barka"] and ship.examples() == ["Stigao je."]
    assert ship.definitions() == ["=veće plovilo; ima <jedra>", "a vessel"]
    assert [narrower.lemmas() for narrower in ship.hyponyms()] == [["bracera"]]
    assert wordnet.word("e1").forms() == ["brod", "broda"]
    assert wordnet.sense("e1-1").counts() == [7] and not wordnet.words("korito")
    assert wordnet.senses("barka")[0].metadata() == {"contributor": "Ana", "status": "accepted"}
    assert wordnet.synsets(ili="i2")[0].lemmas() == ["zvijer"]
    assert wordnet.synset("prazan").lexicalized()

    review.undo([], 3, by="Ana"), review.undo([], 2, by="Ivo"), review.undo([], 1, by="Eva")
    review.undo([], 1, by="Ana"), review.undo([], 1, by=None)
    review.export_wordnet(out)
    assert out.read_text() == RICH


def test_a_correction_in_one_synset_leaves_the_words_other_senses(reviewing, tmp_path, out):
    review = reviewing("in.xml", RICH)
    review.respell("lađa", "brodica", "dio-crkve")
    review.respell("brodica", "brot", "dio-crkve")
    review.export_wordnet(out)
    wordnet = in_wn(tmp_path, out).Wordnet("moj")
    assert [sense.id for sense in wordnet.word("e1").senses()] == ["e1-1", "e3-2"]
    assert [sense.id for sense in wordnet.word("e3").senses()] == ["e3-1"]


@pytest.mark.parametrize(
    ("name", "text", "decided"),
    [("in.xml", RICH, ["Plovilo", "brot", "korito"]), ("in.tab", OMW, ["i1", "pas", "cucak"])],
    ids=["lmf", "omw"],
)
def test_the_additions_load_as_an_extension(reviewing, tmp_path, out, caplog, name, text, decided):
    review, base = reviewing(name, text), tmp_path / "base.xml"
    decide_everything(review, *decided)
    review.accept("cucak_N, lađa_N", "i2")
    review.export_wordnet(base, "base")
    review.export_wordnet(out, "additions")
    assert "leaves out 2 dropped or corrected" in caplog.text and "barka" not in base.read_text()
    library = in_wn(tmp_path, base, out)
    (ship,) = library.synsets("barka")
    assert {"barka", "lađa", decided[1]} <= set(ship.lemmas())
    assert library.synsets("bracera")[0].hypernyms() == [ship]
    assert len(library.words("cucak")) == len(library.words("lađa")) == 1
    with pytest.raises(InputError, match="only WN-LMF has extensions"):
        review.export_wordnet(tmp_path / "out.tab", "additions")


@pytest.mark.parametrize("part", ["whole", "additions"])
def test_exports_pass_the_dtd(reviewing, shared, out, part):
    dtd = etree.DTD(shared / "formats/WN-LMF-1.1.dtd")
    for name, text, *decided in [
        ("a.xml", RICH, "i1", "brot", "korito"),
        ("a.tab", OMW, "i1", "pas", "cucak"),
    ]:
        review = reviewing(name, text)
        review.decisions_file.unlink(missing_ok=True)
        decide_everything(review, *decided)
        review.export_wordnet(out, part, [AutomaticSense("um_N", "i3", 0.9)])
        dtd.assertValid(etree.parse(out))


def test_a_draft_is_marked_and_never_overrules_a_reviewer(reviewing, tmp_path, out):
    review = reviewing("in.tab", OMW)
    review.reject("um_N", "i1")
    review.reject("mozak_N, pas_N")
    review.skip("most_N")
    senses = [AutomaticSense(f"{text}_N", "i1", 0.934) for text in ("um", "mozak", "most", "kuća")]
    assert review.export_wordnet(out)[1] == 0
    assert review.export_wordnet(out, automatic=senses)[1] == 1
    (sense,) = in_wn(tmp_path, out).senses("kuća")
    assert (sense.metadata()["status"], float(sense.metadata()["confidenceScore"])) == (
        "automatic",
        0.93,
    )


def test_a_tables_rows_become_synsets_whose_names_outlast_other_rows(reviewing, out):
    def synsets(rows):
        reviewing("in.csv", f"riječ;vrsta;sinonimi\n{rows}").export_wordnet(out)
        assert complaints(out) == set()
        return {synset["id"] for synset in loaded(out)["lexicons"][0]["synsets"]}

    rows = "cijeli;;čitav, kao slika\nbrzo;prilog;hitro\n"
    assert {name[-1] for name in synsets(rows)} == {"a", "r"}
    assert synsets(rows) < synsets("smijati se;glagol;cerekati se\n" + rows)


@pytest.mark.parametrize("name", ["gwa-example.xml", "mini-lmf-1.1.xml", "mini-lmf-1.4.xml"])
def test_the_formats_own_examples_come_back_equal(shared, tmp_path, out, name):
    review_of(shared / "formats" / name, tmp_path).export_wordnet(out)
    assert loaded(out) == loaded(shared / "formats" / name)


def test_all_of_crown_is_exported_linked_and_in_order(mirrored, tmp_path, out):
    source = mirrored("wn-data-hrv.tab")
    review = review_of(source, tmp_path, ili_map=str(mirrored("ili-map-pwn30.tab")))
    review.export_wordnet(tmp_path / "out.tab")
    assert (tmp_path / "out.tab").read_bytes() == source.read_bytes()
    review.export_wordnet(out)
    (croatian,) = loaded(out)["lexicons"]
    texts = {
        sense["id"]: entry["lemma"]["writtenForm"]
        for entry in croatian["entries"]
        for sense in entry["senses"]
    }
    exported = [
        (synset["id"][-10:], texts[sense])
        for synset in croatian["synsets"]
        for sense in synset["members"]
    ]
    rows = [line.split("\t") for line in source.read_text("utf-8").splitlines()[1:]]
    assert exported == list(dict.fromkeys((row[0], " ".join(row[2].split())) for row in rows))
    assert all(synset["ili"] for synset in croatian["synsets"])


def test_cro36wsd_gives_synonyms_and_no_antonyms(mirrored):
    pairs = read_synonyms(mirrored("sense-inventory.xml"))
    assert ("aktivan_A", "poduzetan_A") in pairs and ("aktivan_A", "pasivan_A") not in pairs
