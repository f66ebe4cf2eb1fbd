"""Choose the lemma of every distinct tagged form of the corpus."""

from dmhr.runner.job import start
from dmhr.tokens.lemma_choices import choose_lemmas

settings = start(snakemake)
choose_lemmas(list(zip(snakemake.input, settings["readings"], strict=True)), snakemake.output[0])
