import random

import pytest
from corpus_samples import DOCUMENT, SENTENCES, run, store
from xopen import xopen

from dmhr.config.sources import ReadOptions
from dmhr.corpus import documents, excerpts, filtering
from dmhr.corpus.blocks import read_blocks, shard_tokens, write_blocks
from dmhr.corpus.drops import Drops
from dmhr.corpus.filter_files import read_files
from dmhr.errors import InputError


@pytest.mark.parametrize("seed", range(12))
def test_shards_are_contiguous_complete_and_balanced(tmp_path, seed):
    rng = random.Random(seed)
    blocks = [(f"blok {n} č\n", rng.randint(1, 100)) for n in range(seed * 4)]
    files = tmp_path / "a.zst", tmp_path / "a.tsv"
    write_blocks(blocks, *files)
    shards = rng.randint(1, 9)
    read = [list(read_blocks(*files, shard, shards)) for shard in range(shards)]
    assert sum(read, []) == [text for text, _ in blocks]
    sizes = dict(blocks)
    for shard, texts in enumerate(read):
        tokens = shard_tokens(files[1], shard, shards)
        assert tokens == sum(map(sizes.get, texts))
        assert abs(tokens - sum(sizes.values()) / shards) <= 100
    with xopen(files[0], encoding="utf-8", threads=0) as whole:
        assert whole.read() == "".join(sizes)


def test_a_damaged_block_is_named(tmp_path):
    files = tmp_path / "a.zst", tmp_path / "a.tsv"
    write_blocks([(DOCUMENT, 5)], *files)
    files[0].write_bytes(files[0].read_bytes()[:-3])
    with pytest.raises(InputError, match="a.zst is damaged"):
        list(read_blocks(*files))


@pytest.fixture
def small_blocks(monkeypatch):
    monkeypatch.setattr(excerpts, "BLOCK_TOKENS", 200)
    monkeypatch.setattr(filtering, "_BATCH_CHARACTERS", 1000)
    monkeypatch.setattr(documents, "PASSAGE_CHARACTERS", 3000)


def test_blocks_end_with_documents_on_any_number_of_cores(tmp_path, small_blocks):
    text = "\n".join(f"{DOCUMENT * (1 + n % 3)}Broj {n}.\n" for n in range(60))
    one, three = run(tmp_path, text), run(tmp_path, text, threads=3)
    assert one.blocks == three.blocks
    assert (one.drops.counts, one.drops.examples) == (three.drops.counts, three.drops.examples)
    assert len(one.blocks) > 20
    assert all(block.startswith("# newdoc") for block in one.blocks)


def test_a_very_long_document_stays_one_document(tmp_path, small_blocks):
    start = "Deca su ovde uvek jela lep hleb i pila mleko.\n" * 64  # one passage, which is dropped
    result = run(tmp_path, start + DOCUMENT * 100)
    assert result.sentences == SENTENCES * 100
    assert all(
        block.startswith("# newdoc id = s/a.txt/1\n# file = s/a.txt\n") for block in result.blocks
    )
    assert len(set(result.ids("newpar"))) == 300
    assert max(block.count("\t") // 9 for block in result.blocks) <= 200


def test_a_files_blocks_do_not_depend_on_its_neighbours(tmp_path):
    alone, drops = run(tmp_path, DOCUMENT, "b.txt"), Drops()
    (tmp_path / "a.txt").write_text(DOCUMENT, encoding="utf-8")
    names = ["a.txt", "b.txt"]
    found = read_files([tmp_path / name for name in names], names, "s", ReadOptions(), drops)
    assert store(tmp_path, found, drops).blocks[1:] == alone.blocks
