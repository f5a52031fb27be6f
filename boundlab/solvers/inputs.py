"""Input checks shared by every solver. Each error names the argument and the cause."""

import math
import numbers

import numpy as np
from numpy.typing import ArrayLike, NDArray

from boundlab.errors import InputError

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Seed = int | np.random.Generator


def as_array(name: str, value: ArrayLike, *ndims: int) -> Floats:
    """A finite, non-empty, C-contiguous float64 array with one of the given dimensions.

    It may share memory with ``value``: copy it before writing.
    """
    try:
        array = np.asarray(value)
        if array.dtype.kind not in "biufO":
            raise TypeError(f"got {array.dtype.name}")
        array = np.asarray(array, dtype=np.float64, order="C")
    except (TypeError, ValueError) as error:
        raise InputError(f"{name} must be a rectangular array of real numbers: {error}") from None
    if array.ndim not in ndims:
        allowed = " or ".join(map(str, ndims))
        raise InputError(f"{name} must have {allowed} dimension(s), but has shape {array.shape}")
    if array.size == 0:
        raise InputError(f"{name} is empty: its shape is {array.shape}")
    if not np.isfinite(array).all():
        raise InputError(f"{name} must be finite, but holds NaN or infinity")
    return array


def as_count(name: str, value: float, *, ge: int = 1, le: float = math.inf) -> int:
    """A whole number in ``[ge, le]``. ``1e6`` counts as one."""
    number = as_number(name, value, ge=ge, le=le)
    if not number.is_integer():
        raise InputError(f"{name} must be a whole number, but is {value}")
    return int(value)


def as_number(
    name: str,
    value: float,
    *,
    gt: float = -math.inf,
    ge: float = -math.inf,
    lt: float = math.inf,
    le: float = math.inf,
) -> float:
    """A finite real number within the given limits."""
    if not isinstance(value, numbers.Real) or not math.isfinite(value):
        raise InputError(f"{name} must be a finite number, but is {value!r}")
    number = float(value)
    limits = [
        (number > gt, "above", gt),
        (number >= ge, "at least", ge),
        (number < lt, "below", lt),
        (number <= le, "at most", le),
    ]
    for met, words, limit in limits:
        if not met:
            raise InputError(f"{name} must be {words} {limit}, but is {value}")
    return number
