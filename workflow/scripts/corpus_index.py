"""Index the corpus for concordances and word sketches."""

from dmhr.core.storage import skippable
from dmhr.index.build import TokenTable, build_index
from dmhr.index.documents.omissions import count_left_out
from dmhr.runner.job import start

settings, inputs = start(snakemake), snakemake.input
tables = [
    TokenTable(path, source)
    for path, source in zip(inputs.tokens, settings["sources"], strict=True)
]
left_out = count_left_out(inputs.drops, inputs.documents, inputs.summaries, settings["excluded"])
with skippable(snakemake.output[0]):
    build_index(tables, inputs.documents, snakemake.output[0], left_out, settings["file_names"])
