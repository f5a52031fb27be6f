"""k-means on samples from four laws, with exact excess risks. The estimation bounds share them."""

import numpy as np
from numpy.random import Generator

from boundlab import InputError, Values, experiment, solvers
from boundlab.solvers.inputs import Floats, Ints, as_count

from ...theory.quantization import symbols as s
from ...theory.quantization.biau import biau, radius, worst_case
from ...theory.quantization.linder import drift, linder
from ...theory.quantization.margin import fast_rate
from ...theory.quantization.transport import W, empirical_wasserstein, small_lemma
from .laws import Atoms, Blobs, on_sphere

MOST_NUMBERS = 10**6  # in one sample that is drawn point by point
BLOB_FILL = 1 / 3


def distance_to_uniform(samples: Floats, M: float) -> Floats:
    """W2 from each row to the uniform law on [-M, M]: the i-th point takes the i-th slice."""
    slices = Blobs(samples.shape[1], M)
    gaps = np.sort(samples) - slices.middles
    return np.asarray(np.sqrt((gaps**2).mean(axis=1) + slices.reach**2 / 3))


@experiment(
    linder["bound"],
    small_lemma["in the mean"],
    fast_rate["fast without a margin"],
    grid={s.n: [64, 256, 1024, 4096], s.k: 2, s.M: 1},
    full={s.n: [64, 256, 1024, 4096, 16384], s.k: [2, 3]},
    trials=(2000, 64_000),
    batch=50,
)
def uniform(rng: Generator, trials: int, n: int, k: int, M: float) -> Values:
    law = Blobs(k, M)
    samples = law.sample(rng, trials, as_count("n", n, le=MOST_NUMBERS))
    return {s.excess: law.erm_excess(samples), W: distance_to_uniform(samples, M), s.d: 1}


@experiment(
    empirical_wasserstein["on a segment"],
    grid={s.n: [1, 4, 16, 64], s.M: 0.5},
    full={s.n: [4**i for i in range(6)]},
    batch=200,
)
def segment(rng: Generator, trials: int, n: int, M: float) -> Values:
    samples = Blobs(1, M).sample(rng, trials, as_count("n", n, le=10**5))
    return {W: distance_to_uniform(samples, M)}


@experiment(
    fast_rate["rate"],
    grid={s.n: [64, 256, 1024], s.k: [2, 4], s.M: 1},
    full={s.n: [128, 512, 2048, 8192], s.k: [2, 4, 8]},
    trials=(2000, 64_000),
    batch=50,
)
def blobs(rng: Generator, trials: int, n: int, k: int, M: float) -> Values:
    law = Blobs(k, M, BLOB_FILL)
    return {s.excess: law.erm_excess(law.sample(rng, trials, as_count("n", n, le=MOST_NUMBERS)))}


def drifting_law(n: int, M: float) -> Atoms:
    tilt = float(drift) / n**0.5 * np.array([1, 0, -1])
    return Atoms(M * np.array([[-1.0], [0.0], [1.0]]), 1 / 3 + tilt)


@experiment(
    linder,
    biau["by contraction"],
    grid={s.n: [2**6, 2**9, 2**12, 2**15, 2**18, 2**21], s.M: 1},
    full={s.n: [4**i for i in range(3, 14)]},
    trials=(16_000, 512_000),
    batch=16_000,
)
def drifting_atoms(rng: Generator, trials: int, n: int, M: float) -> Values:
    law = drifting_law(n, M)
    return {s.excess: law.erm_excess(rng.multinomial(n, law.masses, trials), 2), s.k: 2, s.d: 1}


@experiment(
    biau["bound"],
    biau["by contraction"],
    biau["any dimension"],
    grid={s.d: [2, 20, 200, 2000], s.n: 128, s.M: 1},
    full={s.d: [2, 6, 20, 60, 200, 600, 2000], s.n: [128, 500]},
    trials=(50, 12_800),
    batch=20,
)
def two_spheres(rng: Generator, trials: int, n: int, d: int, M: float) -> Values:
    """The spheres are further apart than they are wide, so each is one cell."""
    as_count("n times d", n * d, le=MOST_NUMBERS)
    middles = M * (1 - float(radius)) * np.outer([-1, 1], np.arange(d) == 0)
    X = M * float(radius) * on_sphere(rng.standard_normal((trials, n, d)))
    X[..., 0] += rng.choice(middles[:, 0], (trials, n))
    centers = solvers.kmeans(X, min(2, n), restarts=2, seed=rng).centers
    rival = linder["bound"].statement.rhs.xreplace({s.n: n, s.d: d, s.M: M, s.k: 2})
    return {s.excess: Atoms(middles, np.full(2, 0.5)).risk(centers), s.k: 2, "linder": float(rival)}


def pair_masses(m: int, n: int) -> Floats:
    """The masses (m, 2) of the atoms of m pairs. The first half of the pairs are the heavy ones."""
    delta = (m / n) ** 0.5 / 2
    return np.asarray(np.repeat([1 + delta, 1 - delta], m).reshape(m, 2) / (2 * m))


def pairs_excess(masses: Floats, counts: Ints) -> Floats:
    """The excess of exact k-means, k = 3m/2, on m far-apart pairs of atoms at distance 1.

    A pair gets one codepoint or two. The half whose merging costs the sample least are merged.
    """
    share = counts[..., 0] / counts.sum(axis=-1)
    half = len(masses) // 2
    merged = np.argsort(share * counts[..., 1], axis=-1)[:, :half]
    costs = masses[:, 0] * (1 - share) ** 2 + masses[:, 1] * share**2
    best = masses[half:].sum() / 4
    return np.asarray(np.take_along_axis(costs, merged, axis=-1).sum(axis=-1) - best)


def _orthogonal_pairs(rng: Generator, trials: int, n: int, k: int, M: float) -> Values:
    if k % 3:
        raise InputError(f"the orthogonal pairs need k to be a multiple of 3, not {k}")
    masses = pair_masses(2 * as_count("k", k, le=3000) // 3, n)
    counts = rng.multinomial(n, masses.ravel(), trials).reshape(trials, -1, 2)
    return {s.excess: M**2 * pairs_excess(masses, counts)}


@experiment(
    worst_case["lower bound"],
    worst_case["rate in n"],
    grid={s.n: [2**18, 2**21, 2**24, 2**27], s.k: [3, 12], s.M: 1},
    full={s.k: [3, 12, 48]},
    trials=(2000, 64_000),
)
def pairs_over_n(rng: Generator, trials: int, n: int, k: int, M: float) -> Values:
    return _orthogonal_pairs(rng, trials, n, k, M)


@experiment(
    worst_case["rate in k"],
    grid={s.k: [12, 24, 48, 96, 192], s.n: 2**26, s.M: 1},
    full={s.k: [12, 24, 48, 96, 192, 384, 768]},
    trials=(2000, 64_000),
)
def pairs_over_k(rng: Generator, trials: int, n: int, k: int, M: float) -> Values:
    return _orthogonal_pairs(rng, trials, n, k, M)
