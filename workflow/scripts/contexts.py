"""Count the vocabulary's words in one type of context."""

from pathlib import Path

from dmhr.contexts.corpus import Corpus, count_contexts
from dmhr.files import scratch_beside
from dmhr.job import start
from dmhr.storage import skippable
from dmhr.vocabulary.words import Vocabulary

settings = start(snakemake)
given, output = dict(snakemake.input.items()), Path(snakemake.output[0])
vocabulary = Vocabulary.load(given.pop("vocabulary"))
with skippable(output), scratch_beside(output) as scratch:
    count_contexts(Corpus(vocabulary, scratch, **given), settings, output)
