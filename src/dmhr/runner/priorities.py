"""Concordances and sketches come first, since they can be used while the models are built."""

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


def put_index_first(workflow: Any) -> None:
    """Call this after the last rule."""
    for rule in workflow.rules:
        if rule.name in FIRST or rule.name.startswith("train_classla"):
            rule.priority = 1
