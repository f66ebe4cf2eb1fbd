"""Annotate a test set's tokens, and parse them again with their gold lemmas and tags."""

from dmhr.annotate.conllu import FEATS, LEMMA, MISC, UPOS, XPOS, format_sentences
from dmhr.annotate.treebank import read_treebank
from dmhr.core.files import write_text
from dmhr.runner.job import start

settings = start(snakemake)
gold = read_treebank(snakemake.input.test_set)
annotator = settings["annotator"].load()
predicted = annotator.annotate([sentence.keeping(MISC) for sentence in gold])
gold_tags = annotator.parse([sentence.keeping(LEMMA, UPOS, XPOS, FEATS, MISC) for sentence in gold])
write_text(snakemake.output.gold, format_sentences(gold))
write_text(snakemake.output.predicted, format_sentences(predicted))
write_text(snakemake.output.gold_tags, format_sentences(gold_tags))
