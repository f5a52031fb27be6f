"""Exact changes of unit, by powers of two, that keep squared distances within range."""

import functools

import numpy as np

from boundlab.solvers.inputs import Floats, Ints
from boundlab.solvers.jit import kernel

# Below 2^480, sums of squares cannot overflow; the nearer to it, the fewer squares underflow.
LOWEST, HIGHEST = -40, 480


def safe_exponents(*batches: Floats) -> Ints:
    """For each trial, the power of two to multiply by: 0 for data of ordinary size."""
    each = (_largest_exponents(batch.reshape(len(batch), -1).view(np.int64)) for batch in batches)
    sizes = functools.reduce(np.maximum, each)
    return np.where((sizes < LOWEST) | (sizes > HIGHEST), HIGHEST - sizes, 0)


def rescaled(batch: Floats, exponents: Ints) -> Floats:
    """Each trial times two to its exponent. It is ``batch`` itself if nothing changes."""
    if not np.count_nonzero(exponents):
        return batch
    with np.errstate(over="ignore", under="ignore"):
        return np.asarray(np.ldexp(batch, exponents.reshape(-1, *[1] * (batch.ndim - 1))))


@kernel()
def _largest_exponents(bits: Ints) -> Ints:
    """The largest binary exponent in each row of floats. On their bits, the loop vectorises."""
    exponents = np.empty(len(bits), np.int64)
    for r in range(len(bits)):
        largest = np.int32(0)
        for i in range(bits.shape[1]):
            largest = max(largest, np.int32(bits[r, i] >> 52 & 0x7FF))
        exponents[r] = largest - 1022
    return exponents
