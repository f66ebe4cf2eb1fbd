import random

import pytest
from corpus_samples import FILTERS, SENTENCES, Filtered, run, store, vertical_paragraph

from dmhr.config.sources import ReadOptions
from dmhr.corpus import regroup
from dmhr.corpus.drops import Amount, Drops
from dmhr.corpus.filter_files import file_passages, kept_sentences, read_files
from dmhr.errors import InputError


def regrouped(folder, texts, buckets, **reading):
    drops, scattered, blocks = Drops(), [], []
    for number, text in enumerate(texts):
        path = folder / f"{number}.vert"
        path.write_text(text, encoding="utf-8")
        scattered.append((path.with_suffix(".zst"), path.with_suffix(".json")))
        found = read_files([path], [path.name], "s", ReadOptions(**reading), drops)
        regroup.scatter(found, buckets, *scattered[-1])
    for bucket in range(buckets):
        blocks += store(folder, regroup.gather(scattered, bucket, "s"), drops).blocks
    return Filtered(blocks, drops)


def documents(result):
    return sorted(result.text.split("# newdoc id = ")[1:])


def test_shuffled_paragraphs_are_regrouped_across_files(tmp_path, monkeypatch):
    paragraphs = [
        vertical_paragraph(f"http://{host}/{page}", f"{sentence} {page}")
        for host in ("x.hr", "forum.hr")
        for page in range(12)
        for sentence in SENTENCES
    ]
    random.Random(0).shuffle(paragraphs)
    texts = [f"<corpus>\n{''.join(paragraphs[start::3])}</corpus>\n" for start in range(3)]
    result = regrouped(tmp_path, texts, 1)
    assert result.dropped == {"forum_or_blog": 60}
    assert (
        len(set(result.ids("newdoc"))) == len(result.ids("newdoc")) == 24
    )  # forums stay searchable
    assert len(set(result.ids("newpar"))) == 120
    for document in documents(result):
        unmarked = document.replace("# search_only = forum_or_blog\n", "")
        sentences = Filtered([f"# {unmarked}"], None).sentences
        assert len(sentences) == 5 and len({sentence.split()[-1] for sentence in sentences}) == 1
    monkeypatch.setattr(regroup, "_HELD_BYTES", 500)
    assert documents(regrouped(tmp_path, texts, 8)) == documents(result)


def test_lemmas_and_tags_are_kept(tmp_path):
    extra = "<s>\nIvić\tIvić\tIvić\tNp\n&amp;\t&amp;\t&amp;\tZ\nima\tima\timati\tVm\n"
    extra += "10 000\t10 000\t10 000\tMd\nkuc\u0301a\tkuća\t\tNc\n</s>\n</p>"
    text = vertical_paragraph("http://x.hr", *SENTENCES).replace("</p>", extra)
    rows = regrouped(tmp_path, [text], 2).rows
    assert rows[0][0] == ["1", "Naša", "naša", "_", "X4", *"_____"]
    assert [row[1:3] for row in rows[-1]] == [
        ["Ivić", "Ivić"],
        ["&", "&"],
        ["ima", "imati"],
        ["10 000", "10 000"],
        ["kuća", "_"],
    ]


def test_a_sentence_with_a_wrong_column_count_is_skipped_and_named(tmp_path):
    text = vertical_paragraph("http://x.hr", *SENTENCES).replace("Džep\tDžep", "Džep")
    result = regrouped(tmp_path, [text], 1)
    assert result.sentences == SENTENCES[:3] + SENTENCES[4:]
    line = text.split("\n").index("Džep\tdžep\tX4") + 1
    assert f"0.vert, line {line}:" in result.drops.texts("malformed_line")[0]


def test_other_columns_and_document_elements(tmp_path):
    body = "".join(
        "<s>\n" + "".join(f"{form}\tN\tlema\n" for form in sentence.split()) + "</s>\n"
        for sentence in SENTENCES
    )
    text = f'{body}<doc id="a">\n{body}</doc>\n<text>\n{body}</text>\n'
    with pytest.raises(InputError, match="0.vert.*`columns`"):
        regrouped(tmp_path, [text], 1)
    result = regrouped(tmp_path, [text], 1, columns=["form", "msd", "lemma"])
    assert result.sentences == SENTENCES * 3
    assert result.rows[0][0][2:5] == ["lema", "_", "N"]
    assert (len(result.ids("newdoc")), result.ids("newpar")) == (2, [])
    assert "# newdoc" not in result.blocks[0]  # text outside documents joins none of them


def test_a_file_that_ends_inside_a_paragraph_is_cut_short(tmp_path):
    with pytest.raises(InputError, match="a.vert is cut short"):
        run(tmp_path, vertical_paragraph("http://x.hr", *SENTENCES)[:-10], "a.vert")


def test_the_real_first_lines_of_hrwac(tmp_path, shared):
    text = (shared / "formats/hrwac-2.1-first-lines.xml").read_text(encoding="utf-8")
    result = regrouped(tmp_path, [text.rstrip() + "\n</s>\n</p>\n"], 1)
    assert result.drops.counts["forum_or_blog"] == Amount(1, 1, 2)


def test_the_preview_regroups_too(tmp_path):
    pages = [vertical_paragraph(f"http://x.hr/{n}", text) for text in SENTENCES for n in (1, 2)]
    (tmp_path / "a.vert").write_text("".join(pages), encoding="utf-8")
    assert list(kept_sentences(tmp_path / "a.vert", FILTERS, Drops())) == SENTENCES  # and a copy


@pytest.mark.parametrize(
    ("name", "body"), [("a.vert", "<s>\nPas\tPas\tpas\tNcmsn\n</s>"), ("a.prevert", "Pas")]
)
def test_a_documents_attributes_are_its_fields(tmp_path, name, body):
    tag = '<doc id="7" datum="1. 3. 2024." list="A &amp; B">'
    (tmp_path / name).write_text(f"{tag}\n<p>\n{body}\n</p>\n</doc>\n")
    reading = ReadOptions(fields=["list", "datum", "autor"])
    (passage,) = file_passages(tmp_path / name, Drops(), reading)
    expected = (("list", "A & B"), ("datum", "1. 3. 2024."), ("autor", ""))
    assert passage.paragraphs[0].fields == expected
