"""Exact changes of unit, by powers of two, that keep squared distances within range."""

import numpy as np

from boundlab.solvers.inputs import Floats, Ints

from .compiling import entry

# Below 2^480, sums of squares cannot overflow; the nearer to it, the fewer squares underflow.
LOWEST, HIGHEST = -40, 480


def safe_exponents(*batches: Floats) -> Ints:
    """For each trial, the power of two to multiply by: 0 for data of ordinary size."""
    sizes = np.full(max(map(len, batches)), -1022)
    for batch in batches:
        bits = batch.reshape(len(batch), -1).view(np.int64)
        bits.flags.writeable = False  # one type for numba, whatever the caller's array
        _raise_to_largest(bits, sizes)
    return np.where((sizes < LOWEST) | (sizes > HIGHEST), HIGHEST - sizes, 0)


def rescaled(batch: Floats, exponents: Ints) -> Floats:
    """Each trial times two to its exponent. It is ``batch`` itself if nothing changes."""
    if not np.count_nonzero(exponents):
        return batch
    with np.errstate(over="ignore", under="ignore"):
        return np.asarray(np.ldexp(batch, exponents.reshape(-1, *[1] * (batch.ndim - 1))))


@entry
def _raise_to_largest(bits: Ints, sizes: Ints) -> None:
    """Raise each size to its row's largest binary exponent. On bits, the loop vectorises."""
    for r in range(len(sizes)):
        row, largest = bits[r % len(bits)], np.int32(0)
        for i in range(len(row)):
            largest = max(largest, np.int32(row[i] >> 52 & 0x7FF))
        sizes[r] = max(sizes[r], largest - 1022)
