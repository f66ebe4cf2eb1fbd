# Stamps turn every change of code, settings or sources into a newer input (src/dmhr/runner/stamps.py).
# Snakemake's other triggers would only add reruns, as for a script that was merely touched.
rerun-triggers: [mtime]
