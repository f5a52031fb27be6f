"""What a codebook does to a sample: each point's nearest centre, and the distortion."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from boundlab.errors import InputError
from boundlab.solvers.inputs import Floats, Ints, as_array

from .arguments import as_batch
from .runs import best_runs
from .scaling import rescaled, safe_exponents


@dataclass(frozen=True)
class Clustering:
    """Centres, each point's nearest centre, and the mean squared distance to it.

    For a batch, every field has a leading axis of trials, so ``distortion`` is an array.
    """

    centers: Floats
    labels: Ints
    distortion: Any

    def trial(self, index: int) -> "Clustering":
        """One trial of a batch."""
        return Clustering(self.centers[index], self.labels[index], float(self.distortion[index]))


def nearest_centers(X: ArrayLike, centers: ArrayLike) -> Clustering:
    """Assign each point to its nearest centre, the first one in a tie.

    Parameters
    ----------
    X : (n, d) or (R, n, d) array
    centers : (k, d) or (R, k, d) array
        If only one of the two is a batch, the other serves every trial.

    Examples
    --------
    >>> nearest_centers([[0], [3], [9]], [[1], [8]]).labels
    array([0, 0, 1])
    """
    X, centers = as_array("X", X, 2, 3), as_array("centers", centers, 2, 3)
    samples, codebooks = as_batch(X), as_batch(centers)
    trials = max(len(samples), len(codebooks))
    if X.shape[-1] != centers.shape[-1] or {len(samples), len(codebooks)} - {1, trials}:
        raise InputError(f"centers of shape {centers.shape} do not fit X of shape {X.shape}")
    exponents = safe_exponents(samples, codebooks)
    codebooks = np.repeat(codebooks, trials // len(codebooks), axis=0)
    starts = rescaled(codebooks, exponents)[:, None]
    _, labels, distortions = best_runs(rescaled(samples, exponents), starts, max_iter=0)
    result = Clustering(codebooks, labels, rescaled(distortions, -2 * exponents))
    return result if 3 in (X.ndim, centers.ndim) else result.trial(0)


def distortion(X: ArrayLike, centers: ArrayLike) -> Any:
    """The mean squared distance from a point to its nearest centre: a float, or one per trial.

    The shapes are those of `nearest_centers`.

    Examples
    --------
    >>> distortion([[0], [3], [9]], [[1], [8]])
    2.0
    """
    return nearest_centers(X, centers).distortion
