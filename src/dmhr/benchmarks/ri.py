"""Random Indexing against scikit-learn's sparse random projection, at the same density."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import scipy.sparse as sp

from dmhr.benchmarks.measure import all_cores, measure, row
from dmhr.benchmarks.setting import SEED
from dmhr.models.contexts.counts import Counts
from dmhr.models.kinds.ri import index_positions, project
from dmhr.models.kinds.sparse import assemble

DIMENSIONS, NONZEROS = 500, 4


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


def run(results: Path) -> list[dict[str, Any]]:
    rows = []
    for unit in ("documents", "paragraphs"):
        path = results / "contexts" / unit
        own, peer = (measure(contender, path, repeats=7) for contender in (ours, scikit_learn))
        counts = Counts(path)
        matrix = _matrix(counts)
        # The peer draws other index vectors, so ours is checked against a plain product.
        positions = index_positions(counts.ids, DIMENSIONS, NONZEROS, SEED)
        signs = np.resize(np.array([1, -1], np.float32), positions.size)
        indptr = np.arange(0, positions.size + 1, NONZEROS)
        index = sp.csr_array((signs, positions.ravel(), indptr), (len(positions), DIMENSIONS))
        if not np.array_equal(own.answer, (matrix @ index).toarray()):
            raise ArithmeticError("our projection differs from the matrix product")
        errors = (_cosine_error(matrix, found.answer) for found in (own, peer))
        agreement = "equals the matrix product; mean error of cosines: ours {:.3f}, the peer {:.3f}"
        given = f"{unit}: {matrix.shape[0]:,} × {matrix.shape[1]:,}, {matrix.nnz:,} non-zeros"
        rows.append(
            row(
                "ri",
                "scikit-learn SparseRandomProjection",
                own,
                peer,
                agreement.format(*errors),
                given,
            )
        )
    return rows


def _cosine_error(matrix: sp.csr_array, vectors: np.ndarray) -> float:
    def cosines(products: np.ndarray) -> np.ndarray:
        lengths = np.sqrt(np.maximum(products.diagonal(), 1e-12))
        return products / np.outer(lengths, lengths)

    sample = np.random.default_rng(SEED).permutation(matrix.shape[0])[:500]
    exact = (matrix[sample] @ matrix[sample].T).toarray()
    return float(np.abs(cosines(exact) - cosines(vectors[sample] @ vectors[sample].T)).mean())
