"""The estimators that need only the labelled mean and the unlabelled second moment."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from boundlab.errors import InputError
from boundlab.solvers.inputs import Floats, Seed, as_count, as_number
from boundlab.solvers.mixtures.eigen import leading_eigenpairs
from boundlab.solvers.mixtures.model import as_sample, as_vectors, require_room

# Near its threshold, the spectral estimator's squared error is well above d/(s² n_u). A switch
# that turns to it as soon as that is the least can exceed twice the minimax rate.
_SPECTRAL_HANDICAP = 2.5


@dataclass(frozen=True, eq=False)
class MixtureStatistics:
    """Two statistics of a sample, and the estimates of theta, (d,) or (R, d), that they give.

    Attributes
    ----------
    supervised : (d,) or (R, d)
        The mean of y·x over the ``n_l`` labelled points.
    second_moment : (d, d) or (R, d, d)
        The mean of x xᵀ over the ``n_u`` unlabelled points, or 0 if there are none.
    """

    supervised: Floats
    second_moment: Floats
    n_l: int
    n_u: int

    @property
    def zero(self) -> Floats:
        """The estimate that ignores the data. Its error is |theta|."""
        return np.zeros_like(self.supervised)

    @cached_property
    def spectral(self) -> Floats:
        """The root of the second moment's spike, I + theta thetaᵀ. The labels give its sign."""
        values, vectors = leading_eigenpairs(self.second_moment)
        lengths = np.copysign(np.sqrt((values - 1).clip(0)), np.vecdot(vectors, self.supervised))
        return np.asarray(lengths[..., None] * vectors)

    def switching(self, s: float) -> Floats:
        """The zero, supervised or spectral estimate: whichever promises most when |theta| = s."""
        s, d = as_number("s", s, ge=0), self.supervised.shape[-1]
        worth = {  # in labelled points, for a squared error of d/worth
            "zero": d / s / s if s else np.inf,
            "supervised": self.n_l,
            "spectral": s * s * self.n_u / _SPECTRAL_HANDICAP,
        }
        return np.array(getattr(self, max(worth, key=worth.__getitem__)))

    def weighted(self, s: float) -> Floats:
        """The supervised and spectral estimates, weighted by their precisions when |theta| = s."""
        s = as_number("s", s, ge=0)
        share = self.n_l / (self.n_l + self.n_u * (1 - 1 / (1 + s * s)))
        return share * self.supervised + (1 - share) * self.spectral


def gmm_statistics(X: ArrayLike, y: ArrayLike) -> MixtureStatistics:
    """The statistics of a sample, or of each sample in a batch.

    Parameters
    ----------
    X : (n, d) or (R, n, d)
    y : (n,) or (R, n)
        +1, -1, or 0 for an unlabelled point. Each sample has the same number of labels, at least 1.

    Examples
    --------
    >>> statistics = gmm_statistics([[-2], [3], [-3], [1], [1]], [-1, 0, 0, 0, 0])
    >>> statistics.supervised, statistics.spectral
    (array([2.]), array([2.]))
    """
    X, y = as_sample(X, y)
    *batch, n, d = X.shape
    require_room("second moments", *batch, d, d)
    counts = np.count_nonzero(y, axis=-1, keepdims=True)
    if not 0 < (n_l := int(counts.min())) == counts.max():
        raise InputError("y must label at least one point, and as many in each sample of a batch")
    unlabelled = X[y == 0].reshape(*batch, n - n_l, d)
    second_moment = unlabelled.mT @ unlabelled / max(n - n_l, 1)
    return MixtureStatistics((y[..., None, :] @ X)[..., 0, :] / n_l, second_moment, n_l, n - n_l)


def sample_gmm_statistics(
    theta: ArrayLike, n_l: int, n_u: int, *, seed: Seed = 0
) -> MixtureStatistics:
    """Draw the statistics from their exact law, at a cost that does not depend on the sizes.

    The labelled mean is N(theta, I/n_l). The second moment is blind to labels, so it is that of
    n_u points from N(theta, I): m mᵀ + Wishart(n_u - 1, I)/n_u, with m ~ N(theta, I/n_u).

    Parameters
    ----------
    theta : (d,) or (R, d)
        The mean of the class +1, or one for each of R trials. R·d² is at most 50 million.
    n_l, n_u
        At least 1 and 0, and at most 1e24, beyond which rounding would rival the noise.

    Examples
    --------
    >>> sample_gmm_statistics([0.6, -0.8], n_l=50, n_u=10**12).spectral.round(4)
    array([ 0.6, -0.8])
    """
    theta, rng = as_vectors("theta", theta, 1, 2), np.random.default_rng(seed)
    n_l, n_u = as_count("n_l", n_l, le=1e24), as_count("n_u", n_u, ge=0, le=1e24)
    require_room("second moments", *theta.shape, theta.shape[-1])
    supervised = rng.normal(theta, n_l**-0.5)
    root = _second_moment_root(rng, theta, n_u)
    return MixtureStatistics(supervised, root @ root.mT / float(max(n_u, 1)), n_l, n_u)


def _second_moment_root(rng: np.random.Generator, theta: Floats, n: int) -> Floats:
    """Columns whose outer products add up as those of n points do: √n·m, then Bartlett's triangle.

    With n ≤ d the triangle is cut to n - 1 columns, and the Wishart is singular.
    """
    *batch, d = theta.shape
    width = min(n, d + 1)
    root = np.zeros((*batch, d, width))
    rows, columns = np.tril_indices(d, 0, width)
    root[..., rows, columns] = rng.standard_normal((*batch, len(rows)))
    root[..., :1] += float(n) ** 0.5 * theta[..., None]
    later = np.arange(1, width)
    root[..., later - 1, later] = np.sqrt(rng.chisquare(float(n) - later, (*batch, len(later))))
    return root
