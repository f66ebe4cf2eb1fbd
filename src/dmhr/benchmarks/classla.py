"""Our CLASSLA inference against `classla.Pipeline`, on one core and the same models."""

import argparse
import logging
import shutil
import time
from collections.abc import Callable
from itertools import accumulate
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

from dmhr.annotate.classla.folder import model_file, write_resources
from dmhr.annotate.conllu import DEPREL, FORM, HEAD, LEMMA, Sentence
from dmhr.annotate.setup import load_annotator
from dmhr.annotate.treebank import read_treebank
from dmhr.benchmarks.measure import PeerRow, measure, row
from dmhr.core.files import StrPath, atomic

LAS_TOLERANCE = 0.3
# Enough training for predictions to look like language, which decoding time depends on.
_BRIEF_TOKENS = 12_000
_STOCK_COLUMNS = ("lemma", "upos", "xpos", "feats", "head", "deprel")


class _Parses(NamedTuple):
    sentences: list[Sentence]
    cpu_seconds: float


def run(
    models: StrPath,
    treebank: StrPath,
    test_sets: list[StrPath],
    text: StrPath,
    work: StrPath,
    tokens: int = 10_000,
    repeats: int = 3,
) -> list[PeerRow]:
    """Time default-size networks on the words of `text`, and compare LAS with `models`."""
    gold = [sentence for path in test_sets for sentence in read_treebank(path)]
    our_las = _las(gold, measure(ours, models, gold, cores=1).answer.sentences)
    stock_las = _las(gold, measure(stock, models, gold, cores=1).answer.sentences)
    if abs(our_las - stock_las) > LAS_TOLERANCE:
        raise AssertionError(f"LAS is {our_las:.2f}, against {stock_las:.2f} from classla.Pipeline")

    large = Path(work, "classla-default-size")
    if not large.exists():
        train_default_size(Path(models), read_treebank(treebank), large)
    sentences = read_treebank(text)
    ends = [
        end for end in accumulate(len(sentence.rows) for sentence in sentences) if end <= tokens
    ]
    timed = sentences[: len(ends)]
    our_run = measure(ours, large, timed, repeats=repeats, cores=1)
    peer_run = measure(stock, large, timed, repeats=repeats, cores=1)
    agreement = f"LAS {our_las:.2f} against {stock_las:.2f} on trained models"
    workload = (
        f"{ends[-1]:,} tokens, default-size networks, one core; "
        f"CPU time {our_run.answer.cpu_seconds:.1f} s against {peer_run.answer.cpu_seconds:.1f} s"
    )
    return [row("classla", "classla.Pipeline", our_run, peer_run, agreement, workload)]


def _las(gold: list[Sentence], parsed: list[Sentence]) -> float:
    # This module avoids pandas: imported first, its wheels can load a C++ library too old for
    # conda's torch.
    pairs = zip(_arcs(gold), _arcs(parsed), strict=True)
    return 100 * fmean(expected == predicted for expected, predicted in pairs)


def _arcs(sentences: list[Sentence]) -> list[tuple[str, str]]:
    return [(cells[HEAD], cells[DEPREL]) for sentence in sentences for cells in sentence.rows]


def ours(folder: StrPath, sentences: list[Sentence]) -> Callable[[], Any]:
    annotator = load_annotator("classla", Path(folder), {})
    return _with_cpu_time(lambda: annotator.annotate(sentences))


def stock(folder: StrPath, sentences: list[Sentence]) -> Callable[[], Any]:
    import classla
    import torch

    torch.set_num_threads(1)
    pipeline = classla.Pipeline(
        "hr",
        dir=str(folder),
        processors="tokenize,pos,lemma,depparse",
        tokenize_pretokenized=True,
        use_gpu=False,
        verbose=False,
    )

    def annotate() -> list[Sentence]:
        annotated = [sentence.keeping() for sentence in sentences]
        document = pipeline([sentence.column(FORM) for sentence in sentences])
        cells = (cells for sentence in annotated for cells in sentence.rows)
        for line, word in zip(cells, document.iter_words(), strict=True):
            values = (getattr(word, name) for name in _STOCK_COLUMNS)
            line[LEMMA : DEPREL + 1] = ["_" if value is None else str(value) for value in values]
        return annotated

    return _with_cpu_time(annotate)


def _with_cpu_time(work: Callable[[], Any]) -> Callable[[], _Parses]:
    """Answer with the best CPU time so far too, which other programs disturb less."""
    times = []

    def timed() -> _Parses:
        started = time.process_time()
        answer = work()
        times.append(time.process_time() - started)
        return _Parses(answer, min(times))

    return timed


def train_default_size(models: Path, treebank: list[Sentence], folder: Path) -> None:
    """Networks of CLASSLA's default sizes, with the whole treebank's tags and labels."""
    from dmhr.annotate.classla.fitting import TrainingPlan
    from dmhr.annotate.classla.lemma_training import train_lemmatiser
    from dmhr.annotate.classla.network_training import train_network

    brief = TrainingPlan(epochs=1, batch=200, learning_rate=0.003, seed=0, device="cpu")
    share = {"sample_train": _BRIEF_TOKENS / sum(len(sentence.rows) for sentence in treebank)}
    with atomic(folder) as partial:
        vectors = model_file(partial, "pretrain")
        vectors.parent.mkdir(parents=True)
        shutil.copyfile(model_file(models, "pretrain"), vectors)
        for part in ("pos", "depparse"):
            file = model_file(partial, part)
            train_network(part, treebank, vectors, file, brief, share)
        file = model_file(partial, "lemma")
        train_lemmatiser(
            treebank, [], file, brief._replace(batch=50), hidden=200, lexicon_examples=0
        )
        write_resources(partial)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--models", required=True, help="a folder of trained models")
    parser.add_argument("--treebank", required=True, help="trains the default-size networks")
    parser.add_argument("--test-sets", required=True, nargs="+", help="gold trees, to compare LAS")
    parser.add_argument("--text", required=True, help="another treebank, whose words are timed")
    parser.add_argument("--work", required=True, help="where the default-size networks are kept")
    parser.add_argument("--tokens", type=int, default=10_000)
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--output", type=Path, default="results/published/benchmarks.tsv")
    logging.basicConfig(format="%(message)s", level=logging.INFO)
    arguments = vars(parser.parse_args())
    output = arguments.pop("output")
    rows = run(**arguments)
    # Only now: conda's torch cannot load once pandas has brought in the system's C++ library.
    import pandas as pd

    from dmhr.benchmarks.record import BenchmarkTable

    BenchmarkTable(output, ["stage"]).record(pd.DataFrame(rows))


if __name__ == "__main__":
    main()
