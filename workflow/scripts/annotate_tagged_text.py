"""Annotate the tokens of a test set that has gold lemmas and no trees."""

from dmhr.annotate.conllu import MISC, format_sentences
from dmhr.annotate.treebank import read_treebank
from dmhr.core.files import write_text
from dmhr.runner.job import start

annotator = start(snakemake)["annotator"].load()
bare = [sentence.keeping(MISC) for sentence in read_treebank(snakemake.input.gold, trees=False)]
write_text(snakemake.output[0], format_sentences(annotator.annotate(bare)))
