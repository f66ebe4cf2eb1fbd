"""LSA500P's decomposition against ARPACK, scikit-learn and gensim."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np
import scipy.sparse as sp

from dmhr.benchmarks.accuracy import accuracy, mixed_questions
from dmhr.benchmarks.measure import PeerRow, all_cores, measure, row
from dmhr.benchmarks.setting import SEED
from dmhr.config.loading import load_settings
from dmhr.config.models import MatrixDefinition
from dmhr.models.contexts.counts import Counts
from dmhr.models.kinds.sparse import assemble
from dmhr.models.model import Model
from dmhr.models.svd.decompose import decompose
from dmhr.models.weighting import WeightedMatrix
from dmhr.tokens.vocabulary.words import Vocabulary

RANK = 500
_MOST_VALUE_ERROR = 0.5  # in percent


class Factors(NamedTuple):
    """The left singular vectors, and the singular values from the largest."""

    vectors: np.ndarray
    values: np.ndarray


Work = Callable[[], Factors]


def _weighted(run: Path) -> WeightedMatrix:
    counts = {"paragraphs": Counts(run / "contexts" / "paragraphs")}
    definition = MatrixDefinition(contexts=["paragraphs"], weighting="tfidf")
    return WeightedMatrix(counts, Vocabulary.load(run / "vocabulary"), definition)


def _matrix(run: Path) -> sp.csc_array:
    """In single precision and by column, which is what the peers run fastest on."""
    weighted = _weighted(run)
    return assemble(weighted.batches(), weighted.words, weighted.max_entries).tocsc()


def ours(run: Path) -> Work:
    weighted, tolerance = _weighted(run), load_settings({}).svd.tolerance
    blocks = list(weighted.batches())

    def work() -> Factors:
        result = decompose(
            blocks,
            weighted.words,
            RANK,
            tolerance=tolerance,
            seed=SEED,
            scratch=run,
            threads=all_cores(),
        )
        return Factors(result.vectors, result.values)

    return work


def arpack(run: Path) -> Work:
    from scipy.sparse.linalg import svds

    matrix = _matrix(run)

    def work() -> Factors:
        vectors, values, _ = svds(matrix, RANK, return_singular_vectors="u", random_state=SEED)
        return Factors(vectors[:, ::-1], values[::-1])

    return work


def scikit_learn(run: Path) -> Work:
    from sklearn.utils.extmath import randomized_svd

    matrix = _matrix(run)

    def work() -> Factors:
        vectors, values, _ = randomized_svd(matrix, RANK, random_state=SEED)
        return Factors(vectors, values)

    return work


def gensim(run: Path) -> Work:
    from gensim.models import LsiModel

    matrix = sp.csc_matrix(_matrix(run))
    words = {number: str(number) for number in range(matrix.shape[0])}

    def work() -> Factors:
        result = LsiModel(matrix, RANK, words, dtype=np.float32, random_seed=SEED).projection
        return Factors(result.u, result.s)

    return work


PEERS = {
    "scipy svds (ARPACK)": arpack,
    "scikit-learn randomized_svd": scikit_learn,
    "gensim LsiModel": gensim,
}


def run(results: Path, stage: str = "lsa", peers: int = len(PEERS)) -> list[PeerRow]:
    weighted = _weighted(results)
    questions = mixed_questions(results)
    our_run = measure(ours, results, repeats=2)
    theirs = {name: measure(peer, results) for name, peer in list(PEERS.items())[:peers]}
    exact = next(iter(theirs.values())).answer  # ARPACK's

    def accuracy_of(factors: Factors) -> float:
        return accuracy(Model.of(weighted.vocabulary.words, factors.vectors), questions)

    def value_error(factors: Factors) -> float:
        return 100 * np.abs(factors.values / exact.values - 1).max()

    def deviation(factors: Factors) -> str:
        points = accuracy_of(factors) - accuracy_of(exact)
        return f"values within {value_error(factors):.2f}%, accuracy {points:+.2f} points"

    if (error := value_error(our_run.answer)) > _MOST_VALUE_ERROR:
        raise ArithmeticError(f"our singular values are {error:.2f}% from ARPACK's")
    shape = f"{weighted.words:,} × {weighted.contexts:,}"
    workload = f"{results.name}: {shape}, {weighted.max_entries:,} non-zeros"
    reference = f"against ARPACK ({accuracy_of(exact):.1f}% on {len(questions):,} questions)"
    rows = []
    for name, peer_run in theirs.items():
        agreement = f"{reference}, ours: {deviation(our_run.answer)}"
        if peer_run.answer is not exact:
            agreement += f"; the peer: {deviation(peer_run.answer)}"
        rows.append(row(stage, name, our_run, peer_run, agreement, workload))
    return rows
