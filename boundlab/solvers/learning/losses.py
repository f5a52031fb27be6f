"""The three convex losses, and the step on one example that batch and online learners share."""

import math
from typing import Literal, get_args

import numpy as np
from numpy.typing import ArrayLike

from boundlab.errors import InputError
from boundlab.solvers.inputs import Floats, as_array
from boundlab.solvers.jit import kernel
from boundlab.solvers.learning.kernels import as_points

LossName = Literal["square", "hinge", "logistic"]
SQUARE, HINGE, LOGISTIC = range(3)


def square_loss(prediction: ArrayLike, y: ArrayLike) -> Floats:
    """``(y - prediction)²``, entry by entry."""
    return np.asarray(np.subtract(y, prediction, dtype=np.float64) ** 2)


def hinge_loss(prediction: ArrayLike, y: ArrayLike) -> Floats:
    """``max(0, 1 - y * prediction)``, entry by entry."""
    return np.asarray(np.maximum(0, 1 - np.multiply(y, prediction, dtype=np.float64)))


def logistic_loss(prediction: ArrayLike, y: ArrayLike) -> Floats:
    """``log(1 + exp(-y * prediction))``, entry by entry."""
    return np.asarray(np.logaddexp(0, -np.multiply(y, prediction, dtype=np.float64)))


LOSSES = {"square": square_loss, "hinge": hinge_loss, "logistic": logistic_loss}


def as_examples(X: ArrayLike, y: ArrayLike, loss: LossName) -> tuple[Floats, Floats, int]:
    """One sample or a batch of them, and the loss's number."""
    names = get_args(LossName)
    if loss not in names:
        raise InputError(f"loss must be one of {', '.join(names)}, but is {loss!r}")
    points, labels = as_points("X", X, 3), as_array("y", y, 1, 2)
    if labels.shape != points.shape[:-1]:
        raise InputError(f"y must have shape {points.shape[:-1]}, but has shape {labels.shape}")
    if loss != "square" and (np.abs(labels) != 1).any():
        raise InputError(f"y must be +1 or -1 for the {loss} loss")
    return points, labels, names.index(loss)


@kernel()
def pull(loss: int, prediction: float, y: float, reach: float) -> float:
    """Minus the loss's slope, taken at ``prediction + reach * pull``.

    That is a proximal step, or with no reach a gradient step.
    """
    if loss == SQUARE:
        return 2 * (y - prediction) / (1 + 2 * reach)
    margin = y * prediction
    if loss == HINGE:
        return 0.0 if margin >= 1 else y if margin + reach <= 1 else y * (1 - margin) / reach
    # Newton's method moves straight to the root if it starts on the side of the inflection at 0.
    reached = min(max(0.0, margin), margin + reach)
    for _ in range(1000):
        share = 1 / (1 + math.exp(reached))
        curvature = share * (1 - share)
        move = (margin + reach * share - reached) / (1 + reach * curvature)
        if abs(move) < 1e-8:
            break
        reached += move
    return y * (share - curvature * move)
