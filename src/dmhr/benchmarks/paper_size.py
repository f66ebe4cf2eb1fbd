"""LSA500P and DM at the sizes of the papers, by the same calls as the workflow's scripts."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from dmhr.benchmarks import paper_data
from dmhr.benchmarks.measure import all_cores, measure
from dmhr.benchmarks.scratch import claimed
from dmhr.benchmarks.setting import SEED
from dmhr.config.loading import load_settings
from dmhr.config.models import ContextDefinition, CountsDefinition
from dmhr.evaluation.results import load_credits, load_questions, load_synonyms, write_answers
from dmhr.models.contexts.inputs import ContextInputs, count_contexts
from dmhr.models.kinds.inputs import ModelInputs, build_model
from dmhr.models.model import Model
from dmhr.models.neighbours import nearest
from dmhr.models.svd.decompose import decompose
from dmhr.questions.columns import select
from dmhr.questions.sets import QuestionMaker
from dmhr.tensor.counts import TupleCounts, merge_shards
from dmhr.tensor.tensor import Tensor
from dmhr.tokens.vocabulary.words import Vocabulary


class StepRow(NamedTuple):
    model: str
    step: str
    seconds: float
    cpu_seconds: float
    peak_mb: int
    generated_input: str


def _inputs(folder: Path, **paths: Any) -> ModelInputs:
    return ModelInputs(Vocabulary.load(folder / "vocabulary"), SEED, folder, all_cores(), **paths)


def build_lsa(folder: Path, scale: float) -> str:
    settings = load_settings({})
    definition = settings.definitions["LSA500P"]
    assert isinstance(definition, CountsDefinition)
    inputs = _inputs(folder, contexts=[str(folder / "paragraphs")], decomposition=folder / "svd")
    matrix = inputs.weighted(definition)
    decomposition = decompose(
        matrix.batches(),
        matrix.words,
        definition.dimensions,
        tolerance=settings.svd.tolerance,
        seed=SEED,
        scratch=folder,
        threads=all_cores(),
    )
    decomposition.save(folder / "svd")
    build_model(definition, inputs).save(folder / "LSA500P")
    return f"{matrix.words:,} × {matrix.contexts:,}, {matrix.max_entries:,} non-zeros"


def merge_tuples(folder: Path, scale: float) -> str:
    counts = merge_shards(sorted(map(str, folder.glob("shards/*.parquet"))), folder)
    counts.save(folder / "tuple_counts")
    return f"{len(counts.head):,} distinct tuples"


def build_tensor(folder: Path, scale: float) -> str:
    tensor = Tensor.from_counts(TupleCounts.load(folder / "tuple_counts"), folder)
    tensor.save(folder / "tensor")
    return ", ".join(f"{value:,.0f} {name}" for name, value in tensor.statistics().items())


def matricise(folder: Path, scale: float) -> str:
    corpus = ContextInputs(_inputs(folder).vocabulary, folder, tensor=folder / "tensor")
    count_contexts(corpus, ContextDefinition(type="tensor"), folder / "contexts")
    return "W×LW"


def build_dm(folder: Path, scale: float) -> str:
    inputs = _inputs(folder, contexts=[str(folder / "contexts")])
    model = build_model(load_settings({}).definitions["DM"], inputs)
    model.save(folder / "DM")
    return "{:,} × {:,}, {:,} non-zeros".format(*model.matrix.shape, model.matrix.nnz)


def make_questions(folder: Path, scale: float) -> str:
    settings = load_settings({}).questions
    maker = QuestionMaker(
        _inputs(folder).vocabulary, paper_data.planted_dictionary(scale), settings, SEED
    )
    questions, synonyms = maker.from_dictionary()
    questions.to_parquet(folder / "questions.parquet")
    synonyms.to_parquet(folder / "synonyms.parquet")
    return f"{len(select(questions, 'mixed')):,} questions, {len(questions):,} with all redraws"


def evaluate_dm(folder: Path, scale: float) -> str:
    write_answers(folder / "answers", Model.load(folder / "DM"), folder, _inputs(folder).vocabulary)
    mixed, synonyms = select(load_questions(folder), "mixed"), load_synonyms(folder)
    accuracy = 100 * load_credits([folder / "answers"], mixed.index).answers.mean()
    return f"{accuracy:.1f}% of the planted synonyms; retrieval for {len(synonyms):,} words"


def look_up(name: str, folder: Path, scale: float) -> str:
    ((_, neighbours),) = nearest(Model.load(folder / name), paper_data.lemma_names(1001)[-1:], 10)
    return f"open and verify the model, and find {len(neighbours)} neighbours"


def _step(work: Callable[[Path, float], str], folder: Path, scale: float) -> Callable[[], Any]:
    def timed() -> tuple[str, float]:
        started = time.process_time()
        return work(folder, scale), time.process_time() - started

    return timed


# Each step does its work in the folder, and describes the size of what it made.
_STEPS: dict[str, dict[str, Callable[[Path, float], str]]] = {
    "LSA500P": {"weight and decompose": build_lsa, "look up a word": partial(look_up, "LSA500P")},
    "DM": {
        "merge tuples": merge_tuples,
        "tensor": build_tensor,
        "contexts": matricise,
        "model": build_dm,
        "questions": make_questions,
        "answers": evaluate_dm,
        "look up a word": partial(look_up, "DM"),
    },
}


def run(model: str, folder: Path, scale: float = 1) -> list[StepRow]:
    vocabulary = paper_data.write_vocabulary(claimed(folder) / "vocabulary", scale)
    if model == "DM":
        paper_data.write_tuple_shards(folder / "shards", scale)
    elif not (folder / "paragraphs").exists():
        paper_data.write_paragraphs(folder / "paragraphs", vocabulary, scale)
    rows = []
    for step, work in _STEPS[model].items():
        measured = measure(_step, work, folder, scale)
        size, cpu_seconds = measured.answer
        rows.append(
            StepRow(model, step, measured.seconds, cpu_seconds, round(measured.peak_mb), size)
        )
    return rows
