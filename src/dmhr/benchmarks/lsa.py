"""LSA500P's decomposition against ARPACK, scikit-learn and gensim."""

from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import scipy.sparse as sp

from dmhr.benchmarks.measure import all_cores, measure, row
from dmhr.benchmarks.setting import SEED
from dmhr.config.settings import load_settings
from dmhr.evaluation.answers import answer
from dmhr.evaluation.results import load_questions
from dmhr.models.contexts.counts import Counts
from dmhr.models.kinds.sparse import assemble
from dmhr.models.model import Model
from dmhr.models.svd.decompose import decompose
from dmhr.models.weighting import WeightedMatrix
from dmhr.questions.columns import select
from dmhr.tokens.vocabulary.words import Vocabulary

RANK = 500
Work = Callable[[], tuple[np.ndarray, np.ndarray]]


def _weighted(run: Path) -> WeightedMatrix:
    counts = {"paragraphs": Counts(run / "contexts" / "paragraphs")}
    return WeightedMatrix(counts, Vocabulary.load(run / "vocabulary"), {"weighting": "tfidf"})


def _matrix(run: Path) -> sp.csc_array:
    """In single precision and by column, which is what the peers run fastest on."""
    weighted = _weighted(run)
    return assemble(weighted.batches(), weighted.words, weighted.max_entries).tocsc()


def ours(run: Path) -> Work:
    weighted, tolerance = _weighted(run), load_settings({})["svd"]["tolerance"]
    blocks = list(weighted.batches())

    def work() -> tuple[np.ndarray, np.ndarray]:
        with TemporaryDirectory(dir=run) as scratch:
            result = decompose(
                blocks,
                weighted.words,
                RANK,
                tolerance=tolerance,
                seed=SEED,
                scratch=Path(scratch),
                threads=all_cores(),
            )
        return result.vectors, result.values

    return work


def arpack(run: Path) -> Work:
    from scipy.sparse.linalg import svds

    matrix = _matrix(run)

    def work() -> tuple[np.ndarray, np.ndarray]:
        vectors, values, _ = svds(matrix, RANK, return_singular_vectors="u", random_state=SEED)
        return vectors[:, ::-1], values[::-1]

    return work


def scikit_learn(run: Path) -> Work:
    from sklearn.utils.extmath import randomized_svd

    matrix = _matrix(run)
    return lambda: randomized_svd(matrix, RANK, random_state=SEED)[:2]


def gensim(run: Path) -> Work:
    from gensim.models import LsiModel

    matrix = sp.csc_matrix(_matrix(run))
    words = {n: str(n) for n in range(matrix.shape[0])}

    def work() -> tuple[np.ndarray, np.ndarray]:
        result = LsiModel(matrix, RANK, words, dtype=np.float32, random_seed=SEED).projection
        return result.u, result.s

    return work


PEERS = {
    "scipy svds (ARPACK)": arpack,
    "scikit-learn randomized_svd": scikit_learn,
    "gensim LsiModel": gensim,
}


def run(results: Path, stage: str = "lsa", peers: int = len(PEERS)) -> list[dict[str, Any]]:
    weighted = _weighted(results)
    questions = select(load_questions(results / "questions"), "mixed")
    own = measure(ours, results, repeats=2)
    theirs = {name: measure(peer, results) for name, peer in list(PEERS.items())[:peers]}
    exact = next(iter(theirs.values())).answer

    def accuracy(vectors: np.ndarray) -> float:
        return 100 * answer(Model.of(weighted.vocabulary.words, vectors), questions).credit.mean()

    def errors(found: tuple[np.ndarray, np.ndarray]) -> tuple[float, float]:
        return 100 * np.abs(found[1] / exact[1] - 1).max(), accuracy(found[0]) - accuracy(exact[0])

    if errors(own.answer)[0] > 0.5:
        raise ArithmeticError(f"our singular values are {errors(own.answer)[0]:.2f}% from ARPACK's")
    note = "values within {:.2f}%, accuracy {:+.2f} points"
    shape = f"{weighted.words:,} × {weighted.contexts:,}"
    given = f"{results.name}: {shape}, {weighted.max_entries:,} non-zeros"
    rows = []
    for name, peer in theirs.items():
        agreement = (
            f"against ARPACK ({accuracy(exact[0]):.1f}% on {len(questions):,} questions), ours: "
        )
        agreement += note.format(*errors(own.answer))
        agreement += (
            "" if peer.answer is exact else f"; the peer: {note.format(*errors(peer.answer))}"
        )
        rows.append(row(stage, name, own, peer, agreement, given))
    return rows
