"""Train CLASSLA's tagger or parser."""

from dmhr.annotate.classla.fitting import TrainingPlan
from dmhr.annotate.classla.network_training import cpu_sizes, train_network
from dmhr.annotate.treebank import read_treebank
from dmhr.runner.job import start

settings = start(snakemake)
network = settings["network"]
plan = TrainingPlan.of(network, settings["seed"], settings["device"])
part = snakemake.wildcards.network
treebank = read_treebank(snakemake.input.treebank)
sizes = cpu_sizes(part, network)
train_network(part, treebank, snakemake.input.vectors, snakemake.output[0], plan, sizes)
