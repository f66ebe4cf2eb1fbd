"""Train CLASSLA's lemmatiser on the treebank and the lexicon."""

from dmhr.annotate.classla.fitting import TrainingPlan
from dmhr.annotate.classla.lemma_training import train_lemmatiser
from dmhr.annotate.lexicon import harmonise, read_lexicon
from dmhr.annotate.treebank import read_treebank
from dmhr.runner.job import start

settings = start(snakemake)
network = settings["network"]
plan = TrainingPlan.of(network, settings["seed"], settings["device"])
treebank = read_treebank(snakemake.input.treebank)
lexicon = read_lexicon(snakemake.input.lexicon) if snakemake.input.lexicon else []
train_lemmatiser(
    treebank,
    harmonise(lexicon, treebank),
    snakemake.output[0],
    plan,
    hidden=network.hidden,
    lexicon_examples=network.examples,
)
