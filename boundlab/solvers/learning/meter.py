"""The stability meter: how far one example moves a learner's loss, and how well it generalises."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from boundlab.errors import InputError
from boundlab.solvers.inputs import Floats, Seed, as_array, as_count
from boundlab.solvers.learning.refitting import Array, Trial, predictions

Loss = Callable[[Array, Array], ArrayLike]
Sampler = Callable[[np.random.Generator, int], tuple[ArrayLike, ArrayLike]]


@dataclass(frozen=True)
class Stability:
    """What the meter saw. Each array runs over the sizes, then over the trials."""

    sizes: list[int]
    replace_one: Floats  # the largest change in loss, anywhere, when one example is replaced
    leave_one_out: Floats  # the mean change in an example's own loss when it is left out
    gaps: Floats  # the loss on fresh examples, less the loss on the training set

    @property
    def beta_lower_bound(self) -> Floats:
        """The largest change seen. β is a supremum over all samples, so it is at least this."""
        return np.asarray(self.replace_one.max(axis=1))

    @property
    def cv_loo(self) -> Floats:
        """The mean leave-one-out change. It tends to 0 for a CV_loo-stable learner."""
        return np.asarray(self.leave_one_out.mean(axis=1))

    @property
    def gap(self) -> Floats:
        """The mean generalisation gap."""
        return np.asarray(self.gaps.mean(axis=1))

    @property
    def gap_error(self) -> Floats:
        """Its standard error."""
        return np.asarray(self.gaps.std(axis=1, ddof=1) / np.sqrt(self.gaps.shape[1]))

    def __str__(self) -> str:
        columns = self.sizes, self.beta_lower_bound, self.cv_loo, self.gap, self.gap_error
        rows = zip(*columns, strict=True)
        lines = ["{:>7} {:>13.4g} {:>10.4g} {:>10.4g} ± {:.2g}".format(*row) for row in rows]
        header = f"{'n':>7} {'beta at least':>13} {'CV_loo':>10} {'gap':>10} ± standard error"
        return "\n".join([header, *lines])


def stability_meter(
    learner: Any,
    loss: Loss,
    sampler: Sampler,
    sizes: ArrayLike,
    *,
    trials: int = 20,
    changes: int = 20,
    tests: int = 500,
    seed: Seed = 0,
) -> Stability:
    """Measure replace-one stability, CV_loo stability and the generalisation gap over n.

    A measured supremum is only a lower bound on β. It can show that a learner is unstable, but
    never that it is stable.

    Parameters
    ----------
    learner : scikit-learn estimator, or function
        A function ``fit(X, y)`` returns a function of ``X``, or a model with ``predict``.
        ``KernelRidge`` and :class:`RidgeLearner` are measured by formula, without refitting.
    loss : function
        ``loss(predictions, y)`` gives each example's loss.
    sampler : function
        ``sampler(rng, n)`` gives ``X, y``: n independent examples.
    sizes : int or list of int
        The sizes of the training set, from 2.
    trials : int
        Training sets for each size.
    changes : int
        How many examples of each set are replaced and left out, evenly spread from first to last.
    tests : int
        Fresh examples for each trial. They estimate the risk, and join the search for a change.
    seed : int or Generator

    Examples
    --------
    >>> def coin(rng, n):
    ...     return np.zeros(n), rng.integers(2, size=n)
    >>> def mean(X, y):
    ...     return lambda X: np.full(len(X), y.mean())
    >>> stability_meter(mean, lambda f, y: abs(f - y), coin, [10, 100]).beta_lower_bound
    array([0.1 , 0.01])
    """
    counts = [as_count("sizes", n, ge=2) for n in as_array("sizes", sizes, 0, 1).flat]
    trials, changes = as_count("trials", trials, ge=2), as_count("changes", changes)
    tests, rng = as_count("tests", tests), np.random.default_rng(seed)
    if not (callable(loss) and callable(sampler)):
        raise InputError("loss and sampler must be functions")

    def measure(n: int) -> tuple[float, float, float]:
        changed = np.linspace(0, n - 1, min(changes, n)).round().astype(np.int64)
        trial = Trial(*_draw(sampler, rng, n + tests), n, changed)
        return _readings(learner, loss, trial, int(rng.integers(2**31)))

    readings = np.array([[measure(n) for _ in range(trials)] for n in counts])
    return Stability(counts, *np.moveaxis(readings, 2, 0))


def _draw(sampler: Sampler, rng: np.random.Generator, n: int) -> tuple[Array, Array]:
    drawn = sampler(rng, n)
    arrays = [np.asarray(part) for part in drawn] if isinstance(drawn, tuple | list) else []
    if [array.shape[:1] for array in arrays] != [(n,), (n,)]:
        raise InputError(f"sampler(rng, {n}) must return X, y: two dense arrays of length {n}")
    return arrays[0], arrays[1]


def _readings(learner: Any, loss: Loss, trial: Trial, seed: int) -> tuple[float, float, float]:
    def losses(predicted: Array, y: Array) -> Floats:
        values = as_array("the loss of each example", loss(predicted, y), 1)
        if len(values) != len(y):
            raise InputError(f"loss gave {len(values)} values for {len(y)} examples")
        return values

    predicted = predictions(learner, trial, seed)
    original = losses(predicted.original, trial.y)
    left_out = losses(predicted.left_out, trial.y[trial.changed])
    return (
        max(np.abs(losses(row, trial.y) - original).max() for row in predicted.replaced),
        np.abs(left_out - original[trial.changed]).mean(),
        original[trial.n :].mean() - original[: trial.n].mean(),
    )
