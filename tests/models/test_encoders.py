import os
import shutil
from types import SimpleNamespace

import numpy as np
import pytest

from dmhr.config import labse as published
from dmhr.core.download import download, is_offered
from dmhr.core.machine import processor_kind, vector_instructions
from dmhr.core.progress import Progress
from dmhr.errors import InputError, Unavailable
from dmhr.models.encoders import fetch, labse
from dmhr.models.encoders.batches import batches_of_one_length
from dmhr.models.encoders.cache import encodings
from dmhr.models.encoders.other import OtherEncoder

TEXTS = ["kuća", "najneodgovornijima", "dom", "kandidirati se", "", "Zagreb", "grad " * 300]
QUIET = Progress("Encoding", "texts")


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def library():
    """CI installs it, and must not skip."""
    if not os.environ.get("CI"):
        pytest.importorskip("sentence_transformers")
    import sentence_transformers

    return sentence_transformers


class Lengths:
    """An encoder that gives a text's length times its own factor."""

    def __init__(self, identity, factor):
        self.identity, self.factor, self.asked = identity, factor, []

    def encode(self, texts, progress):
        self.asked += texts
        return np.array([[len(text) * self.factor] for text in texts])


def test_each_text_is_encoded_once_and_never_taken_from_another_arithmetic():
    first, second = Lengths("avx2", 1), Lengths("cuda", 10)
    assert encodings(first, ["bb", "a", "bb"]).tolist() == [[2], [1], [2]]
    assert encodings(first, ["c\nc", "a"]).tolist() == [[3], [1]]
    assert encodings(first, ["c\nc", "bb"]).tolist() == [[3], [2]]
    assert encodings(first, ["a"], prefix="query: ").tolist() == [[8]]
    assert first.asked == ["a", "bb", "c c", "query: a"]
    assert encodings(second, ["a"]).tolist() == [[10]]


def test_processors_are_told_apart_by_maker_and_instructions(tmp_path):
    (tmp_path / "proc").mkdir()
    kinds = set()
    for words in ("GenuineIntel avx2", "AuthenticAMD avx2", "AuthenticAMD sse avx2 avx512_vnni"):
        (tmp_path / "proc/cpuinfo").write_text(f"flags : {words}\n")
        kinds.add(processor_kind(tmp_path))
    assert len(kinds) == 3 and vector_instructions(tmp_path) == ["avx2", "avx512_vnni"]


def test_a_batch_has_texts_of_one_length():
    assert batches_of_one_length([3, 9, 3, 2, 3], most_tokens=6) == [[3], [0, 2], [4], [1]]


def test_labse_in_8_bits_agrees_with_its_makers_code(labse_folder, library):
    theirs = library.SentenceTransformer(published.MODEL, revision=published.REVISION).encode(TEXTS)
    ours = labse.Labse(labse_folder).encode(TEXTS, QUIET)
    assert (ours * theirs).sum(axis=1).min() > 0.98


def test_labses_vectors_depend_on_neither_threads_nor_the_other_texts(labse_folder):
    together = labse.Labse(labse_folder, threads=2).encode(TEXTS[:6], QUIET)
    encoder = labse.Labse(labse_folder)
    assert np.array_equal(together, [encoder.encode([text], QUIET)[0] for text in TEXTS[:6]])


def test_a_gpu_is_used_if_it_works(labse_folder, monkeypatch, caplog):
    """The GPU is simulated, by the CPU."""
    on_cpu = labse.Labse(labse_folder).identity
    network = labse.ctranslate2.Encoder(str(labse_folder))
    working = SimpleNamespace(compute_type="int8_float16", forward_batch=network.forward_batch)

    def without_libraries(*arguments, **options):
        raise RuntimeError("Library libcublas.so.12 is not found")

    monkeypatch.setattr(labse, "_BATCH_TOKENS_ON_GPU", 256)
    monkeypatch.setattr(labse.ctranslate2, "get_cuda_device_count", lambda: 1)
    monkeypatch.setattr(labse.ctranslate2, "Encoder", lambda _, device, **options: working)
    encoder = labse.Labse(labse_folder)
    assert "cuda-int8_float16" in encoder.identity
    assert encoder.encode(["dom"], QUIET).shape == (1, 768)
    monkeypatch.setattr(labse.ctranslate2, "Encoder", without_libraries)
    assert labse.Labse(labse_folder).identity == on_cpu and "libcublas" in caplog.text


def test_a_damaged_copy_is_not_used(tmp_path, monkeypatch, caplog):
    damaged = tmp_path / "mirror" / published.TOKENIZER.url.removeprefix("https://")
    damaged.parent.mkdir(parents=True)
    damaged.write_text("{}")
    monkeypatch.setattr(fetch, "local_copies", lambda file: [damaged])
    with pytest.raises(Unavailable, match="the next run tries again"):
        fetch.fetch_labse("converted", "mirror")
    assert "cut short or has changed" in caplog.text


@pytest.mark.skipif(not os.environ.get("CI"), reason="needs the network")
def test_labses_files_are_at_their_addresses(tmp_path):
    download(published.TOKENIZER.url, published.TOKENIZER.sha256, tmp_path / "tokenizer.json")
    assert (tmp_path / "tokenizer.json").stat().st_size == published.TOKENIZER.bytes
    assert is_offered(published.WEIGHTS.url, None)


@pytest.mark.slow
@pytest.mark.parametrize("architecture", ["static", "transformer"])
def test_other_encoders_come_from_a_folder(architecture, library, tmp_path):
    """Both are small, and have random weights."""
    import torch
    from tokenizers import BertWordPieceTokenizer, Tokenizer
    from transformers import BertConfig, BertModel, PreTrainedTokenizerFast

    torch.manual_seed(1)
    texts = TEXTS[:4]
    learner = BertWordPieceTokenizer()
    learner.train_from_iterator(texts, show_progress=False)
    tokenizer = Tokenizer.from_str(learner.to_str())
    if architecture == "static":
        from sentence_transformers.sentence_transformer.modules import StaticEmbedding

        network = library.SentenceTransformer(modules=[StaticEmbedding(tokenizer, None, 16)])
    else:
        sizes = {"hidden_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2}
        BertModel(BertConfig(vocab_size=tokenizer.get_vocab_size(), **sizes)).save_pretrained(
            "bert"
        )
        PreTrainedTokenizerFast(tokenizer_object=tokenizer, pad_token="[PAD]").save_pretrained(
            "bert"
        )
        network = library.SentenceTransformer("bert")
    network.save("saved")
    ours = encodings(OtherEncoder("saved", None, "whole"), texts, prefix="dom ")
    assert ours == pytest.approx(network.encode(texts, prompt="dom "), abs=0.05)

    shutil.rmtree("saved")
    (tmp_path / "saved").mkdir()
    with pytest.raises(InputError, match="cannot load the encoder saved"):
        encodings(OtherEncoder("saved", None, "empty"), texts)
