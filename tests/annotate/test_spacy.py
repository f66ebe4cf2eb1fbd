import hashlib
import io
import subprocess
import sys
import tarfile
from pathlib import Path

import numpy as np
import pytest
from corpus_samples import DOCUMENT, SENTENCES
from workflows import dmhr, planned

from dmhr import Experiment
from dmhr.annotate.conllu import FORM, LEMMA, MISC, parse_sentences
from dmhr.annotate.setup import load_annotator, set_up
from dmhr.annotate.spacy.published import fetch_pipeline
from dmhr.annotate.spacy.setup import FILES, cached_folder
from dmhr.annotate.treebank import read_treebank
from dmhr.benchmarks.spacy import ours, stock
from dmhr.config.loading import load_settings
from dmhr.config.specs import Download
from dmhr.errors import InputError
from dmhr.kernels.product import PackedMatrix


@pytest.mark.parametrize(("count", "window", "outputs"), [(1, 1, 5), (7, 3, 64), (200, 3, 130)])
def test_products_match_numpys_whatever_rows_are_beside_them(count, window, outputs):
    random = np.random.default_rng(count)
    rows = random.standard_normal((count, 8), np.float32)
    matrix = random.standard_normal((8 * window, outputs), np.float32)
    windows = np.array([rows[n : n + window].ravel() for n in range(count - window + 1)])
    product = PackedMatrix(matrix).times(rows)
    assert product[:, :outputs] == pytest.approx(windows @ matrix, abs=1e-4)
    assert np.array_equal(PackedMatrix(matrix).times(rows[-window:]), product[-1:])


def test_the_decisions_are_spacys_own(pipeline, mirrored):
    sentences = [
        sentence.keeping(MISC) for sentence in read_treebank(mirrored("hr_set-ud-dev.conllu"))[:400]
    ]
    odd = ["„", "X", "agent", "…", "—", "€", "10 000", "Džepčić" * 14, "ǆ", "_", "''", "AAAAAAb"]
    for row, form in zip(sentences[0].rows, odd, strict=False):
        row[FORM] = form
    mine, theirs = ours(pipeline, [sentences])(), stock(pipeline, [sentences])()
    assert np.mean([one == other for one, other in zip(mine, theirs, strict=True)]) > 0.999
    assert mine[: len(odd)] == theirs[: len(odd)]


def test_a_sentence_is_annotated_alike_in_any_company(pipeline, mirrored):
    sentences = [
        sentence.keeping(MISC) for sentence in read_treebank(mirrored("hr_set-ud-dev.conllu"))[:150]
    ]
    together = load_annotator("spacy", pipeline, {}).annotate(sentences)
    other = load_annotator("spacy", pipeline, {})
    assert [other.annotate([sentence])[0] for sentence in sentences[::-1]] == together[::-1]
    assert other.annotate([]) == []


def test_annotate_prints_valid_conllu_with_the_text_as_written(pipeline, mirrored, tmp_path):
    news = mirrored("newstest2019-ref.hrv.txt").read_text(encoding="utf-8").splitlines()[:300]
    text = "\n".join([DOCUMENT + "– Da (ne), reče djetetu: »Idi kući!«", "", *news])
    (tmp_path / "moj tekst.txt").write_text(text, encoding="utf-8")
    (tmp_path / "out.conllu").write_text(dmhr(tmp_path, "annotate", "moj tekst.txt").stdout)
    validator = [Path(sys.executable).with_name("udvalidate"), "--lang", "hr", "--level", "2"]
    done = subprocess.run([*validator, tmp_path / "out.conllu"], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    dialogue = parse_sentences((tmp_path / "out.conllu").read_text())[len(SENTENCES)]
    assert dialogue.comments[-1] == "# text = – Da (ne), reče djetetu: »Idi kući!«"
    assert {"reći", "dijete"} < set(dialogue.column(LEMMA))


def test_a_tokenised_file_keeps_its_sentences_and_tokens(pipeline, tmp_path):
    (tmp_path / "a.tok").write_text("Da . Ne , npr.ovako\nX\n", encoding="utf-8")
    printed = parse_sentences(dmhr(tmp_path, "annotate", "a.tok").stdout)
    assert [" ".join(sentence.column(FORM)) for sentence in printed] == ["Da . Ne , npr.ovako", "X"]


def test_own_files_need_no_download_and_corrections_no_parsing(pipeline, mirrored, tmp_path):
    text = mirrored("hr500k/dev.txt").read_text(encoding="utf-8")
    (tmp_path / "a.txt").write_text(text, encoding="utf-8")
    (tmp_path / "synonyms.csv").write_text("riječ;sinonim\ndržava;zemlja\n", encoding="utf-8")
    dmhr(tmp_path, "init", "a.txt", "--dictionary", "synonyms.csv")
    plan = dmhr(tmp_path, "run", "-n")
    jobs = planned(plan.stdout + plan.stderr)
    assert jobs["annotate"] and not {"download", "unpack_spacy", "train_udpipe"} & set(jobs)

    few = ["results/experiment/run.json", "--config", "models=[DM]"]
    dmhr(tmp_path, "run", *few)
    run = Experiment(tmp_path / "results/experiment")
    assert {"zagreb_N", "hdz_N"} & run.vocabulary.names and "vlada_N" not in run.vocabulary.names
    assert not set(run.neighbours("grad", top=200).word) & run.vocabulary.names
    assert set(run.neighbours("grad", top=200, names=True).word) & run.vocabulary.names
    assert all(example in " ".join(text.split()) for example in run.sketch("godina").example)

    (tmp_path / "lemmas.csv").write_text("oblik;lema;vrsta\nljudi;ljudi;imenica\n")
    done = dmhr(tmp_path, "run", "--full-output", *few, "lemmas={corrections: lemmas.csv}")
    assert not {"annotate", "lemmas"} & set(planned(done.stderr))
    assert Experiment(run.folder).vocabulary.count_of("ljudi_N") > 10


def test_a_pipeline_is_fetched_checked_and_found_again(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    name, buffer = "hr_core_news_md", io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as archive:
        for file in [*FILES, "ner/model", "../../../../outside"]:
            member = tarfile.TarInfo(f"{name}-3.8.0/{name}/{name}-3.8.0/{file}")
            member.size = len(file)
            archive.addfile(member, io.BytesIO(file.encode()))
    sha256 = hashlib.sha256(buffer.getvalue()).hexdigest()
    spec = Download(url="http://127.0.0.1/md.tar.gz", sha256=sha256)
    with pytest.raises(InputError, match=f"(?s)cannot fetch.*conda-forge spacy-model-{name}"):
        fetch_pipeline(name, spec, "mirror")
    Path("mirror/127.0.0.1").mkdir(parents=True)
    Path("mirror/127.0.0.1/md.tar.gz").write_bytes(buffer.getvalue())
    fetch_pipeline(name, spec, "mirror")
    folder = Path(cached_folder(name, spec))
    kept = {file.read_text(): file for file in Path("cache").rglob("*") if file.is_file()}
    assert kept == {file: folder / file for file in FILES}

    settings = load_settings({"experiment": "open", "annotator": {"spacy": {"folder": "cache"}}})
    assert set_up(settings, lambda spec: None).folder == str(folder)
    (folder / "parser/moves").unlink()
    with pytest.raises(InputError, match="not a whole spaCy pipeline: no parser/moves"):
        set_up(settings, lambda spec: None)
