"""Fetch a published spaCy pipeline and verify its checksum."""

from dmhr.annotate.spacy.published import fetch_pipeline
from dmhr.runner.job import start

fetch_pipeline(**start(snakemake))
