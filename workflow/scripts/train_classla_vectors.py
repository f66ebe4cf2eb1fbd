"""Learn the word vectors that CLASSLA's tagger and parser read."""

import numpy as np

from dmhr.annotate.classla.text import read_text
from dmhr.annotate.classla.vectors import word_vectors
from dmhr.annotate.conllu import FORM
from dmhr.annotate.lexicon import harmonise, read_lexicon
from dmhr.annotate.treebank import read_treebank
from dmhr.core.files import atomic
from dmhr.runner.job import start

settings = start(snakemake)
treebank = read_treebank(snakemake.input.treebank)
lexicon = read_lexicon(snakemake.input.lexicon) if snakemake.input.lexicon else []
tests = [sentence for path in snakemake.input.test_sets for sentence in read_treebank(path)]
if snakemake.input.text:
    lines = read_text(snakemake.input.text, tests)
else:
    lines = [[form.lower() for form in sentence.column(FORM)] for sentence in treebank]
words, vectors = word_vectors(
    lines, harmonise(lexicon, treebank), settings["vectors"], settings["seed"]
)
with atomic(snakemake.output[0]) as partial:
    np.savez(partial, words="\n".join(words), vectors=vectors)
