"""The stages of a run, and how far it is."""

from collections import Counter

# Each rule's usual share of the time, for all its jobs together. Others count as 1.
STAGES: dict[str, dict[str, float]] = {
    "Fetching": {"download": 5, "unpack_spacy": 20, "unpack_classla": 20, "generate_sample": 1},
    "Reading": {"scatter_by_url": 20, "filter": 20, "documents": 1, "filter_summary": 1},
    "Training the annotator": {
        **{"train_udpipe": 600, "train_classla_vectors": 100, "train_classla_pretrain": 5},
        **{"train_classla_network": 800, "train_classla_lemmatiser": 100},
    },
    "Annotating": {"annotate": 100, "lemmas": 25},
    "Counting": {
        **{"divide": 2, "encode": 15, "vocabulary": 3, "forms": 2, "count_tuples": 8},
        **{"merge_tuples": 3, "tensor": 3, "contexts": 15},
    },
    "Building models": {"decompose": 20, "model": 80},
    "Preparing look-ups": {"corpus_index": 8, "thesaurus": 25, "reflexives": 5, "lookups": 1},
    "Scoring": {"questions": 15, "answers": 50, "tasks": 20, "thesaurus_tables": 15},
    "Writing pages": {"describe_run": 1, "figures": 6, "explorer": 30, "report_page": 1},
}
_STAGE_OF = {rule: stage for stage, rules in STAGES.items() for rule in rules}
_TOO_EARLY = 0.03


def stage_of(rule: str) -> str:
    return _STAGE_OF.get(rule, "Scoring")


class Tally:
    def __init__(self) -> None:
        self.planned, self.finished = Counter[str](), Counter[str]()

    def of_stage(self, stage: str) -> tuple[int, int]:
        """Its finished and planned jobs."""
        rules = [rule for rule in self.planned if stage_of(rule) == stage]
        return sum(self.finished[rule] for rule in rules), sum(self.planned[rule] for rule in rules)

    def seconds_left(self, elapsed: float) -> float | None:
        """At the pace so far. None while too little is done to tell."""
        weights = {rule: STAGES[stage_of(rule)].get(rule, 1) for rule in self.planned}
        done = sum(weights[rule] * self.finished[rule] / self.planned[rule] for rule in weights)
        share = done / (sum(weights.values()) or 1)
        return elapsed * (1 - share) / share if share > _TOO_EARLY else None


def duration(seconds: float) -> str:
    if seconds < 90:
        return f"{seconds:.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 5400 else f"{seconds / 3600:.1f} h"
