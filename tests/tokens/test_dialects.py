import gzip
import io
import random
import tarfile

import pyarrow.parquet as pq
import pytest

from dmhr.config.sources import ReadOptions
from dmhr.errors import InputError
from dmhr.tensor.links.count import tuples_of_file
from dmhr.tokens.conll import spans
from dmhr.tokens.conll.pieces import divide
from dmhr.tokens.encoding import encode

ROWS = [
    "1 Treći treći ADJ Mlomsn Case=Nom|NumType=Ord 2 amod _ _",
    "2 đak đak NOUN Ncmsn Case=Nom 4 nsubj _ _",
    "3 se sebe PRON Px--sa Case=Acc 4 expl:pv _ _",
    "4 smiješi smiješiti VERB Vmr3s Tense=Pres|VerbForm=Fin 0 root _ _",
    "5 učiteljici učiteljica NOUN Ncfsd Case=Dat|Gender=Fem 4 obl _ _",
]


def text_of(change=list):
    return "".join("\t".join(change(row.split())) + "\n" for row in ROWS) + "\n"


def tuples(tmp_path, text):
    (tmp_path / "a.conllu").write_bytes(text.encode())
    return tuples_of_file(tmp_path / "a.conllu", "utf-8")[0].to_numpy().tolist()


@pytest.mark.parametrize(
    "text",
    [
        text_of().replace("root", "ROOT").replace("expl:", "expl_"),
        "# text = x\r" + text_of().replace("\n", "\r"),
        "# global.columns = ID NER FORM LEMMA UPOS XPOS HEAD DEPREL\n"
        + text_of(lambda row: [row[0], "O", *row[1:5], *row[6:8]]),
        text_of(lambda row: [*row[:4], "_", *row[5:]]),
        text_of(lambda row: [*row[:3], "_", *row[4:]]),
    ],
    ids=["labels", "cr", "plus", "no-xpos", "no-upos"],
)
def test_each_dialect_gives_the_same_tuples(tmp_path, text):
    expected = tuples(tmp_path, text_of())
    assert len(expected) >= 3 and tuples(tmp_path, text) == expected


def test_garbled_and_empty_files_are_not_silent(tmp_path):
    with pytest.raises(InputError, match="a.conllu is garbled"):
        tuples(tmp_path, text_of().encode().decode("cp1250"))
    (tmp_path / "a.conllu").write_text("# only a remark\n")
    assert encode([tmp_path / "a.conllu"], tmp_path / "t").skipped == {"file without sentences": 1}


@pytest.mark.parametrize("marker", ["# newdoc\n", "# newpar\n", ""])
@pytest.mark.parametrize("name", ["a.conllu.gz", "a.conllu.tgz"])
def test_packed_files_are_really_divided(tmp_path, monkeypatch, marker, name):
    monkeypatch.setattr(spans, "BATCH_BYTES", 50_000)
    rng = random.Random(0)
    text = "".join(
        marker * (n % 7 == 0) + text_of().replace("\t_\n", f"\t{rng.randbytes(200).hex()}\n")
        for n in range(6000)
    ).encode()
    with tarfile.open(tmp_path / "a.conllu.tgz", "w:gz", compresslevel=1) as archive:
        for member in ("a.conllu", "b.conllu"):
            (info := tarfile.TarInfo(member)).size = len(text)
            archive.addfile(info, io.BytesIO(text))
    (tmp_path / "a.conllu.gz").write_bytes(gzip.compress(text, 1))
    files, columns = [tmp_path / name], ["document", "paragraph", "position", "head"]
    encode(files, tmp_path / "whole", labels=[name])
    divide(files, [name], ReadOptions(), 3, tmp_path / "pieces")
    shards = [tmp_path / str(shard) for shard in range(3)]
    sizes = [
        encode(files, shards[n], shard=n, divided=tmp_path / "pieces").tokens for n in range(3)
    ]
    assert min(sizes) > sum(sizes) / 8
    assert pq.read_table(shards, columns=columns) == pq.read_table(
        tmp_path / "whole", columns=columns
    )
