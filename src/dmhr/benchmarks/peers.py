"""Every stage against its peers, on one generated corpus."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from dmhr.benchmarks import lsa, ri, tuples, windows
from dmhr.benchmarks.generated_files import write_parsed_corpus
from dmhr.benchmarks.measure import PeerRow, measure, row
from dmhr.benchmarks.scratch import claimed
from dmhr.benchmarks.setting import SEED, generated_experiment, run_workflow

TUPLE_TOKENS = 3_000_000


def run(stage: str, folder: Path, tokens: int) -> list[PeerRow]:
    if stage == "tuples":
        return _tuples(folder, min(tokens, TUPLE_TOKENS))
    thresholds = {"vocabulary": {"min_count": 10}, "questions": {"min_count": 10, "draws": 1}}
    results = generated_experiment(folder, "generated", write_parsed_corpus, tokens, **thresholds)
    run_workflow(results, "contexts/documents", "contexts/paragraphs", "questions")
    return {"lsa": lsa, "ri": ri, "windows": windows}[stage].run(results)


def our_tuples(path: Path) -> Callable[[], int]:
    return partial(tuples.ours, path, path.parent)


def conllu_package(path: Path) -> Callable[[], int]:
    return partial(tuples.peer, path)


def _tuples(folder: Path, tokens: int) -> list[PeerRow]:
    (path,) = write_parsed_corpus(claimed(folder / "tuples"), tokens, SEED)
    our_run = measure(our_tuples, path, repeats=2, cores=1)
    peer_run = measure(conllu_package, path, repeats=2, cores=1)
    if our_run.answer != peer_run.answer:
        raise ArithmeticError(f"we read {our_run.answer} tokens, and the peer {peer_run.answer}")
    workload = f"{our_run.answer:,} generated tokens, one core"
    return [
        row(
            "tuples",
            "conllu (parsing only)",
            our_run,
            peer_run,
            "the same number of tokens",
            workload,
        )
    ]
