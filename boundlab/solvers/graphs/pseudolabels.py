"""Self-training: a classifier labels the points that it is surest of, and learns from them."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.distance import cdist

from boundlab.errors import InputError
from boundlab.solvers.graphs.checks import as_labels, as_points
from boundlab.solvers.inputs import Floats, Ints, as_count
from boundlab.solvers.jit import kernel


@dataclass(frozen=True)
class SelfTraining:
    """Each point's class, and the round in which it got it: 0 for a given label."""

    labels: Ints
    rounds: Ints


def self_training(
    classifier: Any, X: ArrayLike, y: ArrayLike, *, per_round: int = 1
) -> SelfTraining:
    """Fit, adopt the surest predictions as labels, and repeat until every point has one.

    Sureness is the size of ``decision_function``, or else the larger ``predict_proba``. Among
    points that it does not tell apart, the nearest to a labelled point goes first.

    Parameters
    ----------
    classifier : scikit-learn classifier
        It is cloned, and stays as it was.
    X : (n, d) or (n,) array
    y : (n,) array
        +1, -1, or 0 for unlabelled. Both classes must occur.
    per_round : int
        How many points each round labels.

    Examples
    --------
    >>> from sklearn.svm import SVC
    >>> self_training(SVC(kernel="linear"), [0, 10, 1, 7], [1, -1, 0, 0])
    SelfTraining(labels=array([ 1, -1,  1, -1]), rounds=array([0, 0, 1, 2]))
    """
    from sklearn.base import clone  # slow to import, and needed only here

    points, labels, rounds = _start(X, y)
    per_round = as_count("per_round", per_round)
    if not (hasattr(classifier, "fit") and hasattr(classifier, "predict")):
        raise InputError(f"classifier must have fit and predict, but is {classifier!r}")
    if not labels.min() < 0 < labels.max():
        raise InputError("y must hold a label of each class, +1 and -1")
    distances = np.full(len(points), np.inf)
    adopted = labels.nonzero()[0]
    while len(waiting := np.flatnonzero(labels == 0)):
        for point in points[adopted]:
            np.minimum(distances, cdist([point], points)[0], out=distances)
        model = clone(classifier).fit(points[labels != 0], labels[labels != 0])
        ranking = np.lexsort((distances[waiting], -_sureness(model, points[waiting])))
        adopted = waiting[ranking[:per_round]]
        labels[adopted], rounds[adopted] = model.predict(points[adopted]), rounds.max() + 1
    return SelfTraining(labels, rounds)


def nearest_self_training(X: ArrayLike, y: ArrayLike) -> SelfTraining:
    """Self-training with one nearest neighbour: one point a round, the nearest first.

    Parameters
    ----------
    X : (n, d) or (n,) array
    y : (n,) array
        +1, -1, or 0 for unlabelled.

    Examples
    --------
    >>> nearest_self_training([0, 10, 1, 2, 4.5, 7], [1, -1, 0, 0, 0, 0]).labels
    array([ 1, -1,  1,  1,  1,  1])
    """
    points, labels, rounds = _start(X, y)
    _grow_forest(points, labels, rounds, np.argsort(labels == 0, kind="stable"))
    return SelfTraining(labels, rounds)


def _start(X: ArrayLike, y: ArrayLike) -> tuple[Floats, Ints, Ints]:
    points = as_points(X)
    labels = as_labels(y, len(points), 1).astype(np.int64)
    if not labels.any():
        raise InputError("y must hold a label, but is all 0")
    return points, labels, np.zeros_like(labels)


def _sureness(model: Any, points: Floats) -> Any:
    if hasattr(model, "decision_function"):
        return np.abs(model.decision_function(points))
    if hasattr(model, "predict_proba"):
        return model.predict_proba(points).max(axis=1)
    return np.zeros(len(points))


@kernel()
def _grow_forest(points: Floats, labels: Ints, rounds: Ints, order: Ints) -> None:
    """Prim's algorithm, from all the labelled points at once. They lead ``order``."""
    n, d = points.shape
    gaps, offers = np.full(n, np.inf), labels.copy()
    nearest = 0
    for step in range(n):
        if not labels[order[step]]:
            rounds[order[nearest]] = rounds[order[step - 1]] + 1
            order[step], order[nearest] = order[nearest], order[step]
            labels[order[step]] = offers[order[step]]
        i, least = order[step], np.inf
        for place in range(step + 1, n):
            j, square = order[place], 0.0
            for axis in range(d):
                square += (points[i, axis] - points[j, axis]) ** 2
            if square < gaps[j]:
                gaps[j], offers[j] = square, labels[i]
            if gaps[j] < least or (gaps[j] == least and j < order[nearest]):
                nearest, least = place, gaps[j]
