"""Build one model."""

from pathlib import Path

from dmhr.files import scratch_beside
from dmhr.job import start
from dmhr.models.ingredients import Ingredients, build_model
from dmhr.storage import skippable
from dmhr.vocabulary.words import Vocabulary

settings = start(snakemake)
paths, output = dict(snakemake.input.items()), Path(snakemake.output[0])
vocabulary = Vocabulary.load(paths.pop("vocabulary"))
with skippable(output), scratch_beside(output) as scratch:
    given = Ingredients(vocabulary, settings["seed"], scratch, snakemake.threads, **paths)
    build_model(settings["definition"], given).save(output)
