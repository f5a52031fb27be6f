"""Nyström's method on three kernels. Its error is estimated by halving the number of nodes."""

from collections.abc import Iterator
from functools import lru_cache, partial

import numpy as np
from scipy.special import roots_hermitenorm

from boundlab import Approx, Draw, Values, experiment, search, solvers, table
from boundlab.solvers.inputs import Floats, Ints, as_number

from ...theory.stability.mercer import (
    N,
    by_examples,
    by_features,
    eigenvalue,
    gram_norm,
    k,
    m,
    q,
    rkhs_norm,
    series,
    spectral_norm,
    spectrum,
    truncation,
)
from ...theory.stability.symbols import lam
from .samples import ROUNDING

NODES = 512
RESOLVED = NODES // 8  # eigenfunctions that both sets of nodes follow closely
UNIT_INTERVAL = np.linspace(0, 1, 129)


@lru_cache(maxsize=16)
def solved(name: str, parameter: float, nodes: int = NODES) -> solvers.Spectrum:
    """The parameter is the support's length, q, or the order."""
    if name == "Gaussian":
        kernel = partial(solvers.gaussian_kernel, length=np.sqrt(parameter))
        return solvers.nystrom(kernel, *roots_hermitenorm(nodes))
    if name == "Brownian":
        trapezoid = np.r_[0.5, np.ones(nodes - 1), 0.5]
        return solvers.nystrom(solvers.min_kernel, np.linspace(0, parameter, nodes + 1), trapezoid)
    kernel = partial(solvers.sobolev_kernel, order=int(parameter))
    return solvers.nystrom(kernel, np.arange(nodes) / nodes)


def ranked(name: str, parameter: float, rank: int) -> Values:
    """The error is the largest move of any eigenvalue, since one alone may stand still by luck."""
    fine, coarse = (solved(name, parameter, nodes).eigenvalues for nodes in (NODES, NODES // 2))
    fine, coarse = (np.pad(values, (0, NODES + 1 - len(values))) for values in (fine, coarse))
    error = np.abs(fine - coarse).max() + ROUNDING
    return {eigenvalue: Approx(fine[min(rank - 1, NODES)], error)}


@experiment(spectrum["Brownian"], grid={k: range(1, 11)}, full={k: range(1, 21)})
def brownian_spectrum(k: int) -> Values:
    return ranked("Brownian", 1, k)


@experiment(spectrum["Gaussian"], grid={k: range(1, 11), q: [0.2025, 1]}, full={k: range(1, 21)})
def gaussian_spectrum(k: int, q: float) -> Values:
    return ranked("Gaussian", as_number("q", q, ge=0.01), k)  # narrower than that, nodes miss it


@experiment(
    spectrum["periodic Sobolev"],
    grid={k: range(1, 11), m: [1, 2]},
    full={k: range(1, 16)},
)
def sobolev_spectrum(k: int, m: int) -> Values:
    return ranked("periodic Sobolev", m, k)


def residual(found: solvers.Spectrum, terms: int, x: Floats) -> Floats:
    """The kernel, less the first terms of its series."""
    features = found.features(x)[:, :terms]
    return np.asarray(np.subtract(found.kernel(x, x), features @ features.T))


def truncated(name: str, parameter: float, terms: int) -> Values:
    fine, coarse = (
        np.abs(residual(solved(name, parameter, nodes), terms, UNIT_INTERVAL)).max()
        for nodes in (NODES, NODES // 2)
    )
    unresolved = (terms > RESOLVED) / NODES  # more than the whole tail beyond the last node's term
    return {truncation: Approx(fine, abs(fine - coarse) + unresolved + ROUNDING)}


@experiment(series["Brownian tail"], grid={N: [1, 2, 4, 8, 16, 32]})
def brownian_series(N: int) -> Values:
    return truncated("Brownian", 1, N)


@experiment(series["Sobolev tail"], grid={N: [2, 3, 5, 9, 17, 33]})
def sobolev_series(N: int) -> Values:
    return truncated("periodic Sobolev", 1, N)


@experiment(series["support matters"], grid={N: [1, 2, 4, 8, 16, 32]})
def half_supported_series(N: int) -> Values:
    return truncated("Brownian", 0.5, N)


@table(spectrum)
def eigenfunctions() -> Iterator[Values]:
    places = {"Brownian": UNIT_INTERVAL, "Gaussian": 6 * UNIT_INTERVAL - 3}
    for name in ("Brownian", "Gaussian", "periodic Sobolev"):
        x = places.get(name, UNIT_INTERVAL)
        for rank, values in enumerate(solved(name, 1).eigenfunctions(x).T[:4], start=1):
            yield {"kernel": name, k: rank, "x": x, "value": values * np.sign(values[5])}


@table(series)
def diagonals() -> Iterator[Values]:
    """The residual is positive semidefinite, so it is largest on its diagonal."""
    for support in (1, 0.5):
        for terms in (1, 3, 9):
            left = residual(solved("Brownian", support), terms, UNIT_INTERVAL).diagonal()
            yield {"support": support, N: terms, "x": UNIT_INTERVAL, "residual": left}


def finite_measures(draw: Draw) -> Values:
    """Atoms that keep their distance, so that no eigenvalue is lost to rounding."""
    atoms, size = draw.integer("atoms", 1, 7), draw.integer("n", 1, 6)
    return {
        "kernel": draw.choice("kernel", ["Brownian", "Gaussian"]),
        "spacings": draw.reals("spacings", 0.7, 2, atoms),
        "masses": draw.reals("masses", 0.01, 1, atoms, log=True),
        "seen": draw.integers("seen", 0, atoms - 1, size),
        "y": draw.reals("y", -1, 1, size),
        lam: draw.real("lam", 0.01, 10, log=True),
    }


@search(rkhs_norm, over=finite_measures, instances=200)
def two_definitions(
    kernel: str, spacings: Floats, masses: Floats, seen: Ints, y: Floats, lam: float
) -> Values:
    K = solvers.min_kernel if kernel == "Brownian" else solvers.gaussian_kernel
    atoms = spacings.cumsum()
    found, fit = solvers.nystrom(K, atoms, masses), solvers.tikhonov(atoms[seen], y, lam, K)
    f, features = fit.predict(atoms), found.features(atoms)
    components = (f * masses / masses.sum()) @ found.eigenfunctions(atoms)
    weights = solvers.elastic_net(features[seen], y, len(y) * lam, alpha=0)
    rounding = ROUNDING * found.eigenvalues[0] / found.eigenvalues[-1] * (1 + 1 / lam)
    return {
        spectral_norm: Approx((components**2 / found.eigenvalues).sum(), rounding),
        gram_norm: fit.coefficients @ fit.fitted,
        by_features: Approx(features[0] @ weights, rounding),
        by_examples: f[0],
    }
