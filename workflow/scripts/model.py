"""Build one model."""

from pathlib import Path

from dmhr.core.files import scratch_beside
from dmhr.core.storage import skippable
from dmhr.models.kinds.inputs import ModelInputs, build_model
from dmhr.runner.job import start
from dmhr.tokens.vocabulary.words import Vocabulary

settings = start(snakemake)
paths, output = dict(snakemake.input.items()), Path(snakemake.output[0])
vocabulary = Vocabulary.load(paths.pop("vocabulary"))
paths["content"] = settings["content"]
with skippable(output), scratch_beside(output) as scratch:
    inputs = ModelInputs(vocabulary, settings["seed"], scratch, snakemake.threads, **paths)
    build_model(settings["definition"], inputs).save(output)
