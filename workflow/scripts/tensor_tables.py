"""Describe the tensor."""

import pandas as pd

from dmhr.core.storage import skip_reason
from dmhr.core.tables import write_table
from dmhr.runner.job import start
from dmhr.tensor.tensor import Tensor

settings = start(snakemake)
statistics, top = {}, pd.DataFrame(columns=["link", "word", "lmi"])
if not skip_reason(snakemake.input[0]):
    tensor = Tensor.load(snakemake.input[0])
    statistics = tensor.statistics()
    top = tensor.tuples_of(settings.example_word, settings.example_tuples)

rows = [(measure, round(value, 1)) for measure, value in statistics.items()]
write_table(pd.DataFrame(rows, columns=["measure", "value"], dtype=object), snakemake.output.tensor)
write_table(top, snakemake.output.top_tuples)
