"""Train CLASSLA's tagger or parser."""

from dmhr.annotate.classla.network_training import cpu_sizes, train_network
from dmhr.annotate.treebank import read_treebank
from dmhr.runner.job import start

settings = start(snakemake)
part, treebank = snakemake.wildcards.network, read_treebank(snakemake.input.treebank)
sizes = cpu_sizes(part, settings)
train_network(part, treebank, snakemake.input.vectors, snakemake.output[0], settings, sizes)
