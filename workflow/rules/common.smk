# The plan of the experiment, and short names for what most rules use.
#
# Each job gets `code=code(...)` and one `settings` value as params, and reruns when either changes.
# A file that the user names goes in as `located(spec)`, with its `identity(spec)` in the settings.

import shlex
from pathlib import Path

from snakemake.settings.types import DeploymentMethod

from dmhr.annotate.classla.folder import model_file
from dmhr.annotate.classla.setup import Training, published_folder
from dmhr.annotate.setup import training_data, training_identities
from dmhr.annotate.spacy import setup as spacy
from dmhr.annotate.udpipe.setup import MODEL_FILE, training_folder
from dmhr.config.home import CACHE
from dmhr.errors import InputError
from dmhr.runner.corpus_jobs import CorpusJobs
from dmhr.runner.evaluation_jobs import EvaluationJobs
from dmhr.runner.model_jobs import ModelJobs
from dmhr.runner.patches import fork_scripts, keep_one_timer, limit_memory
from dmhr.runner.plan import HEADWORDS, Plan
from dmhr.runner.report_jobs import ABLATION_FIGURES, ABLATIONS, ReportJobs
from dmhr.runner.stamps import stamp_rules
from dmhr.runner.thesaurus_job import ThesaurusJobs

HOME = Path(workflow.basedir)
USES_CONDA = DeploymentMethod.CONDA in workflow.deployment_settings.deployment_method

try:
    plan = Plan(config, HOME, USES_CONDA)
    classla = Training(plan.settings, plan.identity)
except InputError as error:
    raise WorkflowError(str(error)) from None

# These give each stage's rules their inputs and settings.
corpus = CorpusJobs(plan)
models = ModelJobs(plan)
evaluation = EvaluationJobs(plan)
thesaurus = ThesaurusJobs(plan)
reporting = ReportJobs(plan, models, evaluation)

settings = plan.settings
annotator = plan.annotator
located = plan.located
identity = plan.identity

OUT = plan.out
LOGS = f"{OUT}/logs"
ENV = str(HOME / "envs" / "workflow.yaml")
MODELS = [f"{OUT}/models/{name}" for name in settings.models]
ANSWERS = evaluation.answers(settings.models)
TEST_SETS = settings.annotator.test_sets
QUESTIONS = f"{OUT}/questions"
STATISTICS = evaluation.statistics
OUTSIDE = {"outside": models.outside}  # the models that know text from outside the corpus

limit_memory(workflow)
keep_one_timer()

# A conda environment has a job's libraries but not this checkout, and Snakemake clears
# PYTHONPATH for it. An installed copy of the package is found beside Snakemake.
SOURCE = shlex.quote(str(HOME / "src"))
shell.prefix(
    'set -euo pipefail; export PYTHONPATH="${{PYTHONPATH:+$PYTHONPATH:}}"{SOURCE}; '
    # OpenBLAS rounds differently with more threads. A forked job has one, so a node's must too.
    "export OPENBLAS_NUM_THREADS=1; "
)


onstart:
    plan.claim()


wildcard_constraints:
    # Empty for the experiment itself; an ablation runs the same rules in a subfolder.
    variant=r"(ablations/[a-z0-9-]+/)?",
    # Empty for the papers' words; the same rules count headwords in a subfolder.
    column=f"({HEADWORDS})?",
    part=r"[A-Za-z0-9_.-]+",
    shard=r"\d+",
    shards=r"\d+",
    model=r"[^/]+",


def code(script, *modules):
    """A hash of the job's code. It is worked out only for the rules that a run needs."""
    return lambda wildcards: plan.code(script, *modules)


def threads_beside_others(most):
    """Leave a core, or the job could start only after the longest of the others has ended."""
    if workflow.nodes or not workflow.is_main_process:  # on a cluster it has its own cores
        return most
    return max(1, min(most, (workflow.resource_settings.cores or 1) - 1))


def sharded(folder, ending):
    """An input of one file for each shard of the job's variant."""
    return lambda wildcards: plan.sharded(folder, ending, wildcards.get("variant", ""))


def memory(smallest, at_paper_size):
    """Megabytes for this corpus, between a tiny one's and the papers'. A retry gets more."""
    needed = plan.megabytes(smallest, at_paper_size)
    return lambda wildcards, attempt: needed * attempt


def table(name):
    return report(f"{OUT}/tables/{name}.tsv", category="Tables")


def extras(wildcards):
    """Snakemake knows the command's targets only after it has read the rules."""
    return reporting.extras(workflow.dag_settings.targets)


def figure_files(names):
    shown = {"caption": "../report/figure.rst", "category": "Figures"}
    return {
        "png": [report(f"{OUT}/figures/{name}.png", **shown) for name in names],
        "pdf": [f"{OUT}/figures/{name}.pdf" for name in names],
    }


def interim(folder):
    """An output that only serves to make the token tables. A large corpus's is then removed."""
    return directory(folder) if corpus.keeps_scans else temp(directory(folder))
