"""Laws under which the distortion of any codebook is known exactly."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from boundlab import solvers
from boundlab.solvers.inputs import Floats, Ints


@dataclass(frozen=True)
class Blobs:
    """Uniform on the middle ``fill`` of each of k equal parts of [-M, M]; at 1, on all of it."""

    k: int
    M: float
    fill: float = 1.0

    @cached_property
    def middles(self) -> Floats:
        """The optimal codebook."""
        return np.asarray(self.M * (2 * np.arange(self.k) + 1 - self.k) / self.k)

    @property
    def reach(self) -> float:
        return self.fill * self.M / self.k

    def sample(self, rng: np.random.Generator, trials: int, n: int) -> Floats:
        if self.fill == 1:
            return rng.uniform(-self.M, self.M, (trials, n))
        offsets = rng.uniform(-self.reach, self.reach, (trials, n))
        return np.asarray(rng.choice(self.middles, (trials, n)) + offsets)

    def risk(self, centers: Floats) -> Floats:
        """The distortion of each row of increasing centres: an integral over cells and blobs."""
        outer = np.full((*centers.shape[:-1], 1), np.inf)
        edges = np.concatenate([-outer, (centers[..., 1:] + centers[..., :-1]) / 2, outer], -1)
        ends = edges[..., None].clip(self.middles - self.reach, self.middles + self.reach)
        low, high = ends[..., :-1, :] - centers[..., None], ends[..., 1:, :] - centers[..., None]
        return np.asarray((high**3 - low**3).sum(axis=(-2, -1)) / (6 * self.k * self.reach))

    def erm_excess(self, samples: Floats) -> Floats:
        """The excess distortion of exact k-means on each sample."""
        centers = solvers.kmeans_1d(samples, min(self.k, samples.shape[1])).centers
        return self.risk(centers) - self.risk(self.middles)


@dataclass(frozen=True)
class Atoms:
    """A law with ``masses`` (m,) on a few ``points`` (m, d)."""

    points: Floats
    masses: Floats

    def risk(self, centers: Floats) -> Floats:
        """The distortion of a codebook (k, d), or of each in a batch (R, k, d)."""
        return np.asarray(losses(self.points, centers) @ self.masses)

    def erm_excess(self, counts: Ints, k: int) -> Floats:
        """The excess distortion of exact k-means on samples, given by their counts of each atom."""
        fitted = solvers.exact_kmeans(self.points, k, weights=counts).centers
        best = solvers.exact_kmeans(self.points, k, weights=self.masses).centers
        return self.risk(fitted) - self.risk(best)


def losses(points: Floats, centers: Floats) -> Floats:
    """Each point's squared distance to a codebook or a batch of them. It works on rationals too."""
    return np.asarray(((points - centers[..., None, :]) ** 2).sum(axis=-1).min(axis=-2))


def on_sphere(normals: Floats) -> Floats:
    """Scale the last axis to length 1, which makes independent normals uniform on the sphere."""
    return np.asarray(normals / np.sqrt(np.einsum("...p,...p", normals, normals))[..., None])
