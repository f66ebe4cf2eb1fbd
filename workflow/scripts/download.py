"""Fetch one file and verify its checksum."""

from dmhr.corpus.download import download
from dmhr.job import start

settings = start(snakemake)
download(settings["spec"], snakemake.output[0], settings["mirror"])
