"""Choose the lemma of every distinct tagged form of the corpus, and how a dictionary spells it."""

from dmhr.runner.job import start
from dmhr.tokens.lemma_choices import decide_lemmas

settings = start(snakemake)
to_choose, with_own_lemmas = [], []
for scan, is_chosen in zip(snakemake.input, settings["chosen"], strict=True):
    scans = to_choose if is_chosen else with_own_lemmas
    scans.append(scan)
output = snakemake.output
decide_lemmas(to_choose, with_own_lemmas, output.lemmas, output.spellings, snakemake.threads)
