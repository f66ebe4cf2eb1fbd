"""Wordnets as they are published: with their owners' ids, gaps, other languages and packing."""

import gzip
import io
import tarfile

import pytest
from review_tools import lexicon, lmf, word

from dmhr.dictionary import wordnet_files
from dmhr.dictionary.synonyms import read_dictionary
from dmhr.errors import InputError

SHIPS = word("brod", "s1") + word("lađa", "s1") + '<Synset id="s1" ili="" partOfSpeech="n"/>'
SHIP_PAIRS = [("brod_N", "lađa_N")]


def read(tmp_path, name, content):
    (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_dictionary(tmp_path / name)


def tar_of(files):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:xz") as archive:
        for name, text in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(text.encode())
            archive.addfile(entry, io.BytesIO(text.encode()))
    return packed.getvalue()


def test_ids_that_end_alike_are_two_synsets(tmp_path):
    body = word("brod", "a-00000001-n") + word("lađa", "a-00000001-n") + word("val", "b-00000001-n")
    body += '<Synset id="a-00000001-n" ili=""/><Synset id="b-00000001-n" ili=""/>'
    assert read(tmp_path, "d.xml", lmf(lexicon("x", body))).pairs == SHIP_PAIRS


def test_a_synset_without_a_part_of_speech_keeps_its_definition(tmp_path):
    body = word("brod", "s1") + '<Synset id="s1" ili=""><Definition>plovilo</Definition></Synset>'
    entries = read(tmp_path, "d.xml", lmf(lexicon("x", body))).entries
    synsets = {entry.text: entry.synset for entry in entries}
    assert synsets["plovilo"] == synsets["brod"] and synsets["brod"].endswith("-n")


def test_an_extension_is_read_with_its_lexicon_and_another_language_is_not(tmp_path):
    added = '<Extends id="x" version="2"/>' + word("barka", "s1") + '<ExternalSynset id="s1"/>'
    english = lexicon("en", word("ship", "s1"), "en")
    text = lmf(english, lexicon("x", SHIPS), lexicon("y", added, tag="LexiconExtension"))
    assert list(read(tmp_path, "d.xml", text).synsets.values()) == [["barka_N", "brod_N", "lađa_N"]]


def test_gaps_counts_and_other_languages_are_not_words(tmp_path):
    rows = ["1-n\thrv:lemma\tbrod", "1-n\thrv:lemma\tlađa", "1-n\teng:lemma\tship"]
    rows += ["1-n\thrv:count\tbrod\t12", "2-n\thrv:lemma\tGAP!", "2-n\thrv:lemma\tval"]
    dictionary = read(tmp_path, "d.tab", "".join(f"0000000{row}\r\n" for row in rows))
    assert dictionary.pairs == SHIP_PAIRS
    assert [entry.kind for entry in dictionary.entries] == ["lemma", "lemma", "gap", "lemma"]
    assert dictionary.skipped == {"another language or kind of row": 2}


def test_packed_wordnets_are_read(tmp_path):
    croatian, english = lmf(lexicon("x", SHIPS)), lmf(lexicon("en", word("ship", "s1"), "en"))
    files = {"omw/en/en.xml": english, "omw/hr/LICENSE": "CC0", "omw/hr/hr.xml": croatian}
    assert read(tmp_path, "omw-1.4.tar.xz", tar_of(files)).pairs == SHIP_PAIRS
    assert read(tmp_path, "d.xml.gz", gzip.compress(croatian.encode())).pairs == SHIP_PAIRS
    rows = "00000001-n\thrv:lemma\tbrod\n00000001-n\thrv:lemma\tlađa\n"
    assert read(tmp_path, "d.tab.gz", gzip.compress(rows.encode())).pairs == SHIP_PAIRS


WHOLE = lmf(lexicon("x", SHIPS))


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("d.xml", WHOLE[:-40], "cannot be read as XML"),
        ("d.xml", "<html/>", "expected WN-LMF"),
        ("d.xml", WHOLE.replace(' synset="s1"', "", 1), "line 5: this <Sense> has no `synset`"),
        ("d.xml", lmf(lexicon("x", SHIPS + '<Synset id="s1"/>')), "2 synsets have the id s1"),
        ("d.tar.xz", tar_of({"d.xml": WHOLE})[:-60], "cut short"),
        ("d.tar.xz", tar_of({"a.xml": WHOLE, "b.xml": WHOLE}), "has 2 Croatian wordnets"),
        ("d.tar.xz", tar_of({"README": "Text."}), "has no wordnet"),
        ("d.tab", "#" * 2**21, "over the limit of 1 MB"),
        ("d.xml.gz", gzip.compress(b" " * 2**21), "over the limit of 1 MB"),
    ],
    ids=lambda value: value if len(value) < 30 else "",
)
def test_a_damaged_or_oversized_file_is_refused(tmp_path, monkeypatch, name, content, cause):
    monkeypatch.setattr(wordnet_files, "MOST_MB", 1)
    with pytest.raises(InputError, match=f"{name}.*{cause}"):
        read(tmp_path, name, content)
