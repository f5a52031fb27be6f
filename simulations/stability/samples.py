"""What several of the lecture's experiments share."""

import numpy as np

from boundlab import Draw, Values
from boundlab.solvers import LossName
from boundlab.solvers.inputs import Floats, as_count

from ...theory.stability.symbols import kappa

ROUNDING = 1e-13  # of a difference between numbers of size 1


def batch(trials: int, n: int) -> tuple[int, int]:
    """The shape of a batch of samples, which must fit in memory."""
    return trials, as_count("the sample size", n, le=20_000)


def noisy_labels(rng: np.random.Generator, x: Floats, eta: float) -> Floats:
    """+1 above ½ and -1 below, flipped with chance ``eta``."""
    flipped = rng.random(x.shape) < eta if eta else False
    return np.where((x > 0.5) != flipped, 1.0, -1.0)


def examples(draw: Draw, count: int) -> Values:
    """A loss, a radius, and labelled points that :func:`within_ball` brings inside it."""
    return {
        "loss": draw.choice("loss", ["hinge", "logistic", "square"]),
        kappa: draw.real("kappa", 0.3, 3, log=True),
        "X": draw.reals("X", -1.2, 1.2, (count, draw.integer("dimension", 1, 3))),
        "y": 2.0 * draw.integers("y", 0, 1, count) - 1,
    }


def lipschitz(loss: LossName, largest_prediction: float) -> float:
    """For labels of size at most 1."""
    return 2 * (1 + largest_prediction) if loss == "square" else 1
