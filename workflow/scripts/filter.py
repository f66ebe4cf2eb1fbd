"""Tokenise and filter one part of the corpus."""

from dmhr.corpus.drops import Drops
from dmhr.corpus.filter_files import read_files, write_filtered
from dmhr.corpus.regroup import gather
from dmhr.runner.job import start

settings = start(snakemake)
files, output, drops = snakemake.input.files, snakemake.output, Drops()
if settings["bucket"] is None:
    passages = read_files(files, settings["labels"], settings["source"], settings["reading"], drops)
else:
    scattered = zip(files, snakemake.input.indexes, strict=True)
    passages = gather(scattered, settings["bucket"], settings["source"])
if settings["bucket"] == 0:  # one bucket carries the count of lines that scattering skipped
    for path in snakemake.input.skipped:
        drops.update(Drops.load(path))
write_filtered(
    passages,
    settings["filters"],
    drops,
    output.text,
    output.blocks,
    output.documents,
    snakemake.threads,
)
drops.save(output.drops)
