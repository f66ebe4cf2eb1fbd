"""Count the vocabulary's words in one type of context."""

from pathlib import Path

from dmhr.core.files import scratch_beside
from dmhr.core.storage import skippable
from dmhr.models.contexts.inputs import ContextInputs, count_contexts
from dmhr.runner.job import start
from dmhr.tokens.vocabulary.words import Vocabulary

definition = start(snakemake)
paths, output = dict(snakemake.input.items()), Path(snakemake.output[0])
vocabulary = Vocabulary.load(paths.pop("vocabulary"))
with skippable(output), scratch_beside(output) as scratch:
    count_contexts(ContextInputs(vocabulary, scratch, **paths), definition, output)
