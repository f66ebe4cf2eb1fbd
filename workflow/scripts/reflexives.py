"""Model the verbs with and without `se` apart."""

from pathlib import Path

from dmhr.core.storage import skippable
from dmhr.index.reader import Index
from dmhr.index.reflexives import verb_model
from dmhr.models.model import Model
from dmhr.models.preference import best_built
from dmhr.runner.job import start

settings = start(snakemake)
folders = {Path(path).name: Path(path) for path in snakemake.input.models}
name = best_built(list(folders), folders.__getitem__, dense=True)
with skippable(snakemake.output[0]):
    base = Model.load(folders[name]) if name else None
    verb_model(Index(snakemake.input.corpus), base, **settings).save(snakemake.output[0])
