"""Weight a count matrix and take its truncated SVD."""

from pathlib import Path

from dmhr.core.files import scratch_beside
from dmhr.core.storage import available, skippable
from dmhr.models.contexts.counts import Counts
from dmhr.models.svd.decompose import decompose
from dmhr.models.weighting import WeightedMatrix
from dmhr.runner.job import start
from dmhr.tokens.vocabulary.words import Vocabulary

settings = start(snakemake)
definition, output = settings["matrix"], Path(snakemake.output[0])
with skippable(output), scratch_beside(output) as scratch:
    counts = available(snakemake.input.contexts, Counts)
    matrix = WeightedMatrix(counts, Vocabulary.load(snakemake.input.vocabulary), definition)
    decompose(
        matrix.batches(),
        matrix.words,
        settings["rank"],
        tolerance=settings["tolerance"],
        seed=settings["seed"],
        scratch=scratch,
        threads=snakemake.threads,
    ).save(output)
