"""Count the vocabulary's words in one type of context."""

from pathlib import Path

from dmhr.contexts.corpus import Corpus, count_contexts
from dmhr.job import start
from dmhr.storage import skippable
from dmhr.vocabulary.words import Vocabulary

settings = start(snakemake)
given, output = dict(snakemake.input.items()), Path(snakemake.output[0])
corpus = Corpus(Vocabulary.load(given.pop("vocabulary")), output.parent, **given)
with skippable(output):
    count_contexts(corpus, settings, output)
