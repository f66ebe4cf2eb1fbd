"""UDPipe, and the store of parsed blocks, on the synthetic treebank."""

import re

import pytest
from xopen import xopen

from dmhr.annotate.accuracy import correct
from dmhr.annotate.conllu import FEATS, LEMMA, UPOS, XPOS, format_sentences, parse_sentences
from dmhr.annotate.lexicon import LexiconRow
from dmhr.annotate.setup import Setup, load_annotator
from dmhr.annotate.shards import BlockStore, annotate_shard, annotator_key
from dmhr.annotate.treebank import read_treebank
from dmhr.annotate.udpipe.training import train_udpipe
from dmhr.config.annotators import UdpipeSettings
from dmhr.config.fingerprints import FileHashes
from dmhr.errors import InputError
from dmhr.sample.generate import write_sample

SETTINGS = UdpipeSettings(tagger_iterations=2, parser_iterations=2, parser_hidden=20)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("udpipe")
    write_sample(folder, 1, 1)
    lexicon = [LexiconRow("oči", "oko", "Ncfpn")]
    model = train_udpipe(read_treebank(folder / "treebank.conll"), lexicon, SETTINGS)
    (folder / "model.udpipe").write_bytes(model)
    return folder


@pytest.fixture(scope="module")
def annotator(folder):
    return load_annotator("udpipe", folder, {})


@pytest.fixture
def gold(folder):
    return read_treebank(folder / "test.conll")


@pytest.fixture
def blocks(gold):
    gold[0].comments = ["# newdoc id = a", "# newpar id = a.1"]
    return [
        format_sentences(sentence.keeping() for sentence in gold[i : i + 5]) for i in (0, 5, 10)
    ]


def test_it_learns_the_treebank_and_uses_the_lexicon(annotator, gold):
    predicted = annotator.annotate([sentence.keeping() for sentence in gold])
    assert correct(gold, predicted).sum() > 0.7 * sum(len(sentence.rows) for sentence in gold)
    (eyes,) = annotator.annotate(parse_sentences("1\toči" + "\t_" * 8))
    assert eyes.rows[0][LEMMA:FEATS] == ["oko", "NOUN", "Ncfpn"]


def test_parsing_keeps_the_given_tags(annotator, gold):
    tagged = gold[0].keeping(LEMMA, UPOS, XPOS, FEATS)
    tagged.rows[0][LEMMA], tagged.rows[0][XPOS] = "drugo", "Xf"
    assert annotator.parse([tagged])[0].keeping(LEMMA, UPOS, XPOS, FEATS) == tagged


def test_a_file_that_is_no_model_is_named(tmp_path):
    (tmp_path / "model.udpipe").write_text("no")
    with pytest.raises(InputError, match="model.udpipe is not a UDPipe model"):
        load_annotator("udpipe", tmp_path, {})


def read(path):
    with xopen(path, encoding="utf-8", threads=0) as file:
        return file.read()


def test_a_shard_keeps_comments_and_does_not_depend_on_the_split(tmp_path, annotator, blocks):
    def annotated(name, some):
        output = tmp_path / f"{name}.zst"
        annotate_shard(some, output, lambda: annotator, BlockStore(tmp_path, name))
        return read(output)

    whole = annotated("whole", blocks)
    bare = format_sentences(sentence.keeping() for sentence in parse_sentences(whole))
    assert re.subn("# text = .*\n", "", bare) == ("".join(blocks), 15)
    assert len(read_treebank(tmp_path / "whole.zst")) == 15
    assert annotated("a", blocks[:1]) + annotated("b", []) + annotated("c", blocks[1:]) == whole


def test_a_stopped_job_resumes_and_a_finished_one_loads_no_model(tmp_path, annotator, blocks):
    store, output, loads = BlockStore(tmp_path, "key"), tmp_path / "shard.zst", []

    def load():
        loads.append(1)
        return annotator

    def interrupted():
        yield from blocks[:2]
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        annotate_shard(interrupted(), output, load, store)
    assert not output.exists() and len(loads) == 1
    assert annotate_shard(blocks, output, load, store) == (1, 2)
    first = read(output)

    renamed = [block.replace("id = a", "id = b") for block in blocks]
    assert annotate_shard(renamed, output, load, store) == (0, 3)
    assert read(output) == first.replace("id = a", "id = b") and len(loads) == 2

    kept = next(store.folder.rglob("*.zst"))
    kept.write_bytes(kept.read_bytes()[:-9])
    assert annotate_shard(blocks, output, load, store) == (1, 2)
    assert read(output) == first


def test_the_key_follows_the_models_content_and_the_settings(tmp_path):
    def key(name, content, version="1", **options):
        (tmp_path / name).write_text(content)
        files = [str(tmp_path / name)]
        setup = Setup("udpipe", version, ("ufal.udpipe",), "", files, None, options)
        return annotator_key(setup, FileHashes(tmp_path / "hashes.json"))

    assert key("a", "x", int8=True) == key("b", "x", int8=True)
    assert len({key("a", "x"), key("a", "yy"), key("a", "x", "2"), key("a", "x", int8=True)}) == 4
