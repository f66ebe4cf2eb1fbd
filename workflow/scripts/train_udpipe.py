"""Train UDPipe on the treebank and the lexicon."""

from dmhr.annotate.lexicon import harmonise, read_lexicon
from dmhr.annotate.treebank import read_treebank
from dmhr.annotate.udpipe.training import train_udpipe
from dmhr.annotate.udpipe.training_log import logged_training
from dmhr.core.files import atomic
from dmhr.runner.job import start

settings = start(snakemake)
treebank = read_treebank(snakemake.input.treebank)
lexicon = read_lexicon(snakemake.input.lexicon) if snakemake.input.lexicon else []
with logged_training(settings, sum(len(sentence.rows) for sentence in treebank)):
    model = train_udpipe(treebank, harmonise(lexicon, treebank), settings)
with atomic(snakemake.output[0]) as partial:
    partial.write_bytes(model)
