"""Quantization of a Gaussian process, given the eigenvalues of its covariance.

In the eigenbasis the coordinates are independent. Quantizing each by itself gives a product
code, which bounds the best distortion from above. Shannon's bound limits it from below.
"""

import itertools
import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import ArrayLike
from scipy import stats

from boundlab.errors import InputError
from boundlab.solvers.inputs import Floats, as_array, as_count, as_number

from .scalar import MOST_CENTERS, Quantizer, optimal_quantizer

MOST_CODEPOINTS = 10**7
_SOLVED_LEVELS = (1, 2, 3, 4, 5, 6, 8, 12, 16, 32, 64, 128, 256)


@dataclass(frozen=True)
class ProductQuantizer:
    """The centres of each quantized coordinate, and the distortion. Later coordinates map to 0."""

    centers: tuple[Floats, ...]
    distortion: float

    @property
    def factors(self) -> tuple[int, ...]:
        """The number of centres in each coordinate."""
        return tuple(map(len, self.centers))

    def codebook(self) -> Floats:
        """Every codepoint, as a row of coordinates in the eigenbasis."""
        return np.array(list(itertools.product(*self.centers)))


def product_quantizer(eigenvalues: ArrayLike, k: int, *, tail: float = 0.0) -> ProductQuantizer:
    """The best product of scalar quantizers with at most ``k`` codepoints.

    Parameters
    ----------
    eigenvalues : (m,) array
        Non-negative, in decreasing order.
    k : int, at most 10 million
        No coordinate may need more than 4096 centres. `product_bound` has neither limit.
    tail : float
        The sum of the eigenvalues that are left out. They are not quantized.

    Examples
    --------
    >>> product_quantizer(1 / np.arange(1, 10) ** 2, 100).factors
    (8, 3, 2, 2)
    """
    spectrum, tail = _as_spectrum(eigenvalues, tail)
    k = as_count("k", k, le=MOST_CODEPOINTS)
    leading = spectrum[spectrum > 0][: k.bit_length()].tolist() or [0.0]
    # Levels are priced optimistically until chosen, so the last choice beats every other.
    solved: dict[int, float] = {}
    while unsolved := set(levels := _allocate(leading, k, solved)) - solved.keys():
        solved |= {level: _scalar(level).distortion for level in unsolved}
    levels = tuple(level for level in levels if level > 1) or (1,)
    used, dropped = np.split(spectrum, [len(levels)])
    scalars = list(map(_scalar, levels))
    return ProductQuantizer(
        tuple(math.sqrt(value) * q.centers for value, q in zip(used, scalars, strict=True)),
        float(used @ [q.distortion for q in scalars] + dropped.sum() + tail),
    )


def product_bound(eigenvalues: ArrayLike, log_k: float, *, tail: float = 0.0) -> float:
    """An upper bound on the least distortion with ``exp(log_k)`` codepoints, however many.

    It bounds a real product code, whose nats go greedily to the coordinates that gain most.
    ``eigenvalues`` and ``tail`` are as for `product_quantizer`.

    Examples
    --------
    >>> round(product_bound([1, 0.01], math.log(2.5)), 4)  # 1 - 2/pi + 0.01
    0.3734
    """
    spectrum, tail = _as_spectrum(eigenvalues, tail)
    log_k = as_number("log_k", log_k, ge=0)
    steps, errors = _ladder()
    log_gains = np.minimum.accumulate(np.log(-np.diff(errors) / steps))
    depths = -np.log(spectrum[spectrum > 0])

    def climbers(log_price: float) -> Floats:
        """For each rung, how many coordinates gain more from it than its price."""
        return np.searchsorted(depths, log_gains - log_price).astype(float)

    cheap, dear = -2000.0, 2000.0  # beyond the logarithm of any product of two floats
    for _ in range(60):
        middle = (cheap + dear) / 2
        affordable = climbers(middle) @ steps <= log_k
        cheap, dear = (cheap, middle) if affordable else (middle, dear)
    counts, wanted = climbers(dear), climbers(cheap)
    for rung in np.flatnonzero(wanted > counts):  # equal eigenvalues tie: only some can climb
        spare = (log_k - counts @ steps) // steps[rung]
        counts[rung] = min(wanted[rung], counts[rung] + max(spare, 0))
    rungs = np.searchsorted(-np.minimum.accumulate(counts), -np.arange(len(spectrum)))
    return float(spectrum @ errors[rungs] + tail)


def shannon_bound(eigenvalues: ArrayLike, log_k: float, *, tail: float = 0.0) -> float:
    """The distortion-rate function at ``log_k`` nats: no ``exp(log_k)`` codepoints do better.

    Each coordinate keeps the smaller of its variance and a common water level. With a ``tail``,
    enough ``eigenvalues`` must be given for the last to lie under water.

    Examples
    --------
    >>> round(shannon_bound([1, 0.01], math.log(2)), 4)
    0.26
    """
    spectrum, tail = _as_spectrum(eigenvalues, tail)
    log_k = as_number("log_k", log_k, ge=0)
    with np.errstate(divide="ignore"):
        levels = (np.cumsum(np.log(spectrum)) - 2 * log_k) / np.arange(1, len(spectrum) + 1)
    if tail and levels.argmax() == len(spectrum) - 1 and log_k > 0:
        raise InputError(f"log_k = {log_k:g} reaches into the tail: give more eigenvalues")
    return float(np.minimum(spectrum, np.exp(levels.max())).sum() + tail)


def _as_spectrum(eigenvalues: ArrayLike, tail: float) -> tuple[Floats, float]:
    spectrum = as_array("eigenvalues", eigenvalues, 1)
    if spectrum[-1] < 0 or np.any(np.diff(spectrum) > 0):
        raise InputError("eigenvalues must be non-negative and in decreasing order")
    return spectrum, as_number("tail", tail, ge=0)


@cache
def _scalar(level: int) -> Quantizer:
    if level > MOST_CENTERS:
        raise InputError(f"k is so large that a coordinate needs over {MOST_CENTERS} centres")
    return optimal_quantizer(stats.norm(), level)


def _optimistic(level: int) -> float:
    """Just below the distortion of a standard normal, at every level that can be solved."""
    return math.sqrt(3) * math.pi / 2 / (level + 1.1) ** 2


def _allocate(spectrum: list[float], k: int, solved: Mapping[int, float]) -> tuple[int, ...]:
    """The levels, with product at most ``k``, of least distortion."""

    @cache
    def best(count: int, budget: int) -> tuple[float, tuple[int, ...]]:
        """The first ``count`` coordinates. The last of them needs no more levels than the rest."""
        if count == 0:
            return 0.0, ()
        options = [budget] if count == 1 else range(1, int((budget + 0.5) ** (1 / count)) + 1)
        return min(
            (cost + spectrum[count - 1] * (solved.get(n) or _optimistic(n)), (*levels, n))
            for n in options
            for cost, levels in [best(count - 1, budget // n)]
        )

    return tuple(sorted(best(len(spectrum), k)[1], reverse=True))


@cache
def _ladder() -> tuple[Floats, Floats]:
    """Ever finer quantizers of a standard normal: the nats between them, and their distortions.

    The later ones space n points evenly over |x| <= 2 sqrt(log n), and have only a bound: the
    error inside is at most half a step, and the tails add less than 1/n^2.
    """
    n = 2.0 ** np.arange(11, 500)
    even = 4 * np.log(n) / (n - 1) ** 2 + 1 / n**2
    optimal = [_scalar(level).distortion for level in _SOLVED_LEVELS]
    return np.diff(np.log(np.append(_SOLVED_LEVELS, n))), np.append(optimal, even)
