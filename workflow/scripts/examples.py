"""Index an example sentence for each tuple."""

from dmhr.job import start
from dmhr.lookup.example_index import index_examples
from dmhr.storage import skippable
from dmhr.tensor.memory import Tensor

start(snakemake)
with skippable(snakemake.output[0]):
    index_examples(Tensor.load(snakemake.input.tensor), snakemake.input.tokens, snakemake.output[0])
