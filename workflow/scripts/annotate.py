"""Tag, lemmatise and parse one shard."""

from dmhr.annotate.shards import BlockStore, annotate_shard, annotator_key
from dmhr.config.home import CACHE
from dmhr.corpus.blocks import read_blocks, shard_tokens
from dmhr.runner.job import start

setup = start(snakemake)
shard = int(snakemake.wildcards.shard), int(snakemake.wildcards.shards)
annotate_shard(
    read_blocks(snakemake.input.text, snakemake.input.blocks, *shard, *snakemake.input.copies),
    snakemake.output[0],
    setup.load,
    BlockStore(f"{CACHE}/parses", annotator_key(setup)),
    shard_tokens(snakemake.input.blocks, *shard),
    setup.reads_spaces,
)
