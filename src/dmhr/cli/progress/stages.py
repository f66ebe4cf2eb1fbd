"""The stages of a run, and how far each is.

No time left is estimated: a rule's share of a run varies a hundredfold with the corpus, the
settings and what the cache already holds.
"""

import time
from collections import Counter
from dataclasses import dataclass, field

# A rule that is not listed counts as scoring.
STAGES = {
    "Fetching": ["download", "unpack_spacy", "unpack_classla", "generate_sample"],
    "Fetching the encoder": ["labse"],
    "Reading": ["scatter_by_url", "filter", "documents", "filter_summary"],
    "Training the annotator": [
        "train_udpipe",
        "train_classla_vectors",
        "train_classla_pretrain",
        "train_classla_network",
        "train_classla_lemmatiser",
    ],
    "Annotating": ["annotate", "divide", "scan", "lemmas"],
    "Counting": [
        "survey",
        "headword_evidence",
        "encode",
        "vocabulary",
        "word_map",
        "forms",
        "count_tuples",
        "merge_tuples",
        "tensor",
        "contexts",
    ],
    "Indexing": ["corpus_index", "concordances"],
    "Building models": ["decompose", "model"],
    "Preparing look-ups": ["thesaurus", "lookups"],
    "Linking to the English wordnet": ["fetch_english", "link_senses"],
    "Scoring": ["questions", "answers", "tasks", "thesaurus_tables"],
    "Writing pages": ["describe_run", "figures", "explorer", "report_page", "usage"],
}
_STAGE_OF = {rule: stage for stage, rules in STAGES.items() for rule in rules}
_MINUTE = 60
_HOUR = 60 * _MINUTE


@dataclass
class Stage:
    name: str
    planned: int = 0
    finished: int = 0
    running: set[int] = field(default_factory=set)
    # While any of its jobs ran. Stages overlap, and one may long wait for its last job.
    seconds: float = 0
    _busy_since: float = 0

    def start(self, job: int) -> None:
        if not self.running:
            self._busy_since = time.monotonic()
        self.running.add(job)

    def stop(self, job: int) -> None:
        if self.running == {job}:
            self.seconds += time.monotonic() - self._busy_since
        self.running.discard(job)


class RunTally:
    def __init__(self) -> None:
        self.stages = {name: Stage(name) for name in STAGES}
        self.finished_rules = Counter[str]()
        self._rule_of_job: dict[int, str] = {}

    @property
    def has_begun(self) -> bool:
        return bool(self._rule_of_job)

    @property
    def has_models_to_build(self) -> bool:
        stage = self._stage_of("model")
        return stage.finished < stage.planned

    def rule_of(self, job: int) -> str | None:
        return self._rule_of_job.get(job)

    def plan(self, jobs_by_rule: dict[str, int]) -> None:
        for rule, jobs in jobs_by_rule.items():
            self._stage_of(rule).planned += jobs

    def start(self, job: int, rule: str) -> None:
        self._rule_of_job[job] = rule
        self._stage_of(rule).start(job)

    def fail(self, job: int, rule: str) -> None:
        self._stage_of(rule).stop(job)

    def finish(self, job: int) -> Stage | None:
        """Return the job's stage if that is now done."""
        rule = self._rule_of_job.get(job)
        if rule is None:  # an earlier run started it on a cluster
            return None
        self.finished_rules[rule] += 1
        stage = self._stage_of(rule)
        stage.stop(job)
        stage.finished += 1
        return stage if stage.finished == stage.planned else None

    def _stage_of(self, rule: str) -> Stage:
        if rule in ("all", "links"):  # these do no work, and are counted nowhere
            return Stage(rule)
        return self.stages[_STAGE_OF.get(rule, "Scoring")]


def duration(seconds: float) -> str:
    if seconds < 1.5 * _MINUTE:
        return f"{seconds:.0f} s"
    if seconds < 1.5 * _HOUR:
        return f"{seconds / _MINUTE:.0f} min"
    return f"{seconds / _HOUR:.1f} h"
