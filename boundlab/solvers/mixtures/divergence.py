"""The KL divergence between two unlabelled mixtures, as an integral over one Gaussian.

Up to a common factor, the density of a mixture is exp(-|theta|²/2) cosh<theta, x>. So with
a = |theta|, b = |theta0|, m = |<theta, theta0>| and Z standard normal,

    KL = (b² - a²)/2 + E log cosh(a² + aZ) - E log cosh(m + bZ).

These terms can be far larger than their sum. Each function below rearranges them so that they
are not.
"""

import math

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg.blas import dnrm2

from boundlab.errors import InputError
from boundlab.solvers.inputs import Floats, as_array
from boundlab.solvers.jit import kernel

_REACH = 10.0  # standard deviations, beyond which a Gaussian holds nothing that counts
_NEAR = 0.5  # between two means
_SEPARATED = 12.0  # beyond this norm, a point all but gives its label away
_LARGEST = 1e154
_STEP = 0.25  # the trapezoid rule errs by about exp(-π²/step) on a function of tanh


def _legendre(count: int) -> tuple[Floats, Floats]:
    """Gauss's nodes and weights on [0, 1]."""
    nodes, weights = np.polynomial.legendre.leggauss(count)
    return (nodes + 1) / 2, weights / 2


_PATH, _PATH_WEIGHTS = _legendre(12)
_NODES, _WEIGHTS = _legendre(64)


def gmm_marginal_kl(theta: ArrayLike, theta0: ArrayLike) -> float:
    """KL(P ‖ P0), where P = N(theta, I)/2 + N(-theta, I)/2, and P0 likewise has the mean theta0.

    The relative error is below 1e-11, however small, large or close together the means are.

    Parameters
    ----------
    theta, theta0 : (d,)
        Any two vectors whose norms add up to less than 1e154.

    Examples
    --------
    >>> round(gmm_marginal_kl([1, 0], [0, 1]), 10)
    0.2886019722
    >>> gmm_marginal_kl([1, 2], [-1, -2])
    0.0
    """
    theta, theta0 = as_array("theta", theta, 1), as_array("theta0", theta0, 1)
    if theta.shape != theta0.shape:
        raise InputError(f"theta has {len(theta)} coordinates, but theta0 has {len(theta0)}")
    a, b = dnrm2(theta), dnrm2(theta0)
    if a + b == 0:
        return 0.0
    if a + b > _LARGEST:
        raise InputError(f"the means must have norms below {_LARGEST:g}, or the KL could overflow")
    m = float(theta @ theta0)
    theta0 = theta0 if m >= 0 else -theta0  # the same mixture
    gap = theta0 - theta
    distance = float(dnrm2(gap))
    if distance > _NEAR:
        return distance**2 / 2 + _label_loss(a, a) - _label_loss(abs(m) / b if b else 0.0, b)
    if a > _SEPARATED:
        return distance**2 / 2
    return _nearby(a, distance, float(gap @ theta), float(gap @ (theta + theta0)) / (a + b))


@kernel()
def _nearby(a: float, distance: float, shift: float, stretch: float) -> float:
    """Taylor's formula about x = a² + aZ, whose first-order terms cancel exactly.

    Here shift = m - a² and stretch = b - a, so that m + bZ = x + Δ with Δ = shift + stretch·Z:

        KL = (ab - m) E tanh² x - shift²/2 + ∫ (1 - t) E[Δ² tanh²(x + tΔ)] dt, over 0 ≤ t ≤ 1.
    """
    turn = (distance**2 - stretch**2) / 2  # ab - m
    step, mean = _STEP / (a + _NEAR), 0.0
    for k in range(int(2 * _REACH / step) + 1):
        z = k * step - _REACH
        x, delta = a * (a + z), shift + stretch * z
        value = turn * math.tanh(x) ** 2
        for i, t in enumerate(_PATH):
            value += _PATH_WEIGHTS[i] * (1 - t) * (delta * math.tanh(x + t * delta)) ** 2
        mean += step * _density(z) * value
    return mean - shift**2 / 2


@kernel()
def _label_loss(centre: float, scale: float) -> float:
    """E log(1 + exp(-2x)) for x = scale·(centre + Z): the log-loss of guessing the label.

    The unlabelled KL is the labelled one, less the excess of this loss. The integrand is a ramp,
    whose mean is known, plus an even function that dies out quickly.
    """
    mean = scale * (2 * _density(centre) - centre * math.erfc(centre / math.sqrt(2)))
    low = max(centre - _REACH, 0.0)
    width = max(min(centre + _REACH, 2 * _REACH / scale if scale else math.inf) - low, 0.0)
    for i, node in enumerate(_NODES):
        w = low + width * node
        folded = _density(w - centre) + _density(w + centre)
        mean += width * _WEIGHTS[i] * folded * math.log1p(math.exp(-2 * scale * w))
    return mean


@kernel()
def _density(z: float) -> float:
    return math.exp(-z * z / 2) / math.sqrt(2 * math.pi)
