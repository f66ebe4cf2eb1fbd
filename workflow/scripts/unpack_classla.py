"""Fetch one of CLASSLA's published models and verify its checksum."""

from dmhr.annotate.classla.published import fetch_model
from dmhr.runner.job import start

settings = start(snakemake)
fetch_model(settings["url"], settings["md5"], snakemake.output[0], settings["mirror"])
