# Distributional semantics of Croatian, from a corpus to tables, figures and a report.

from snakemake.utils import min_version

from dmhr.config.specs import Local
from dmhr.runner.ownership import protect_users_files
from dmhr.runner.patches import add_memory_for_snakemake
from dmhr.runner.priorities import set_priorities

min_version("9.27")


report: "workflow/report/workflow.rst"


include: "workflow/rules/common.smk"
include: "workflow/rules/sample.smk"
include: "workflow/rules/corpus.smk"
include: "workflow/rules/annotators.smk"
include: "workflow/rules/tokens.smk"
include: "workflow/rules/models.smk"
include: "workflow/rules/evaluation.smk"
include: "workflow/rules/workbench.smk"
include: "workflow/rules/report.smk"
include: "workflow/rules/ablations.smk"


rule all:
    default_target: True
    input:
        [f"{OUT}/report.html", *rules.usage.output, *rules.figures.output, *TABLES]
        if evaluation.asks
        else [],
        f"{OUT}/explorer.html",


local_files = [spec.path for spec in settings.files() if isinstance(spec, Local)]
protect_users_files(workflow, OUT, local_files)
set_priorities(workflow)
add_memory_for_snakemake(workflow)
stamp_rules(workflow, rules, OUT)
# From conda, torch must be imported before pandas.
fork_scripts(workflow, [each.name for each in workflow.rules if each.conda_env == CLASSLA_ENV])
