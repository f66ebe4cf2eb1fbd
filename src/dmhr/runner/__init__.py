"""The plan of a run, what each job does first, and our patches of Snakemake."""
