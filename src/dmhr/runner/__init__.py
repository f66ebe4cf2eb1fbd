"""The plan of a run, and all that knows Snakemake."""
