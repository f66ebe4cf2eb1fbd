"""Tag, lemmatise and parse one shard."""

from dmhr.annotate.engines import load_annotator
from dmhr.annotate.shards import BlockStore, annotate_shard, annotator_key
from dmhr.corpus.blocks import read_blocks, shard_tokens
from dmhr.runner.job import start

settings = start(snakemake)
name, options = settings["name"], settings["options"]
shard = int(snakemake.wildcards.shard), int(snakemake.wildcards.shards)
key = annotator_key(name, snakemake.input.models, options, settings["inference_code"])
annotate_shard(
    read_blocks(snakemake.input.text, snakemake.input.blocks, *shard),
    snakemake.output[0],
    lambda: load_annotator(name, settings["folder"], options),
    BlockStore(settings["store"], key),
    shard_tokens(snakemake.input.blocks, *shard),
)
