"""Index the corpus for concordances and word sketches."""

from dmhr.core.storage import skippable
from dmhr.index.build import TokenTable, build_index
from dmhr.runner.job import start

origins = start(snakemake)
tables = [
    TokenTable(path, source, file)
    for path, (source, file) in zip(snakemake.input.tokens, origins, strict=True)
]
with skippable(snakemake.output[0]):
    build_index(tables, snakemake.input.documents, snakemake.output[0])
