"""Distributional semantics of Croatian, from a corpus to tables, figures and a report."""

from snakemake.utils import min_version

min_version("9.20")


include: "workflow/rules/common.smk"
include: "workflow/rules/sample.smk"
include: "workflow/rules/corpus.smk"
include: "workflow/rules/annotators.smk"


rule all:
    input:
        f"{OUT}/report.html",
    default_target: True
