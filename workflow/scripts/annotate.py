"""Tag, lemmatise and parse one shard."""

from dmhr.annotate.shards import BlockStore, annotate_shard, annotator_key
from dmhr.config.fingerprints import FileHashes
from dmhr.config.home import CACHE, FILE_HASHES
from dmhr.corpus.blocks import read_blocks, shard_tokens
from dmhr.runner.job import start

setup = start(snakemake)
inputs = snakemake.input
shard, shards = int(snakemake.wildcards.shard), int(snakemake.wildcards.shards)
copies = inputs.copies[0] if inputs.copies else None
annotate_shard(
    blocks=read_blocks(inputs.text, inputs.blocks, shard, shards, copies),
    output=snakemake.output[0],
    load=setup.load,
    store=BlockStore(f"{CACHE}/parses", annotator_key(setup, FileHashes(FILE_HASHES))),
    tokens=shard_tokens(inputs.blocks, shard, shards),
    reads_spaces=setup.reads_spaces,
)
