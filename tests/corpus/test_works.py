"""Notes and their marks, the edges of blocks, hidden and repeated text, and unusual files."""

import io
import zipfile
import zlib

import openpyxl
import pytest
from file_samples import zipped

from dmhr.config.sources import ReadOptions
from dmhr.core.spreadsheet import first_worksheet
from dmhr.corpus.drops import Drops
from dmhr.corpus.filter_files import file_passages
from dmhr.corpus.readers.works.pdf import pages
from dmhr.errors import InputError


@pytest.fixture
def read(tmp_path):
    """Gives a file's paragraphs, and its asides in sorted order."""

    def call(name, content):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        passages = list(file_passages(tmp_path / name, drops := Drops(), ReadOptions()))
        texts = [paragraph.text for passage in passages for paragraph in passage.paragraphs]
        return [" ".join(text.split()) for text in texts], sorted(drops.texts("not_body_text"))

    return call


USUAL = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
STRICT = "http://purl.oclc.org/ooxml/wordprocessingml/main"
RAISED = '<w:vertAlign w:val="superscript"/>'


def word_run(text, look=""):
    return f"<w:r><w:rPr>{look}</w:rPr><w:t>{text}</w:t></w:r>"


def word_paragraph(*runs, look=""):
    return f"<w:p><w:pPr>{look}</w:pPr>{''.join(runs)}</w:p>"


@pytest.mark.parametrize("namespace", [USUAL, STRICT])
def test_docx(read, namespace):
    gallery = '<w:docPartObj><w:docPartGallery w:val="Table of Contents"/></w:docPartObj>'
    body = [
        f"<w:sdt><w:sdtPr>{gallery}</w:sdtPr>{word_paragraph(word_run('Sadržaj'))}</w:sdt>",
        word_paragraph(word_run("Uvod 3"), look='<w:pStyle w:val="Sadraj1"/>'),
        word_paragraph(word_run("V"), look='<w:framePr w:dropCap="drop"/>'),
        word_paragraph(
            word_run("rt"),
            word_run("1", RAISED),
            word_run("2", RAISED),
            word_run(" ima 40 m", '<w:vanish w:val="0"/>'),
            word_run("2", RAISED),
            word_run(" provjeri", "<w:vanish/>"),
            word_run(" od 1991"),
            word_run("3, 4", '<w:rStyle w:val="Oznaka"/>'),
            word_run("."),
        ),
    ]
    styles = (
        '<w:style w:styleId="Sadraj1"><w:name w:val="toc 1"/></w:style>'
        f'<w:style w:styleId="Oznaka"><w:rPr>{RAISED}</w:rPr></w:style>'
    )
    parts = {
        "document": f"<w:body>{''.join(body)}</w:body>",
        "styles": styles,
        "footnotes": f"<w:footnote>{word_paragraph(word_run('Vidi niže.'))}</w:footnote>",
    }
    files = {
        f"word/{name}.xml": f'<w:{name} xmlns:w="{namespace}">{content}</w:{name}>'
        for name, content in parts.items()
    }
    files["_rels/.rels"] = '<a><b Type="x/officeDocument" Target="/word/document.xml"/></a>'
    files["word/_rels/document.xml.rels"] = '<a><b Type="x/image" Target="../NULL"/></a>'
    assert read("a.docx", zipped(files)) == (
        ["Vrt ima 40 m² od 1991."],
        ["Sadržaj", "Uvod 3", "Vidi niže.", "provjeri"],
    )


def test_odt(read):
    names = {"office": "office", "text": "text", "style": "style", "draw": "drawing", "svg": "svg"}
    declared = " ".join(
        f'xmlns:{short}="urn:oasis:names:tc:opendocument:xmlns:{full}:1.0"'
        for short, full in names.items()
    )
    content = f"""<office:document-content {declared}>
      <style:style style:name="G"><style:text-properties style:text-position="super 58%"/>
      </style:style>
      <style:style style:name="S"><style:text-properties text:display="none"/></style:style>
      <office:body><text:table-of-content><text:p>Uvod 3</text:p></text:table-of-content>
      <text:p><draw:frame><draw:image/><svg:title>Slika</svg:title></draw:frame>Pas<text:span
      text:style-name="G">7</text:span><text:s/>je<draw:frame><draw:text-box><text:p>Okvir</text:p>
      <text:p>sa strane</text:p></draw:text-box></draw:frame> tu<text:span text:style-name="S">tajna
      </text:span><text:note><text:p>Bilješka</text:p></text:note>.</text:p>
      </office:body></office:document-content>"""
    assert read("a.odt", zipped({"content.xml": content})) == (
        ["Pas je tu.", "Okvir", "sa strane"],
        ["Bilješka", "Uvod 3", "tajna"],
    )


def epub_of(chapter):
    package = '<package><item id="a" href="a.xhtml"/><itemref idref="a"/></package>'
    container = '<container><rootfile full-path="c.opf"/></container>'
    return zipped({"META-INF/container.xml": container, "c.opf": package, "a.xhtml": chapter})


@pytest.mark.parametrize(
    ("body", "paragraphs", "asides"),
    [
        ('Pas<sup><a href="#b">[1]</a></sup> laje.<sup>2,3</sup> Da.', ["Pas laje. Da."], []),
        ('Pas<a href="b.html#b">1</a> laje <a href="#c">[2]</a>.', ["Pas laje ."], []),
        ('Vidi članak <a href="#c">5</a> i 10<sup>6</sup>.', ["Vidi članak 5 i 10⁶."], []),
        (
            'Pas la<span epub:type="pagebreak">7</span>je<a role="doc-noteref">a</a>',
            ["Pas laje"],
            [],
        ),
        ('Pas<span epub:type="pagebreak"/> laje.', ["Pas laje."], []),
        (
            'Prije<aside epub:type="footnote"><p>Bilješka</p></aside>Poslije',
            ["Prije", "Poslije"],
            ["Bilješka"],
        ),
        ('Pas<i hidden>a</i><b style="display: none">b</b> laje.', ["Pas laje."], ["a", "b"]),
        ("<figcaption>Luka</figcaption><header>Otok</header>More", ["Luka", "Otok", "More"], []),
    ],
)
def test_markup(read, body, paragraphs, asides):
    assert read("a.epub", epub_of(f"<html><body>{body}</body></html>")) == (paragraphs, asides)


@pytest.mark.parametrize("encoding", ["UTF-16", "windows-1250", "UTF-8"])
def test_an_epub_declares_its_encoding(read, encoding):
    chapter = f'<?xml version="1.0" encoding="{encoding}"?><html><p>Čaša&nbsp;vode</p></html>'
    assert read("a.epub", epub_of(chapter.encode(encoding))) == (["Čaša vode"], [])


def test_a_web_pages_marks_are_gone_before_its_article_is_found(read):
    sentence = "Pas je cijelu noć lajao na mjesec nad selom."
    page = f'<article><p>{sentence}<sup><a href="#b">[1]</a></sup> Da.</p></article>'
    assert read("a.html", page) == ([f"{sentence} Da."], [])


def test_markdown(read):
    text = (
        "- [Uvod](#uvod)\n\n[Ana](http://a.hr) piše [Ivi](http://b.hr)\n\n[Sve](http://c.hr)\n\n"
        "Pas laje.[^a] Mačka<sup>2</sup> spava.[^nema]\n\n[^a]: Bilješka\n"
    )
    paragraphs, asides = read("a.md", text)
    assert paragraphs == ["Ana piše Ivi", "Sve", "Pas laje. Mačka spava."]
    assert [aside.split()[0] for aside in asides] == ["Bilješka", "Uvod"]


def test_subtitles_give_the_speech_once(read):
    cues = [
        "NOTE provjeri",
        "prvi\n00:01.000 --> 00:02.000 align:start\n<v Ana>Pas<00:01.500><c> je</c>",
        "00:02.000 --> 00:02.010\nPas je",
        "00:02.010 --> 00:03.000\nPas je\nna&nbsp;kiši.",
        "00:03.000 --> 00:04.000\nna kiši.\nDa.",
        "00:05.000 --> 00:06.000\nDa.",
        "00:06.000 --> 00:07.000\nDa.",
    ]
    paragraphs, _ = read("a.vtt", "\n\n".join(["WEBVTT", *cues]))
    assert paragraphs == ["Pas je na kiši.", "Da.", "Da.", "Da."]


def workbook(rows, hidden_rows=(), change=lambda name, text: text):
    book = openpyxl.Workbook()
    book.active.sheet_state = "hidden"
    for row in hidden_rows:
        book.active.append(row)
    book.active = book.create_sheet("Vidljiv")
    for row in rows:
        book.active.append(row)
    book.save(saved := io.BytesIO())
    with zipfile.ZipFile(saved) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    return zipped({name: change(name, text) for name, text in parts.items()})


def test_a_workbook_with_line_ends_a_hidden_sheet_and_odd_styles(read, tmp_path):
    def as_others_save_it(name, text):
        return text.replace("|", "_x000D_\n").replace("<fills", "<fills><fill/></fills><fills", 1)

    rows = [[], [None, "broj", "tekst"], [None, 7, "Pas je cijelu noć lajao.|Mačka je spavala."]]
    content = workbook(rows, [["tekst"], ["Ovo nitko ne vidi ni ne čita."]], as_others_save_it)
    assert read("a.xlsx", content) == (["Pas je cijelu noć lajao.", "Mačka je spavala."], [])
    sheet = first_worksheet(tmp_path / "a.xlsx")
    assert sheet.title == "Vidljiv" and [row.line for row in sheet.rows] == [2, 3]
    assert sheet.rows[1].cells[:2] == ["", "7"]


def test_a_sheet_with_a_cell_far_away_is_refused(read):
    def move_a_cell(name, text):
        return text.replace('r="B1"', 'r="XFD1000000"')

    with pytest.raises(InputError, match="1,000,000 rows and 16,384 columns"):
        read("a.xlsx", workbook([["a", "b"]], change=move_a_cell))


def pdf_of(*streams):
    """A page for each stream, in Courier, whose characters are 0.6 of their size wide."""
    differences = "/Differences [1 /caron /acute /macron]"
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Count %d/Kids[%s]>>"
        % (len(streams), b" ".join(b"%d 0 R" % (4 + 2 * n) for n in range(len(streams)))),
        f"<</Type/Font/Subtype/Type1/BaseFont/Courier/Encoding<<{differences}>>>>".encode(),
    ]
    for stream in streams:
        packed = zlib.compress(stream.encode()) if isinstance(stream, str) else stream
        page = b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Resources<</Font<</F 3 0 R>>>>"
        objects.append(page + b"/Contents %d 0 R>>" % (len(objects) + 2))
        objects.append(
            b"<</Filter/FlateDecode/Length %d>>stream\n%s\nendstream" % (len(packed), packed)
        )
    body = b"".join(b"%d 0 obj\n%s\nendobj\n" % pair for pair in enumerate(objects, 1))
    return b"%PDF-1.4\n" + body + b"trailer<</Root 1 0 R>>\n%%EOF"


def printed(text, y, column=0, size=10):
    return f"BT /F {size} Tf {50 + 6 * column} {y} Td ({text}) Tj ET\n"


def test_pdf_accents_go_to_the_letters_under_them(read):
    accents = [printed(r"\001", 700, 0), printed(r"\002", 700, 6), printed(r"\003", 700, 11)]
    line = printed("Zar kuca medu? Rek", 700)
    page = accents[0] + line + accents[1] + accents[2] + printed(r"\002o sam.", 700, 18)
    assert read("a.pdf", pdf_of(page)) == (["Žar kuća među? Rek´o sam."], [])


def test_pdf_notes_headings_and_initials(read):
    first = [
        printed("Naslov knjige", 740, size=16),
        printed("V", 688, size=30) + printed("rt je velik", 700, 4),
        printed("1", 704, 15, size=6)
        + printed("i ima 40 m", 700, 17)
        + printed("2", 704, 27, size=6),
        printed("a u njemu raste stari orah", 688, 4),
        printed("1", 103, size=5) + printed("Tako pise u knjizi koju", 100, 1, size=8),
    ]
    second = [
        printed("koji daje mnogo hlada svima.", 700),
        printed("Drugi dio", 670),
        printed("Ondje se ljeti sjedi i pije.", 640),
        printed("Nocu svi odlaze na pocinak", 628),
        printed("i spavaju do sutra ujutro.", 616),
        printed("nitko nije vidio.", 100, size=8),
    ]
    assert read("a.pdf", pdf_of("".join(first), "".join(second))) == (
        [
            "Naslov knjige",
            "Vrt je velik i ima 40 m² a u njemu raste stari orah koji daje mnogo hlada svima.",
            "Drugi dio",
            "Ondje se ljeti sjedi i pije. Nocu svi odlaze na pocinak i spavaju do sutra ujutro.",
        ],
        ["Tako pise u knjizi koju", "nitko nije vidio."],
    )


def test_pdf_running_heads_with_page_numbers_are_left_out(read):
    heads = ["Prva glava 11", "12 Druga glava", "Treca glava 13"]
    lines = ["Pas laje", "na mjesec", "cijelu noc."]
    streams = [
        printed(head, 760) + printed(line, 700) for head, line in zip(heads, lines, strict=True)
    ]
    assert read("a.pdf", pdf_of(*streams)) == (["Pas laje na mjesec cijelu noc."], [])


def test_a_pdf_that_unpacks_to_too_much_is_refused(read, monkeypatch):
    monkeypatch.setattr(pages, "MOST_MEMORY_MB", 20)
    packer = zlib.compressobj()
    first, more = (packer.compress(b" " * 2**20) + packer.flush(zlib.Z_FULL_FLUSH) for _ in "12")
    with pytest.raises(
        InputError, match="a.pdf cannot be read as pdf: its pages unpack to more than"
    ):
        read("a.pdf", pdf_of(first + more * 3000))
