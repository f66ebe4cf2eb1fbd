"""The real library on tiny models that the rules train from the synthetic treebank."""

import copy
import gzip
import hashlib
import re
import shutil
import subprocess
import sys
import zipfile

import numpy as np
import pytest
import yaml
import zstandard
from conftest import ROOT

# Before pyarrow, which would load the system's C++ library in place of the one that torch needs.
pytest.importorskip("classla")

import torch
from classla.models.common.chuliu_edmonds import chuliu_edmonds, chuliu_edmonds_one_root
from classla.models.common.pretrain import Pretrain
from classla.models.pos.data import DataLoader
from classla.models.pos.trainer import Trainer
from corpus_samples import as_vertical

from dmhr.annotate.accuracy import correct
from dmhr.annotate.classla.fitting import TrainingPlan, as_document
from dmhr.annotate.classla.folder import PARTS, model_file
from dmhr.annotate.classla.gradients import speed_up
from dmhr.annotate.classla.network_training import cpu_sizes, train_network
from dmhr.annotate.classla.parser import best_trees
from dmhr.annotate.conllu import DEPREL, FORM, HEAD, LEMMA, XPOS, Sentence
from dmhr.annotate.setup import load_annotator
from dmhr.annotate.treebank import read_treebank
from dmhr.benchmarks.classla import stock
from dmhr.config.annotators import NetworkSettings
from dmhr.core.tables import read_table
from dmhr.errors import InputError

NETWORK = {"epochs": 6, "hidden": 32, "layers": 2, "characters": 16, "batch": 150}
NETWORK |= {"dropout": 0.1, "word_dropout": 0.1, "learning_rate": 0.01}
TRAINED = {
    "models": "trained",
    "vectors": {"sources": ["synthetic"], "dimensions": 8, "epochs": 1},
    "tagger": NETWORK,
    "parser": NETWORK,
    "lemmatiser": {"epochs": 2, "hidden": 32, "examples": 200},
}
SHARD = "parsed/synthetic.corpus.jsonl/0-of-1.conllu.zst"


def snakemake(folder, name, classla, *targets, options=()):
    experiment = {"extends": "sample", "sample": {"documents": 20}, "mirror": "mirror"}
    experiment["annotator"] = {"name": "classla", "classla": classla}
    (folder / f"{name}.yaml").write_text(yaml.safe_dump(experiment))
    command = [
        sys.executable,
        "-m",
        "snakemake",
        *(f"results/{name}/{target}" for target in targets),
    ]
    command += ["-s", ROOT / "Snakefile", "-c1", *options, "--config", f"experiment={name}.yaml"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    return done.returncode, done.stdout + done.stderr


def train(part, treebank, models, output, seed=1, **changes):
    network = NetworkSettings(**(NETWORK | changes))
    plan = TrainingPlan.of(network, seed, "cpu")
    vectors = model_file(models, "pretrain")
    train_network(part, treebank, vectors, output, plan, cpu_sizes(part, network))


@pytest.fixture(scope="module")
def work(tmp_path_factory):
    folder = tmp_path_factory.mktemp("classla")
    status, log = snakemake(folder, "tiny", TRAINED, "tables/annotation.tsv", SHARD)
    assert status == 0, log
    return folder


@pytest.fixture(scope="module")
def models(work):
    (index,) = work.glob("cache/annotators/classla-*/resources.json")
    return index.parent


@pytest.fixture
def copied_models(models, tmp_path):
    return shutil.copytree(models, tmp_path / "models")


@pytest.fixture(scope="module")
def gold(work):
    return read_treebank(work / "results/tiny/generated/test.conll")


@pytest.fixture(scope="module")
def sentences(gold):
    """Known text, and unknown words and letters, one word alone, and a very long sentence."""
    forms = [form for sentence in gold[:20] for form in sentence.column(FORM)]
    odd = [
        ["Da"],
        ["Ψυχή", "brbljavicama", "10 000", "#", "nan"],
        [form[1:] or form for form in forms],
    ]
    return gold + [bare_sentence(words) for words in odd]


def bare_sentence(forms):
    return Sentence([], [[str(number), form] + ["_"] * 8 for number, form in enumerate(forms, 1)])


def test_the_rules_train_models_that_learn(work):
    table = read_table(work / "results/tiny/tables/annotation.tsv").set_index("measure")
    assert set(table.annotator) == {"classla"} and (table.accuracy > 70).all()
    assert len(read_treebank(work / "results/tiny" / SHARD)) > 50
    assert "Nothing to be done" in snakemake(work, "tiny", TRAINED, SHARD, options=["-n"])[1]


def test_published_models_come_from_a_mirror_and_reuse_the_same_blocks(work, models):
    served, published = work / "mirror/127.0.0.1", {}
    served.mkdir(parents=True)
    for part in PARTS:
        with zipfile.ZipFile(served / f"{part}.zip", "w") as archive:
            archive.write(model_file(models, part), part)
        md5 = hashlib.md5(model_file(models, part).read_bytes()).hexdigest()
        published[part] = {"url": f"http://127.0.0.1/{part}", "md5": md5}
    status, log = snakemake(work, "fetched", {"published": published}, SHARD)
    assert status == 0 and " 0 blocks parsed, " in log and "train_" not in log, log
    parses = [(work / "results" / name / SHARD).read_bytes() for name in ("tiny", "fetched")]
    assert parses[0] == parses[1]


def test_a_folder_is_used_as_it_is_and_checked_before_any_job(work, copied_models):
    settings = {"folder": str(copied_models)}
    status, log = snakemake(work, "folder", settings, SHARD, options=["-n"])
    assert status == 0 and str(model_file(copied_models, "pos")) in log and "_classla" not in log
    model_file(copied_models, "lemma").unlink()
    status, log = snakemake(work, "folder", settings, SHARD, options=["-n"])
    assert status != 0 and "lemma/standard.pt" in log


def test_float_inference_gives_exactly_what_the_stock_pipeline_does(models, sentences):
    annotator = load_annotator("classla", models, {"int8": False})
    assert annotator.annotate(sentences) == stock(models, sentences)()[0]
    assert annotator.annotate([]) == []


def test_a_single_root_parser_without_characters_matches_too(copied_models, gold, sentences):
    treebank = copy.deepcopy(gold)
    for sentence in treebank:
        first, *others = (row for row in sentence.rows if row[HEAD] == "0")
        for row in others:
            row[HEAD], row[DEPREL] = first[0], "punct"
    train(
        "depparse",
        treebank,
        copied_models,
        model_file(copied_models, "depparse"),
        characters=0,
        layers=3,
    )
    ours = load_annotator("classla", copied_models, {"int8": False}).annotate(sentences)
    assert ours == stock(copied_models, sentences)()[0]
    assert all(sentence.column(HEAD).count("0") == 1 for sentence in ours)


def test_int8_weights_change_few_words_and_given_tags_are_kept(models, gold):
    exact, rounded = (load_annotator("classla", models, {"int8": on}) for on in (False, True))
    same = correct(exact.annotate(gold), rounded.annotate(gold), tuple)
    assert same.sum() > 0.97 * sum(len(sentence.rows) for sentence in gold)
    tagged = copy.deepcopy(gold[0])
    tagged.rows[0][LEMMA], tagged.rows[0][XPOS] = "drugo", "Xf"
    assert rounded.parse([tagged])[0].rows[0][:HEAD] == tagged.rows[0][:HEAD]


@pytest.mark.parametrize("several_roots", [True, False])
def test_trees_are_the_best_ones_even_when_the_best_heads_form_cycles(several_roots):
    lengths = [9, 9, 8, 6, 5, 3, 3, 2] * 5
    scores = np.random.default_rng(1).normal(size=(len(lengths), 9, 9))
    for matrix, length in zip(scores, lengths, strict=True):
        np.fill_diagonal(matrix, -np.inf)
        matrix[:, length:] = -np.inf
    search = chuliu_edmonds if several_roots else chuliu_edmonds_one_root
    trees = best_trees(scores.copy(), lengths, several_roots)
    for matrix, length, heads in zip(scores, lengths, trees, strict=True):
        assert heads[:length].tolist() == search(matrix[:length, :length]).tolist()


def test_the_faster_training_layers_give_classlas_own_gradients(models, gold):
    vectors = Pretrain(str(model_file(models, "pretrain")))

    def gradients(prepare):
        trainer = Trainer({}, None, vectors, str(model_file(models, "pos")))
        prepare(trainer.model.eval())
        batch = DataLoader(as_document(gold), 300, {}, vectors, trainer.vocab, evaluation=True)[0]
        trainer.model(*batch[:8], *batch[9:])[0].backward()
        return {name: p.grad for name, p in trainer.model.named_parameters() if p.grad is not None}

    torch.testing.assert_close(gradients(speed_up), gradients(id), atol=1e-5, rtol=1e-3)


def test_training_follows_the_seed(models, gold, tmp_path):
    def trained(seed):
        train("pos", gold[:20], models, tmp_path / "pos.pt", seed=seed, epochs=1)
        return (tmp_path / "pos.pt").read_bytes()

    assert trained(1) == trained(1) != trained(2)


@pytest.mark.skipif(torch.cuda.is_available(), reason="needs a machine without a GPU")
def test_a_missing_gpu_is_an_error(models):
    with pytest.raises(InputError, match="annotator.classla.device is cuda"):
        load_annotator("classla", models, {"device": "cuda"})


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")
def test_a_gpu_agrees_with_the_cpu(models, gold):
    options = ({"device": device, "int8": False} for device in ("cpu", "cuda"))
    on_cpu, on_gpu = (
        load_annotator("classla", models, option).annotate(gold) for option in options
    )
    assert correct(on_cpu, on_gpu, tuple).sum() > 0.99 * sum(
        len(sentence.rows) for sentence in gold
    )


@pytest.mark.parametrize("part", PARTS)
def test_a_damaged_model_is_named(copied_models, part):
    file = model_file(copied_models, part)
    file.write_bytes(file.read_bytes()[:1000])
    with pytest.raises(InputError, match=f"{part}/standard.pt cannot be loaded"):
        load_annotator("classla", copied_models, {})


def test_a_model_wired_another_way_is_refused(copied_models):
    saved = torch.load(model_file(copied_models, "depparse"), weights_only=False)
    saved["config"]["distance"] = False
    torch.save(saved, model_file(copied_models, "depparse"))
    with pytest.raises(InputError, match="--distance"):
        load_annotator("classla", copied_models, {})


def test_the_hrwac_preset_runs_to_its_report(work, models):
    """Its 14 addresses are served from a mirror, with small files and so other checksums."""
    with zstandard.open(work / "results/tiny" / SHARD, "rt", encoding="utf-8") as parses:
        documents = re.split("(?=# newdoc)", parses.read())
    # The filters would drop again a document that has no sentence for the models.
    kept = [text for text in documents if text.count("# search_only") < text.count("# sent_id")]
    paragraphs = as_vertical("".join(kept)).split("<p ")[1:]
    preset = yaml.safe_load((ROOT / "workflow/experiments/hrwac.yaml").read_text("utf-8"))
    source = preset["sources"]["hrwac"]
    for number, spec in enumerate(source["files"]):
        text = "".join(f"<p {paragraph}" for paragraph in paragraphs[number::14])
        data = gzip.compress(text.encode())
        file = work / "mirror" / spec["url"].removeprefix("https://")
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(data)
        spec |= {"sha256": hashlib.sha256(data).hexdigest(), "bytes": len(data)}
    generated = "results/tiny/generated"
    experiment = {
        "extends": "hrwac",
        "synthetic": True,
        "mirror": "mirror",
        "sources": {"hrwac": source},
        "annotator": {
            "classla": {"folder": str(models)},
            "test_sets": {"Tiny": f"{generated}/test.conll"},
        },
        "dictionary": {"file": f"{generated}/senses.tsv"},
        "lemmas": {"test_set": None},
        "tasks": {"word_pairs": {}, "synonyms": {}, "analogies": None},
        "vocabulary": {"min_count": 2},
        "questions": {"min_count": 2},
    }
    (work / "web.yaml").write_text(yaml.safe_dump(experiment))
    command = [sys.executable, "-m", "snakemake", "-s", ROOT / "Snakefile", "-c2"]
    done = subprocess.run(
        [*command, "--config", "experiment=web.yaml"], cwd=work, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr[-5000:]

    tables = work / "results/web/tables"
    sizes = read_table(tables / "corpus.tsv").set_index("measure").value
    assert sizes["documents"] == len({paragraph.split('"')[3] for paragraph in paragraphs})
    accuracy = read_table(tables / "summary.tsv").query("questions == 'mixed'").set_index("model")
    assert accuracy.accuracy["DM"] > 35
    page = (work / "results/web/report.html").read_text()
    assert f"500 dimensions asked of {sizes['documents']} contexts" in page and "hrWaC 2.1" in page
