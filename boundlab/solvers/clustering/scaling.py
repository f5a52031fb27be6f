"""Exact changes of unit, by powers of two, that keep squared distances within range."""

import functools

import numpy as np

from boundlab.solvers.inputs import Floats, Ints

# Below 2^480, sums of squares cannot overflow; the nearer to it, the fewer squares underflow.
LOWEST, HIGHEST = -30, 480


def safe_exponents(*batches: Floats) -> Ints:
    """For each trial, the power of two to multiply by: 0 for data of ordinary size."""
    rows = [batch.reshape(len(batch), -1) for batch in batches]
    peaks = [np.maximum(row.max(axis=1), -row.min(axis=1)) for row in rows]
    sizes = np.frexp(functools.reduce(np.maximum, peaks))[1].astype(np.int64)
    return np.where((sizes < LOWEST) | (sizes > HIGHEST), HIGHEST - sizes, 0)


def rescaled(batch: Floats, exponents: Ints) -> Floats:
    """Each trial times two to its exponent. It is ``batch`` itself if nothing changes."""
    if not exponents.any():
        return batch
    with np.errstate(over="ignore", under="ignore"):
        return np.asarray(np.ldexp(batch, exponents.reshape(-1, *[1] * (batch.ndim - 1))))
