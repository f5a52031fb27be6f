"""Checks of the arguments that several clustering solvers take."""

import numpy as np
from numpy.typing import ArrayLike

from boundlab.errors import InputError
from boundlab.solvers.inputs import Floats, Seed, as_array


def as_batch(array: Floats) -> Floats:
    """Give a single ``(n, d)`` array a leading axis of one trial.

    A read-only array is copied, because numba would compile everything again for it.
    """
    return (array if array.flags.writeable else array.copy()).reshape(-1, *array.shape[-2:])


def as_generator(seed: Seed) -> np.random.Generator:
    try:
        return np.random.default_rng(seed)
    except (TypeError, ValueError):
        raise InputError(f"seed must be a non-negative int or a Generator, not {seed!r}") from None


def as_weights(name: str, value: ArrayLike, shape: tuple[int, ...]) -> Floats:
    """Non-negative weights of the given shape, scaled exactly to a largest in [1/2, 1) per row."""
    weights = as_array(name, value, *range(1, len(shape) + 1))
    if weights.shape not in (shape, shape[-1:]):
        raise InputError(f"{name} must have shape {shape}, but has shape {weights.shape}")
    largest = weights.max(axis=-1, keepdims=True)
    if weights.min() < 0 or largest.min() == 0:
        raise InputError(f"{name} must be non-negative, and not all zero")
    return np.broadcast_to(np.ldexp(weights, -np.frexp(largest)[1]), shape)
