"""What can be used early is made first, and long chains of jobs start before short ones."""

from typing import Any

# The target `concordances`, and all that leads to it. Snakemake's own `--prioritize` would find
# them by itself, but it would also add them to every run, whatever its target.
FIRST = {
    "download",
    "generate_sample",
    "unpack_spacy",
    "unpack_classla",
    "train_udpipe",
    "scatter_by_url",
    "filter",
    "filter_summary",
    "documents",
    "annotate",
    "lemmas",
    "divide",
    "scan",
    "survey",
    "headword_evidence",
    "encode",
    "vocabulary",
    "forms",
    "word_map",
    "count_tuples",
    "merge_tuples",
    "tensor",
    "corpus_index",
    "concordances",
}
# All that leads on to the target `lookups`.
_SECOND = {"labse", "contexts", "decompose", "model", "questions", "thesaurus", "lookups"}
# The longest of the rest, and what they wait for. Short jobs then fill the cores at the end.
_THIRD = {"fetch_english", "link_senses", "thesaurus_tables", "answers", "describe_run", "explorer"}


def set_priorities(workflow: Any) -> None:
    """Call this after the last rule."""
    for rule in workflow.rules:
        if rule.name in FIRST or rule.name.startswith("train_classla"):
            rule.priority = 3
        elif rule.name in _SECOND:
            rule.priority = 2
        elif rule.name in _THIRD:
            rule.priority = 1
