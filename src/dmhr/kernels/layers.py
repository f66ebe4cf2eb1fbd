"""The parts of spaCy's network that are not matrix products."""

import numpy as np

from dmhr.kernels.compiling import compiled

_LEAST_VARIANCE = 1e-8


def summed_rows(table: np.ndarray, rows: np.ndarray, bounds: np.ndarray) -> np.ndarray:
    """For each span of `rows`, the sum of those rows of the table."""
    sums = np.zeros((len(bounds) - 1, table.shape[1]), np.float32)
    # With one type for the rows, the kernel is compiled once for each kind of table.
    _add_rows(sums, table, rows.astype(np.int64, copy=False), bounds)
    return sums


@compiled()
def _add_rows(sums: np.ndarray, table: np.ndarray, rows: np.ndarray, bounds: np.ndarray) -> None:
    for number in range(len(sums)):
        total = sums[number]
        for row in rows[bounds[number] : bounds[number + 1]]:
            values = table[row]
            for column in range(len(total)):
                total[column] += values[column]


@compiled(fastmath=True)
def add_normalised_maxout(
    target: np.ndarray,
    products: np.ndarray,
    bias: np.ndarray,
    gain: np.ndarray,
    shift: np.ndarray,
) -> None:
    """Take the largest of each output's pieces, normalise the row, and add it to `target`."""
    pieces, width = bias.shape
    best = np.empty(width, np.float32)
    for number in range(len(products)):
        by_piece, row = products[number], target[number]
        for column in range(width):
            best[column] = by_piece[column] + bias[0, column]
        for piece in range(1, pieces):
            values = by_piece[piece * width :]
            for column in range(width):
                best[column] = max(best[column], values[column] + bias[piece, column])
        mean = squares = np.float32(0)
        for column in range(width):
            mean += best[column]
        mean /= np.float32(width)
        for column in range(width):
            squares += (best[column] - mean) * (best[column] - mean)
        scale = np.float32(1) / np.sqrt(squares / np.float32(width) + np.float32(_LEAST_VARIANCE))
        for column in range(width):
            row[column] += (best[column] - mean) * scale * gain[column] + shift[column]
