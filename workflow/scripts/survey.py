"""Make one shard's words, and count its signs of reflexive verbs and of names."""

from dmhr.annotate.lemmas.corrections import Corrections
from dmhr.runner.job import start
from dmhr.tokens.headwords.shards import write_survey
from dmhr.tokens.rewrites import chosen_lemmas, corrected_lemmas, dictionary_spellings

settings = start(snakemake)
inputs = snakemake.input
rewrites = [chosen_lemmas(inputs.lemmas)] if inputs.lemmas else []
respellings = [dictionary_spellings(inputs.spellings)]
if inputs.corrections:
    corrected = corrected_lemmas(Corrections(inputs.corrections, settings["encoding"]))
    rewrites.append(corrected)
    respellings.append(corrected)  # the user's spelling wins over the dictionary's
write_survey(inputs.scan, snakemake.output[0], rewrites, respellings)
