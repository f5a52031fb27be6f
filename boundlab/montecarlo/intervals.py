"""Confidence intervals. Each end misses the true value with chance at most ``alpha``."""

import math

import numpy as np
from scipy import special

from boundlab.montecarlo.moments import Moments
from boundlab.outputs import Interval

_STAKES = 0.95 * 0.5 ** np.arange(24)
_PENALTIES = -np.log1p(-_STAKES) - _STAKES
_FEWEST_TRIALS = 30


def clopper_pearson(sample: Moments, alpha: float) -> Interval:
    """The exact interval for a probability."""
    hits = round(sample.mean * sample.count)
    misses = sample.count - hits
    low = special.betaincinv(hits, misses + 1, alpha) if hits else 0.0
    high = special.betainccinv(hits + 1, misses, alpha) if misses else 1.0
    return float(low), float(high)


def betting(sample: Moments, alpha: float, limits: Interval) -> Interval:
    """A finite-sample interval for the mean of values within ``limits``.

    A gambler who stakes a fraction λ on each trial exceeding m multiplies their wealth by
    1 + λx, with x = (value - m)/(m - lower limit) ≥ -1. If m is the mean, the wealth passes 1/α
    with chance at most α. Since log(1 + λx) ≥ λx - ψx² with ψ = -log(1 - λ) - λ, the mean and
    variance are enough to tell when it has. The budget is shared among a ladder of stakes.
    """
    variance = sample.squares / sample.count
    needed = math.log(len(_STAKES) / alpha) / sample.count

    def reach(room: float) -> float:
        # The least g with λg(room - g) - ψ(variance + g²) ≥ needed·(room - g)².
        if room <= 0:
            return 0.0
        a = _STAKES + _PENALTIES + needed
        b = _STAKES + 2 * needed
        c = _PENALTIES * (variance / room / room) + needed
        discriminant = b * b - 4 * a * c
        roots = 2 * c / (b + np.sqrt(np.abs(discriminant)))
        return room * float(roots.min(where=discriminant >= 0, initial=1.0))

    return sample.mean - reach(sample.mean - limits[0]), sample.mean + reach(
        limits[1] - sample.mean
    )


def approximate(sample: Moments, alpha: float) -> Interval:
    """Student's interval, widened for skew, where no range is known.

    Each end also allows for t²/2 more trials like the most extreme one seen on that side, which
    is the Poisson correction when a few trials carry the mean. Trials that are all alike say
    nothing about rare ones, so they give no interval.
    """
    if sample.count < _FEWEST_TRIALS or sample.least == sample.most:
        return -math.inf, math.inf
    t = -float(special.stdtrit(sample.count - 1, alpha))
    unseen = t * t / 2 / sample.count
    below = t * sample.standard_error + unseen * (sample.mean - sample.least)
    above = t * sample.standard_error + unseen * (sample.most - sample.mean)
    return sample.mean - below, sample.mean + above
