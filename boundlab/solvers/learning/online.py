"""Online linear learners, which start at 0, see each example once, and keep only their weights."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from boundlab.errors import InputError, SolverError
from boundlab.solvers.inputs import Floats, as_array
from boundlab.solvers.jit import kernel
from boundlab.solvers.learning.losses import LossName, as_examples, pull

Schedule = ArrayLike | Callable[[Floats], ArrayLike]


@dataclass(frozen=True)
class OnlineRun:
    """A pass over n examples with d features. A batch adds a first axis to each field."""

    weights: Floats  # (d,), after the last example
    average: Floats  # (d,), of the n weight vectors that met an example
    before: Floats  # (n,), the prediction on each example before learning from it
    after: Floats  # (n,), and just after


def online_gradient(
    X: ArrayLike, y: ArrayLike, steps: Schedule, *, loss: LossName = "square"
) -> OnlineRun:
    """Take one gradient step on each example: ``w -= step * loss'(w @ x, y) * x``.

    Parameters
    ----------
    X : (n, d) or (n,) array, or a batch (R, n, d)
    y : (n,) or (R, n) array
        +1 or -1 for the hinge and logistic losses.
    steps : number, (n,) array, or function of the array 1, ..., n
    loss : "square", "hinge" or "logistic"
        The square loss has no factor ½.

    Examples
    --------
    >>> online_gradient([1, 1, 1], [3, 5, 10], lambda n: 1 / (2 * n)).after  # the running mean
    array([3., 4., 6.])
    """
    return _run(X, y, steps, loss, proximal=False)


def online_proximal(
    X: ArrayLike, y: ArrayLike, steps: Schedule, *, loss: LossName = "square"
) -> OnlineRun:
    """On each example, move to the ``v`` that minimises ``loss(v @ x, y) + ‖v - w‖²/(2 step)``.

    It takes the arguments of :func:`online_gradient`, and never overshoots.

    Examples
    --------
    >>> online_proximal([1, 1], [1, -1], 100, loss="hinge").after
    array([ 1., -1.])
    """
    return _run(X, y, steps, loss, proximal=True)


def _run(X: ArrayLike, y: ArrayLike, steps: Schedule, loss: LossName, proximal: bool) -> OnlineRun:
    points, labels, number = as_examples(X, y, loss)
    *batch, n, d = points.shape
    weights, total = np.zeros((2, *batch, d))
    before, after = np.empty((2, *batch, n))
    rows = (array.reshape(-1, array.shape[-1]) for array in (labels, weights, total, before, after))
    _learn(number, proximal, _as_steps(steps, n), points.reshape(-1, n, d), *rows)
    if not (np.isfinite(after).all() and np.isfinite([weights, total]).all()):
        raise SolverError("the weights overflow: take smaller steps")
    return OnlineRun(weights, total / n, before, after)


def _as_steps(steps: Schedule, n: int) -> Floats:
    sizes = as_array("steps", steps(np.arange(1.0, n + 1)) if callable(steps) else steps, 0, 1)
    if sizes.shape not in ((), (n,)) or sizes.min() < 0:
        raise InputError(f"steps must be one number or {n} numbers, none of them negative")
    return np.full(n, sizes)


@kernel(fastmath={"reassoc"})
def _learn(
    loss: int,
    proximal: bool,
    steps: Floats,
    X: Floats,
    y: Floats,
    weights: Floats,
    total: Floats,
    before: Floats,
    after: Floats,
) -> None:
    trials, n, d = X.shape
    for r in range(trials):
        for t in range(n):
            prediction, square = 0.0, 0.0
            for j in range(d):
                prediction += weights[r, j] * X[r, t, j]
                square += X[r, t, j] ** 2
            move = steps[t] * pull(loss, prediction, y[r, t], proximal * steps[t] * square)
            if move:
                for j in range(d):
                    weights[r, j] += move * X[r, t, j]
                    total[r, j] += (n - 1 - t) * move * X[r, t, j]  # every later iterate keeps it
            before[r, t], after[r, t] = prediction, prediction + move * square
