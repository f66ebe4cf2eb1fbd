# Stamps turn every change of code, settings or sources into a newer input (src/dmhr/runner/stamps.py).
# Snakemake's other triggers would only add reruns, as for a script that was merely touched.
rerun-triggers: [mtime]
# The default starts a solver whenever a job ends, which costs more than most jobs do.
scheduler: greedy
# Stamps are written while the jobs are planned, so a listing of their folder would miss later ones.
max-inventory-time: 0
