"""Fetch LaBSE and convert it, or store why it could not be had."""

from dmhr.core.storage import skippable
from dmhr.models.encoders.fetch import fetch_labse
from dmhr.runner.job import start

settings = start(snakemake)
with skippable(snakemake.output[0]):
    fetch_labse(snakemake.output[0], settings["mirror"])
