"""Index an example sentence for each tuple."""

from dmhr.core.storage import skippable
from dmhr.lookup.example_index import index_examples
from dmhr.runner.job import start
from dmhr.tensor.tensor import Tensor

start(snakemake)
with skippable(snakemake.output[0]):
    index_examples(Tensor.load(snakemake.input.tensor), snakemake.input.tokens, snakemake.output[0])
