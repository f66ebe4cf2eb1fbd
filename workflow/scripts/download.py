"""Fetch one file and verify its checksum."""

from dmhr.core.download import download
from dmhr.runner.job import start

settings = start(snakemake)
spec = settings["spec"]
download(spec.url, spec.sha256, snakemake.output[0], settings["mirror"])
