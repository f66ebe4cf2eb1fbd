"""Store the word vectors in CLASSLA's format, with an index of the folder's models."""

from pathlib import Path

import numpy as np

from dmhr.annotate.classla.folder import write_resources
from dmhr.annotate.classla.network_training import save_vectors
from dmhr.runner.job import start

start(snakemake)
saved = np.load(snakemake.input[0])
save_vectors(str(saved["words"]).split("\n"), saved["vectors"], snakemake.output.vectors)
write_resources(Path(snakemake.output.index).parent)
