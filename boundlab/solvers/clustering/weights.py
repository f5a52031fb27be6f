"""The check of a sample's weights."""

import numpy as np
from numpy.typing import ArrayLike

from boundlab.errors import InputError
from boundlab.solvers.inputs import Floats, as_array


def as_weights(name: str, value: ArrayLike, shape: tuple[int, ...]) -> Floats:
    """Non-negative weights of the given shape, scaled exactly to a largest in [1/2, 1) per row."""
    weights = as_array(name, value, *range(1, len(shape) + 1))
    if weights.shape not in (shape, shape[-1:]):
        raise InputError(f"{name} must have shape {shape}, but has shape {weights.shape}")
    largest = weights.max(axis=-1, keepdims=True)
    if weights.min() < 0 or largest.min() == 0:
        raise InputError(f"{name} must be non-negative, and not all zero")
    return np.broadcast_to(np.ldexp(weights, -np.frexp(largest)[1]), shape)
