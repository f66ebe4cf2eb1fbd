"""Tuple precision and recall by link, on each test set."""

import pandas as pd

from dmhr.core.tables import write_table
from dmhr.runner.job import start
from dmhr.tensor.links.accuracy import tuple_table

RESAMPLES = 2000

settings = start(snakemake)
sets = zip(settings["test_sets"], snakemake.input.gold, snakemake.input.predicted, strict=True)
tables = {
    (settings["annotator"], name): tuple_table(gold, predicted, settings["seed"], RESAMPLES)
    for name, gold, predicted in sets
}
table = pd.concat(tables, names=["annotator", "test_set"]).reset_index([0, 1])
write_table(table, snakemake.output[0])
