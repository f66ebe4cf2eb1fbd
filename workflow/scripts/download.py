"""Fetch one file and verify its checksum."""

from dmhr.core.download import download
from dmhr.runner.job import start

settings = start(snakemake)
download(settings["spec"], snakemake.output[0], settings["mirror"])
