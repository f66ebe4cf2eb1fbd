import bz2
import gzip
import io
import json
import lzma
import random
import tarfile
import textwrap
import zipfile

import pytest
import zstandard
from corpus_samples import DOCUMENT, LINES, SENTENCES, run

from dmhr.errors import InputError


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def tarred(files, mode="w"):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode=mode) as archive:
        for name, data in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(data)
            archive.addfile(entry, io.BytesIO(data))
    return buffer.getvalue()


PACKERS = {
    "a.txt.gz": gzip.compress,
    "a.txt.bz2": bz2.compress,
    "a.txt.xz": lzma.compress,
    "a.txt.zst": zstandard.compress,
    "a.zip": lambda data: zipped({"x/a.txt": data}),
    "a.tar": lambda data: tarred({"a.txt": data}),
    "a.tgz": lambda data: tarred({"a.txt": data}, "w:gz"),
    "a.tar.xz": lambda data: tarred({"a.txt.gz": gzip.compress(data)}, "w:xz"),
    "a.tar.zst": lambda data: zstandard.compress(tarred({"a.txt": data})),
}


@pytest.mark.parametrize("name", PACKERS)
def test_packed_files_are_streamed(tmp_path, name):
    assert run(tmp_path, PACKERS[name](DOCUMENT.encode()), name).sentences == SENTENCES


@pytest.mark.parametrize("name", PACKERS)
@pytest.mark.parametrize("share", [0, 0.01, 0.5, 0.8])
def test_a_file_cut_short_is_an_error_and_leaves_no_output(tmp_path, name, share):
    words = random.Random(0).choices(DOCUMENT.split(" "), k=8000)
    data = PACKERS[name](" ".join(words).encode())
    with pytest.raises(InputError, match=f"{name}.*cut short"):
        run(tmp_path, data[: int(share * len(data))], name)
    assert [path.name for path in tmp_path.iterdir()] == [name]


def test_a_tar_cut_between_members_is_an_error(tmp_path):
    data = tarred({"a.txt": DOCUMENT.encode(), "b.txt": DOCUMENT.encode()})
    with pytest.raises(InputError, match="a.tar.*cut short"):
        run(tmp_path, data[:1024], "a.tar")


@pytest.mark.parametrize("name", ["a.txt.gz", "a.tgz"])
def test_a_wrong_checksum_inside_a_packed_file_is_an_error(tmp_path, name):
    data = bytearray(PACKERS[name](DOCUMENT.encode()))
    data[-6] ^= 1
    with pytest.raises(InputError, match=name):
        run(tmp_path, bytes(data), name)


def test_an_archive_may_mix_formats_and_hold_other_files(tmp_path):
    files = {"b.txt": DOCUMENT, "c.jsonl": json.dumps({"text": DOCUMENT})}
    files |= dict.fromkeys(["README.txt", "__MACOSX/._b.txt", "slika.png"], b"\xff\x00")
    result = run(tmp_path, zipped(files), "a.zip")
    assert result.ids("newdoc") == ["s/a.zip/b.txt/1", "s/a.zip/c.jsonl/1"]
    assert result.drops.counts["other_file"].documents == 3
    assert run(tmp_path, None, "a.zip", members="*.jsonl").sentences == SENTENCES
    with pytest.raises(InputError, match="no file in it matches"):
        run(tmp_path, None, "a.zip", members="*.xml")


def test_parsed_files_in_an_archive_are_not_taken_for_text(tmp_path):
    with pytest.raises(InputError, match="`format` to conll"):
        run(tmp_path, zipped({"b.conllu": "1\ta\n"}), "a.zip")


@pytest.mark.parametrize("encoding", ["windows-1250", "iso-8859-2", "utf-16", "utf-16-le"])
def test_other_encodings_need_the_setting(tmp_path, encoding):
    assert run(tmp_path, DOCUMENT.encode(encoding), encoding=encoding).sentences == SENTENCES
    with pytest.raises(InputError, match="a.txt.*`encoding`"):
        run(tmp_path, None)


def test_an_unknown_encoding_is_named(tmp_path):
    with pytest.raises(InputError, match="a.txt.*ansi-hr"):
        run(tmp_path, DOCUMENT, encoding="ansi-hr")


@pytest.mark.parametrize("name", ["a.txt", "a.xml", "a.jsonl", "a.prevert", "a.tok", "a.vert"])
def test_an_empty_file_gives_an_empty_result(tmp_path, name):
    assert run(tmp_path, "", name).blocks == []


def test_lines_are_paragraphs_and_blank_lines_end_documents(tmp_path):
    result = run(tmp_path, f"\n{DOCUMENT} \n\n\n{DOCUMENT}", "moj tekst.txt")
    assert result.ids("newdoc") == ["s/moj%20tekst.txt/1", "s/moj%20tekst.txt/2"]
    assert len(set(result.ids("newpar"))) == 6


def test_lines_per_document(tmp_path):
    result = run(tmp_path, (DOCUMENT + "\n") * 4, lines_per_document=6)
    assert (len(result.ids("newdoc")), len(result.ids("newpar"))) == (2, 12)


PARAGRAPHS = [" ".join(LINES[:2]), LINES[2]] * 4


@pytest.mark.parametrize(
    "text",
    [
        "\n\n".join(PARAGRAPHS),
        "\r\n\r\n".join(PARAGRAPHS),
        "\n\n".join(textwrap.fill(paragraph, 60) for paragraph in PARAGRAPHS),
        "\n".join(textwrap.fill(paragraph, 58) for paragraph in PARAGRAPHS),
        "\n\n".join(textwrap.fill(text, 50) for text in PARAGRAPHS).replace("\nLjeti", " Lje-\nti"),
    ],
    ids=["spaced", "windows", "wrapped", "wrapped-tight", "hyphenated"],
)
def test_ordinary_text_files_are_one_document_of_paragraphs(tmp_path, text):
    result = run(tmp_path, text)
    assert result.sentences == SENTENCES * 4
    assert (len(result.ids("newdoc")), len(result.ids("newpar"))) == (1, 8)


@pytest.mark.parametrize(
    ("layout", "counts"), [("lines", (6, 18)), ("paragraphs", (1, 6)), ("document", (1, 18))]
)
def test_the_layout_can_be_set(tmp_path, layout, counts):
    result = run(tmp_path, (DOCUMENT + "\n") * 6, layout=layout)
    assert (len(result.ids("newdoc")), len(result.ids("newpar"))) == counts


def test_long_one_line_documents_stay_documents(tmp_path):
    assert len(run(tmp_path, (" ".join(LINES * 5) + "\n\n") * 6).ids("newdoc")) == 6


TEI = f"""<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0">
<teiHeader><p>Ovo su podaci o izdanju.</p></teiHeader>
<text><body><div type="group">
<div type="chapter"><p>Naša <hi>sta</hi>ra<note><p>To je urednikova bilješka.</p></note>
  kuća<lb/>stoji na bre-<lb break="no"/>
  žuljku iznad <choice><sic>rike</sic><corr>rijeke</corr></choice>.<!-- 1 --> Ljeti u njoj
  žive djed i baka.</p><quote><p>{LINES[1]}</p></quote>
  <lg><l>Kad padne snijeg, djeca se</l><l>cijelo poslijepodne sanjkaju niz padinu.</l></lg></div>
<div type="chapter"/>
<div><u><seg>{LINES[0]}</seg><note>Pljesak u dvorani traje.</note><seg>{LINES[1]}</seg></u>
<u>{LINES[2]}</u></div>
</div></body></text></TEI>"""


def test_tei_gives_the_running_text_by_division(tmp_path):
    result = run(tmp_path, TEI, "a.xml")
    assert result.sentences == SENTENCES * 2
    assert (result.ids("newdoc"), len(result.ids("newpar"))) == (["s/a.xml/1", "s/a.xml/2"], 6)
    declared = TEI.replace("UTF-8", "windows-1250").encode("windows-1250")
    assert run(tmp_path, declared, "a.xml").text == result.text
    assert run(tmp_path, gzip.compress(TEI.encode()), "a.xml.gz").sentences == result.sentences


@pytest.mark.parametrize("text", [TEI[:-30], "<corpus><doc/></corpus>"], ids=["cut", "other"])
def test_broken_or_other_xml_is_an_error(tmp_path, text):
    with pytest.raises(InputError, match="a.xml.*`format`"):
        run(tmp_path, text, "a.xml")


def test_tei_with_an_enormous_run_of_text_is_refused(tmp_path):
    with pytest.raises(InputError, match="a.xml"):
        run(tmp_path, TEI.replace("djed", "a" * 11_000_000), "a.xml")


def test_json_lines(tmp_path):
    good = json.dumps({"id": "x", "url": None, "text": DOCUMENT.replace("baka", "ba\ud83dka")})
    text = "\n".join(["\ufeff" + good, '{"text": ""}', "", '{"text": 3}', "[", good])
    result = run(tmp_path, text, "a.jsonl")
    assert result.sentences == SENTENCES * 2
    assert result.dropped == {"malformed_line": 2, "nothing_left": 0}
    assert any("a.jsonl, line 4" in text for _, text in result.drops.examples["malformed_line"])
    with pytest.raises(InputError, match="a.jsonl is cut short in line 6"):
        run(tmp_path, text[:-9], "a.jsonl")
    with pytest.raises(InputError, match="a.jsonl has no field of running text.*`text_field`"):
        run(tmp_path, '{"body": "tekst"}\n' * 3, "a.jsonl")


def test_prevertical_need_not_be_well_formed(tmp_path):
    body = "".join(f'<p id="{n}" q="a>b">\n{line}\n</p>\n' for n, line in enumerate(LINES))
    body += "<p>Tvrtka Ivić &amp; sin & kći još radi.</p>\n"
    urls = ["http://x.hr/?a&b", "http://forum.x.hr/"]
    text = '<corpus id="x>\n' + "".join(
        f'<doc title="a < "b"" url="{url}">\n{body}</doc>\n' for url in urls
    )
    result = run(tmp_path, zipped({"a.xml": text + "</corpus>"}), "a.xml.zip", format="prevertical")
    assert result.sentences == [*SENTENCES, "Tvrtka Ivić & sin & kći još radi ."]
    assert result.dropped == {"forum_or_blog": 6}
    with pytest.raises(InputError, match="a.prevert is cut short"):
        run(tmp_path, text[:-20], "a.prevert")


def test_the_real_prevertical_sample_is_read(tmp_path, shared):
    result = run(tmp_path, (shared / "formats/macocu-example.prevert").read_bytes(), "a.prevert")
    assert result.drops.counts["read"].documents == 2
    assert result.sentences == []  # it is Slovene


def test_tokenised_lines_keep_their_tokens_and_have_no_boundaries(tmp_path):
    text = "Dr . Ivić radi u d.o.o. Sunce\n\nDa .\n"
    result = run(tmp_path, tarred({"f.seg": text.encode()}, "w:gz"), "f.1.0.tok.seg.tar.gz")
    assert result.sentences == ["Dr . Ivić radi u d.o.o. Sunce"]
    assert "# new" not in result.text
    assert result.dropped == {"short_sentence": 1}
