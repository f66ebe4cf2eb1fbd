"""Build one model."""

from pathlib import Path

from dmhr.job import start
from dmhr.models.ingredients import Ingredients, build_model
from dmhr.storage import skippable
from dmhr.vocabulary.words import Vocabulary

settings = start(snakemake)
paths, output = dict(snakemake.input.items()), Path(snakemake.output[0])
vocabulary = Vocabulary.load(paths.pop("vocabulary"))
given = Ingredients(vocabulary, settings["seed"], output.parent, snakemake.threads, **paths)
with skippable(output):
    build_model(settings["definition"], given).save(output)
