"""Random Indexing against scikit-learn's sparse random projection, at the same density."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
import scipy.sparse as sp

from dmhr.benchmarks.measure import PeerRow, all_cores, measure, row
from dmhr.benchmarks.setting import SEED
from dmhr.models.contexts.counts import Counts
from dmhr.models.kinds.ri import index_positions, project
from dmhr.models.kinds.sparse import assemble

DIMENSIONS, NONZEROS = 500, 4
_REPEATS = 7
_SAMPLED_WORDS = 500


def _matrix(counts: Counts) -> sp.csr_array:
    return assemble(counts.batches(), len(counts.word_totals), int(counts.indptr[-1]))


def ours(path: Path) -> Callable[[], np.ndarray]:
    counts = Counts(path)
    blocks, shape = list(counts.batches()), (len(counts.word_totals), DIMENSIONS)
    return lambda: project(blocks, shape, NONZEROS, SEED, all_cores())


def scikit_learn(path: Path) -> Callable[[], np.ndarray]:
    from sklearn.random_projection import SparseRandomProjection

    matrix, density = _matrix(Counts(path)), NONZEROS / DIMENSIONS
    projection = SparseRandomProjection(
        DIMENSIONS, density=density, dense_output=True, random_state=SEED
    )
    return lambda: projection.fit_transform(matrix)


def run(results: Path) -> list[PeerRow]:
    return [_compare(results, unit) for unit in ("documents", "paragraphs")]


def _compare(results: Path, unit: str) -> PeerRow:
    path = results / "contexts" / unit
    our_run = measure(ours, path, repeats=_REPEATS)
    peer_run = measure(scikit_learn, path, repeats=_REPEATS)
    counts = Counts(path)
    matrix = _matrix(counts)
    # The peer draws other index vectors, so ours is checked against a plain product.
    if not np.array_equal(our_run.answer, (matrix @ _index_vectors(counts)).toarray()):
        raise ArithmeticError("our projection differs from the matrix product")
    agreement = (
        "equals the matrix product; mean error of cosines: "
        f"ours {_cosine_error(matrix, our_run.answer):.3f}, "
        f"the peer {_cosine_error(matrix, peer_run.answer):.3f}"
    )
    workload = f"{unit}: {matrix.shape[0]:,} × {matrix.shape[1]:,}, {matrix.nnz:,} non-zeros"
    return row("ri", "scikit-learn SparseRandomProjection", our_run, peer_run, agreement, workload)


def _index_vectors(counts: Counts) -> sp.csr_array:
    """Ours, with a row for each context."""
    positions = index_positions(counts.ids, DIMENSIONS, NONZEROS, SEED)
    signs = np.resize(np.array([1, -1], np.float32), positions.size)
    indptr = np.arange(0, positions.size + 1, NONZEROS)
    return sp.csr_array((signs, positions.ravel(), indptr), (len(positions), DIMENSIONS))


def _cosine_error(matrix: sp.csr_array, vectors: np.ndarray) -> float:
    def cosines(products: np.ndarray) -> np.ndarray:
        lengths = np.sqrt(np.maximum(products.diagonal(), 1e-12))
        return products / np.outer(lengths, lengths)

    sample = np.random.default_rng(SEED).permutation(matrix.shape[0])[:_SAMPLED_WORDS]
    exact = (matrix[sample] @ matrix[sample].T).toarray()
    return float(np.abs(cosines(exact) - cosines(vectors[sample] @ vectors[sample].T)).mean())
