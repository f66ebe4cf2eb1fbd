"""The same paragraphs, saved in each format of document and record."""

import csv
import io
import json
import textwrap
import zipfile

import docx
import odfdo
import openpyxl
import pandas as pd
from matplotlib import rc_context
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure


def _saved(save):
    save(buffer := io.BytesIO())
    return buffer.getvalue()


def zipped(files):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def as_docx(lines):
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Ovo je zaglavlje svake stranice."
    for line in lines[:-1]:
        document.add_paragraph(line[:7]).add_run(line[7:]).bold = True
    document.add_table(1, 1).cell(0, 0).text = lines[-1]
    return _saved(document.save)


def as_odt(lines):
    document = odfdo.Document("text")
    document.body.clear()
    for number, line in enumerate(lines):
        document.body.append(paragraph := odfdo.Paragraph(line))
        if not number:
            paragraph.set_link("http://primjer.hr", regex=line.split()[1])
            paragraph.insert_note(after=line.split()[0], note_id="1", citation="1", body="Vidi to.")
    return _saved(document.save)


def as_pdf(lines, per_page=2):
    rows = [row for line in lines for row in textwrap.wrap(line, 45)]
    with rc_context({"pdf.fonttype": 42}), PdfPages(buffer := io.BytesIO()) as pages:
        for start in range(0, max(len(rows), 1), per_page):
            figure = Figure()
            furnished = ["Naš mali list", *rows[start : start + per_page], f"- {start + 1} -"]
            for place, row in enumerate(furnished if rows else []):
                figure.text(0.1, 0.95 - 0.04 * place, row)
            pages.savefig(figure)
    return buffer.getvalue()


def as_html(lines):
    body = "".join(f"<p>{line.replace(' ', ' <i>', 1)}</i></p>" for line in lines)
    return (
        "<html><head><title>Sve naše vijesti</title><script>x = 'Ovo nije tekst';</script></head>"
        f"<body><nav><a href='/'>Na početnu stranicu</a></nav>"
        f"{body.replace('š', '&scaron;')}</body></html>"
    )


def as_epub(lines):
    items = "".join(f'<item id="{n}" href="dio%20{n}.xhtml"/>' for n in "ab")
    spine = '<spine><itemref idref="b"/><itemref idref="a"/></spine>'
    return zipped(
        {
            "META-INF/container.xml": '<container><rootfile full-path="O/c.opf"/></container>',
            "O/c.opf": f"<package><manifest>{items}</manifest>{spine}</package>",
            "O/dio a.xhtml": as_html(lines[1:]),
            "O/dio b.xhtml": as_html(lines[:1]),
        }
    )


def as_markdown(lines):
    marked = (f"**{line[:2]}**{line[2:]}".replace("kuća", "[kuća](http://a.hr)") for line in lines)
    wrapped = "\n\n".join(line.replace(" ", "\n", 1) for line in marked)
    front = "---\ntitle: Ovo je naslov teksta\n---\n[Na prvo poglavlje](#a)"
    return f"{front}\n\n{wrapped}\n\n    i ovo je kod\n"


def as_srt(lines):
    rows = [row for line in lines for row in textwrap.wrap(line, 30)]
    return "".join(
        f"{n}\n00:00:01,000 --> 00:00:02,000\n<i>{row}</i>\n\n" for n, row in enumerate(rows, 1)
    )


def _records(lines):
    groups = range(0, len(lines), 3)
    return [{"id": n, "datum": "2020-01-02", "tijelo": "\n".join(lines[n : n + 3])} for n in groups]


def as_csv(lines, mark=";"):
    rows = [["Naši članci"], [], list(_records(lines)[0]), *(r.values() for r in _records(lines))]
    csv.writer(text := io.StringIO(), delimiter=mark).writerows(rows)
    return "\ufeff" + text.getvalue()


def as_xlsx(lines):
    book = openpyxl.Workbook()
    for row in [_records(lines)[0].keys(), *(record.values() for record in _records(lines))]:
        book.active.append(list(row))
    return _saved(book.save)


WRITERS = {
    "docx": as_docx,
    "odt": as_odt,
    "pdf": as_pdf,
    "epub": as_epub,
    "html": as_html,
    "md": as_markdown,
    "srt": as_srt,
    "csv": as_csv,
    "tsv": lambda lines: as_csv(lines, "\t"),
    "xlsx": as_xlsx,
    "json": lambda lines: json.dumps({"portal": "x", "clanci": _records(lines)}, indent=1),
    "jsonl": lambda lines: "".join(json.dumps(record) + "\n" for record in _records(lines)),
    "parquet": lambda lines: pd.DataFrame(_records(lines)).to_parquet(),
}
