import bz2
import gzip
import io
import random
import tarfile
import unicodedata
import zipfile
from dataclasses import replace

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import zstandard

from dmhr.config.sources import ReadOptions
from dmhr.errors import InputError
from dmhr.tokens import table
from dmhr.tokens.conll import spans
from dmhr.tokens.encoding import encode
from dmhr.tokens.table import read_batches


def line(number, form, lemma, pos, tag, head, label):
    return f"{number}\t{form}\t{lemma}\t{pos}\t{tag}\t_\t{head}\t{label}\t_\t_\n"


def sentence(noun="Kuća", lemma="kuća", heads=(2, 0, 2), labels=("nsubj", "root", "punct")):
    return (
        line(1, noun, lemma, "NOUN", "Ncfsn", heads[0], labels[0])
        + line(2, "stoji", "stajati", "VERB", "Vmr3s", heads[1], labels[1])
        + line(3, ".", ".", "PUNCT", "Z", heads[2], labels[2])
        + "\n"
    )


GOOD = sentence()
TEXT = "# newdoc id = a\n# newpar\n" + GOOD + "# text = Džep stoji.\n" + sentence("Džep", "džep")


@pytest.fixture
def encoded(tmp_path):
    def run(content, file="in.conllu", encoding=None, members=None, **options):
        path = tmp_path / file
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        summary = encode(
            [path],
            tmp_path / "out.parquet",
            ReadOptions(encoding=encoding, members=members),
            **options,
        )
        return pq.read_table(tmp_path / "out.parquet").to_pydict(), summary

    return run


def runs(values):
    """Each sentence's identifier, renumbered from 1 in order of appearance; 0 stays 0."""
    numbers = {0: 0}
    return [numbers.setdefault(value, len(numbers)) for value in values[::3]]


def test_columns_and_summary(encoded):
    columns, summary = encoded(GOOD)
    assert columns == {
        "glued": [False] * 3,
        "document": [0, 0, 0],
        "paragraph": [0, 0, 0],
        "position": [1, 2, 3],
        "form": ["Kuća", "stoji", "."],
        "word": ["kuća_N", "stajati_V", "._Z"],
        "headword": ["kuća_N", "stajati_V", "._Z"],
        "tag": ["Ncfsn", "Vmr3s", "Z"],
        "head": [2, 0, 2],
        "label": ["nsubj", "root", "punct"],
    }
    assert summary.scheme == "ud" and summary.schemes["ud"].endswith("in.conllu")
    assert vars(summary) | {"schemes": None} == {
        "malformed_sentences": 0,
        "tokens": 3,
        "sentences": 1,
        "skipped": {},
        "skipped_examples": [],
        "schemes": None,
        "tokens_without": {"documents": 3, "paragraphs": 3, "syntax": 0},
    }


@pytest.mark.parametrize("content", ["", "\n\n", "# newdoc id = a\n", "\ufeff"])
def test_empty_input_gives_an_empty_table(encoded, tmp_path, content):
    columns, summary = encoded(content)
    assert columns["word"] == [] and summary.tokens == 0 and summary.scheme is None
    assert list(read_batches(tmp_path / "out.parquet")) == []


@pytest.mark.parametrize(
    "variant",
    [
        TEXT.replace("\n", "\r\n"),
        "\ufeff" + TEXT,
        TEXT.replace("# text", "\ufeff# text"),
        TEXT.rstrip("\n"),
        TEXT.replace("\n\n", "\n \t\n\n\n"),
        TEXT.replace("# newpar\n", "# newpar\n\n"),
        unicodedata.normalize("NFD", TEXT),
        TEXT.replace("dž", "\u01c6").replace("Dž", "\u01c5"),
        TEXT.replace("uć", "u\u00ad\u200bć"),
    ],
)
def test_ways_of_saving_the_same_text(encoded, variant):
    assert encoded(variant) == encoded(TEXT)


@pytest.mark.parametrize("encoding", ["windows-1250", "utf-16"])
def test_other_encodings_need_the_setting(encoded, encoding):
    assert encoded(TEXT.encode(encoding), encoding=encoding) == encoded(TEXT)
    with pytest.raises(InputError, match="in.conllu.*`encoding`"):
        encoded(TEXT.encode(encoding))


def test_unknown_encoding_and_missing_file(encoded, tmp_path):
    with pytest.raises(InputError, match="`encoding`.*croatian"):
        encoded(TEXT, encoding="croatian")
    with pytest.raises(InputError, match="absent.conllu"):
        encode([tmp_path / "absent.conllu"], tmp_path / "out.parquet")


def zipped(data):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("corpus/a.conllu", data)
    return buffer.getvalue()


def tarred(data, extra=()):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as archive:
        for name, content in [("a.conllu", data), *extra]:
            entry = tarfile.TarInfo(name)
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    return buffer.getvalue()


PACKERS = {
    "in.conllu.gz": gzip.compress,
    "in.conllu.bz2": bz2.compress,
    "in.conllu.zst": zstandard.compress,
    "in.zip": zipped,
    "in.tar.gz": tarred,
}


@pytest.mark.parametrize("file", PACKERS)
def test_packed_files_whole_and_cut_short(encoded, tmp_path, file):
    packed = PACKERS[file](TEXT.encode())
    with pytest.raises(InputError, match=f"{file}.*cut short"):
        encoded(packed[:-12], file)
    assert [path.name for path in tmp_path.iterdir()] == [file]
    (rows, summary), (plain_rows, plain) = encoded(packed, file), encoded(TEXT)
    assert rows == plain_rows and replace(summary, schemes=plain.schemes) == plain


def test_archive_members_are_named_and_counted(encoded):
    extra = [("README", b"About"), ("b.conllu", (GOOD + sentence(heads=(2, 1, 2))).encode())]
    _, summary = encoded(tarred(GOOD.encode(), extra), "in.tar.gz")
    assert summary.sentences == 2
    assert summary.skipped == {"archive member that is not a corpus file": 1, "cycle": 1}
    assert summary.skipped_examples[0].endswith("in.tar.gz (b.conllu):5: cycle")


def test_a_members_name_need_not_be_utf8(encoded):
    name = "kuća.conllu".encode("windows-1250").decode(errors="surrogateescape")
    _, summary = encoded(tarred(GOOD.encode(), [(name, GOOD.encode())]), "in.tar.gz")
    assert summary.sentences == 2


def test_ranges_empty_nodes_spaces_and_subtypes(encoded):
    columns, summary = encoded(
        line("1-2", "10 000kuna", "_", "_", "_", "_", "_")
        + line(1, "10 000", "10 000", "NUM", "Mdc", 2, "nummod:gov")
        + line(2, "kuna", "kuna", "NOUN", "Ncfpg", 0, "root")
        + line("2.1", "je", "biti", "AUX", "Var3s", "_", "_")
    )
    assert columns["word"] == ["10 000_M", "kuna_N"]
    assert columns["label"] == ["nummod:gov", "root"]
    assert summary.skipped == {}


@pytest.mark.parametrize("lemma", ["nan", "null", "1e5", '"', "'", "=1+1", "<b>", "#", "\\", "a b"])
def test_odd_lemmas_stay_text(encoded, lemma):
    columns, _ = encoded(sentence(lemma, lemma) + GOOD)
    assert (columns["form"][0], columns["word"][0]) == (lemma, f"{lemma}_N")
    assert len(columns["word"]) == 6


@pytest.mark.parametrize(
    ("bad", "number", "reason"),
    [
        (sentence(heads=(2, 1, 2)), 5, "cycle"),
        (sentence(heads=(2, 0, 3)), 7, "cycle"),
        (sentence(heads=(2, 0, 4)), 7, "head out of range"),
        (sentence(heads=(2, "_", 2)), 6, "head out of range"),
        (sentence(heads=(-1, 0, 2)), 5, "head out of range"),
        (GOOD.replace("\troot", ""), 6, "wrong column count"),
        (GOOD.replace("\troot", "\troot\t"), 6, "wrong column count"),
        ("just words\n\n", 5, "wrong column count"),
        (GOOD.replace("3\t.", "4\t."), 7, "tokens not numbered in order"),
        (
            "".join(line(n, "a", "a", "X", "X", n - 1, "dep") for n in range(1, 2002)) + "\n",
            5,
            "more than 2000 tokens",
        ),
    ],
    ids=range(10),
)
def test_a_bad_sentence_is_skipped_counted_and_named(encoded, tmp_path, bad, number, reason):
    columns, summary = encoded(GOOD + bad + GOOD)
    assert columns == encoded(GOOD + GOOD)[0]
    assert summary.skipped == {reason: 1}
    assert summary.skipped_examples == [f"{tmp_path / 'in.conllu'}:{number}: {reason}"]


def test_the_deepest_tree_is_no_cycle(encoded):
    chain = "".join(line(n, "a", "a", "X", "X", n - 1, "dep") for n in range(1, 2001))
    assert encoded(chain)[1].tokens == 2000


def test_examples_are_capped_and_counts_are_not(encoded):
    _, summary = encoded((GOOD + sentence(heads=(1, 0, 2))) * 30)
    assert summary.skipped == {"cycle": 30} and len(summary.skipped_examples) == 20


@pytest.mark.parametrize("content", ["Ovo je običan tekst.\n", GOOD + "a\tb\n\n" * 2])
def test_a_mostly_bad_file_is_an_error(encoded, content):
    with pytest.raises(InputError, match=r"in.conllu: not CoNLL.*in.conllu:\d: wrong column"):
        encoded(content)


def test_an_endless_line_is_refused(encoded, monkeypatch):
    monkeypatch.setattr(spans, "MAX_SENTENCE_BYTES", 1000)
    with pytest.raises(InputError, match="in.conllu: not CoNLL: no sentence ends"):
        encoded("a" * 2000)


def test_tokens_without_lemmas_are_an_error(encoded):
    with pytest.raises(InputError, match="in.conllu: most tokens have no lemma"):
        encoded(line(1, "Kuća", "_", "_", "_", "_", "_"))


@pytest.mark.parametrize("labels", [("SBJ", "ROOT", "P"), ("Sb", "Pred", "AuxK"), ("dobj",) * 3])
def test_an_unknown_scheme_is_an_error(encoded, labels):
    with pytest.raises(InputError, match=f"in.conllu: unknown label scheme.*{labels[2]}"):
        encoded(sentence(labels=labels))


def test_files_in_two_schemes_are_an_error(tmp_path):
    (tmp_path / "a").write_text(GOOD, "utf-8")
    (tmp_path / "b").write_text(sentence(labels=("Sb", "Pred", "Punc")), "utf-8")
    with pytest.raises(InputError, match="a has ud and .*b has setimes"):
        encode([tmp_path / "a", tmp_path / "b"], tmp_path / "out.parquet")


@pytest.mark.parametrize(("heads", "empty"), [("___", "_"), ("---", "-"), ("012", "_")])
def test_input_without_syntax(encoded, heads, empty):
    columns, summary = encoded(sentence(heads=heads, labels=empty * 3))
    assert columns["head"] == [-1] * 3 and columns["label"] == [""] * 3
    assert summary.scheme is None and summary.tokens_without["syntax"] == 3


def test_documents_and_paragraphs(encoded):
    comments = [
        "",
        "# newpar id = 1\n",
        "# newdoc id = a\n# newpar id = 1\n",
        "# newparty = no\n",
        "# newpar id = 1\n",
        "# newdoc\n",
        "# newpar\n",
        "# newdoc\n# newpar\n",
    ]
    columns, summary = encoded("".join(comment + GOOD for comment in comments))
    assert runs(columns["document"]) == [0, 0, 1, 1, 1, 2, 2, 3]
    assert runs(columns["paragraph"]) == [0, 1, 2, 2, 3, 0, 4, 5]
    assert summary.tokens_without == {"documents": 6, "paragraphs": 6, "syntax": 0}


def test_a_skipped_sentence_still_opens_its_document(encoded):
    columns, _ = encoded(f"# newdoc id = a\n{GOOD}# newdoc id = b\nbroken\n\n{GOOD}")
    assert runs(columns["document"]) == [1, 2]


def test_ids_hash_alike_anywhere_and_places_do_not(encoded):
    def last_document(content, *file, **options):
        return encoded(content, *file, **options)[0]["document"][-1]

    assert last_document(TEXT) == last_document(GOOD + TEXT, "other.conllu", source="x")
    nameless = "# newdoc\n" + GOOD
    places = [
        (nameless, "a", ""),
        (nameless, "b", ""),
        (nameless, "a", "x"),
        (nameless * 2, "a", ""),
    ]
    assert len({last_document(text, file, source=name) for text, file, name in places}) == 4


def test_a_repeated_id_continues_only_when_ids_are_declared_unique(encoded):
    text = "".join(f"# newdoc id = 1\n# newpar id = 1\n{sentence(noun)}" for noun in "AB")
    for unit in ("document", "paragraph"):
        assert runs(encoded(text)[0][unit]) == [1, 2]
        assert runs(encoded(text, unique_ids=True)[0][unit]) == [1, 1]


def random_corpus(rng, markers):
    parts = []
    for number in range(rng.randint(20, 60)):
        parts += [marker.format(number) for marker in markers if rng.random() < 0.25]
        parts.append(sentence(f"Riječ{number}", heads=(2, int(rng.random() < 0.1), 2)))
    return "".join(parts).replace("\n", rng.choice(["\n", "\r\n"])).encode()


@pytest.mark.parametrize("seed", range(12))
def test_shards_and_blocks_do_not_change_the_table(tmp_path, monkeypatch, seed):
    rng = random.Random(seed)
    markers = [
        [],
        ["# newpar\n"],
        ["# newdoc\n", "# newpar\n"],
        ["# newdoc id = {}\n\n", "# sent_id = 1\n", "# newpar id = {}\n"],
    ][seed % 4]
    paths = [tmp_path / name for name in ("a.conllu", "empty.conllu", "b.conllu.gz", "c.conllu")]
    for path in paths:
        data = b"" if "empty" in path.name else random_corpus(rng, markers)
        path.write_bytes(gzip.compress(data) if path.suffix == ".gz" else data)
    out = tmp_path / "out.parquet"
    summary = encode(paths, out)
    whole = pq.read_table(out).to_pylist()

    monkeypatch.setattr(spans, "BATCH_BYTES", rng.choice([70, 900]))
    shards, rows, examples, sizes = rng.randint(3, 9), [], [], []
    for shard in range(shards):
        part = encode(paths, out, shard=shard, shards=shards)
        rows += pq.read_table(out).to_pylist()
        examples += part.skipped_examples
        sizes.append(part.tokens)
    assert rows == whole
    assert examples[:20] == summary.skipped_examples != []
    assert sum(size > 0 for size in sizes) >= 3


def test_row_groups_hold_whole_sentences(encoded, tmp_path, monkeypatch):
    monkeypatch.setattr(spans, "BATCH_BYTES", 100)
    monkeypatch.setattr("dmhr.tokens.scanning.ROW_GROUP_TOKENS", 10)
    encoded(GOOD * 10)
    batches = list(read_batches(tmp_path / "out.parquet", ["position", "word"]))
    assert [batch["position"].to_pylist() for batch in batches] == [
        [1, 2, 3] * n for n in (4, 4, 2)
    ]
    assert pa.types.is_dictionary(batches[0]["word"].type)


def test_a_damaged_table_is_refused_by_name(encoded, tmp_path):
    encoded(GOOD)
    path = tmp_path / "out.parquet"
    path.write_bytes(path.read_bytes()[:-20])
    with pytest.raises(InputError, match="out.parquet"):
        list(read_batches(path))


def test_the_treebank_has_its_known_faults(mirrored, tmp_path):
    summary = encode([mirrored("set.hr.conll")], tmp_path / "out.parquet")
    assert summary.skipped == {"cycle": 8, "head out of range": 2}
    assert summary.scheme == "setimes"


def test_members_chooses_among_an_archives_files(encoded):
    archive = tarred(GOOD.encode(), [("notes.txt", b"Not CoNLL at all.\n")])
    with pytest.raises(InputError, match="notes.txt"):
        encoded(archive, "in.tar.gz")
    _, summary = encoded(archive, "in.tar.gz", members="*.conll*")
    assert summary.sentences == 1 and sum(summary.skipped.values()) == 1


def test_a_flipped_bit_or_a_cut_is_never_read_as_other_data(encoded, tmp_path):
    whole, _ = encoded(TEXT * 3)
    path = tmp_path / "out.parquet"
    data, refused = path.read_bytes(), 0
    damaged = [data[:size] for size in range(0, len(data), 97)]
    for place in range(len(data)):
        damaged.append(data[:place] + bytes([data[place] ^ 1 << place % 8]) + data[place + 1 :])
    for content in damaged:
        path.write_bytes(content)
        try:
            assert pa.concat_tables(table.read_batches(path)).to_pydict() == whole
        except InputError as error:
            assert "out.parquet" in str(error)
            refused += 1
    assert refused > len(data) / 4
