import numpy as np
import pytest
from toys import batch_of

from dmhr.errors import Unavailable
from dmhr.models.svd import gram
from dmhr.models.svd.decompose import decompose


def zipfian(words, contexts, seed=0):
    random = np.random.default_rng(seed)
    return random.poisson(3 / np.arange(1, words + 1)[:, None] ** 0.7, (words, contexts)) * 1.0


def svd(matrix, rank, folder, tolerance=0.02, **options):
    blocks = [batch_of(part) for part in np.array_split(matrix, min(3, matrix.shape[1]), axis=1)]
    return decompose(
        blocks, len(matrix), rank, tolerance=tolerance, seed=1, scratch=folder, **options
    )


@pytest.mark.parametrize("shape", [(1100, 1500), (60, 300), (300, 60)])
def test_agrees_with_dense_svd(tmp_path, shape):
    matrix = zipfian(*shape)
    u, s, _ = np.linalg.svd(matrix, full_matrices=False)
    ours = svd(matrix, 40, tmp_path, tolerance=1e-4)
    assert ours.values == pytest.approx(s[:40], rel=1e-4)
    assert np.abs(np.sum(ours.vectors * u[:, :40], axis=0)) == pytest.approx(1, abs=1e-3)
    assert np.linalg.norm(ours.reduced(10, 0.5), axis=0) == pytest.approx(s[:10] ** 0.5, rel=1e-4)


def test_the_residual_is_within_the_tolerance(tmp_path):
    matrix = zipfian(1100, 1500)
    ours = svd(matrix, 100, tmp_path)
    squares = ours.values**2
    residuals = matrix @ (matrix.T @ ours.vectors) - ours.vectors * squares
    assert (np.linalg.norm(residuals, axis=0) / squares).max() < 0.021


def test_threads_give_the_same_bits_and_the_disk_the_same_values(tmp_path, monkeypatch):
    matrix = zipfian(1100, 1500)
    one = svd(matrix, 30, tmp_path)
    assert np.array_equal(one.vectors, svd(matrix, 30, tmp_path, threads=3).vectors)
    monkeypatch.setattr(gram, "IN_MEMORY_ENTRIES", 1000)
    assert svd(matrix, 30, tmp_path).values == pytest.approx(one.values, rel=1e-5)
    assert not list(tmp_path.iterdir())


def test_a_large_matrix_of_low_rank_gives_no_invented_dimensions(tmp_path):
    matrix = np.tile(zipfian(1200, 20) + 1, 60)
    matrix[5] = 0
    ours = svd(matrix, 50, tmp_path)
    assert ours.values == pytest.approx(np.linalg.svd(matrix)[1][:20], rel=1e-3)
    assert not ours.vectors[5].any()


def test_too_many_dimensions_are_refused_with_both_numbers(tmp_path):
    with pytest.raises(Unavailable, match="500 dimensions asked of 3 contexts"):
        svd(zipfian(900, 3), 500, tmp_path).reduced(500, 0)
