"""Small samples, codebooks and rules that map the one to the other."""

import itertools

import numpy as np

from boundlab import Approx, Draw, Values, search, solvers
from boundlab.solvers.inputs import Floats, Ints, as_count

from ...theory.quantization.risk import (
    R_Q,
    R_best,
    cost,
    cost_cells,
    nearest_neighbour,
    wasserstein_identity,
)
from ...theory.quantization.symbols import R
from .laws import losses

MOST_RULES = 10**5


def quantizers(draw: Draw) -> Values:
    n, k, d = draw.integer("n", 1, 5), draw.integer("k", 1, 3), draw.integer("d", 1, 3)
    n, k, d = as_count("n", n, le=16), as_count("k", k), as_count("d", d, le=1000)
    return {
        "X": draw.reals("X", -1, 1, (n, d)),
        "centers": draw.reals("centers", -1, 1, (k, d)),
        "rule": draw.integers("rule", 0, k - 1, n),
    }


def squares(X: Floats, Y: Floats) -> Floats:
    return np.asarray(((X[:, None] - Y) ** 2).sum(axis=2))


def every_rule(X: Floats, centers: Floats, rule: Ints) -> Values:
    as_count("the number of rules, k^n,", len(centers) ** len(X), le=MOST_RULES)
    table, points = squares(X, centers), range(len(X))
    rules = np.array(list(itertools.product(range(len(centers)), repeat=len(X))))
    return {
        R_Q: table[points, rule.astype(int)].sum() / len(X),
        R_best: table[points, rules].sum(axis=1).min() / len(X),
    }


def exact_rules(X: Floats, centers: Floats, rule: Ints) -> Values:
    return every_rule(X, centers, rule) | {R: losses(X, centers).sum() / len(X)}


@search(nearest_neighbour, over=quantizers, exact=exact_rules, instances=200)
def rules(X: Floats, centers: Floats, rule: Ints) -> Values:
    return every_rule(X, centers, rule) | {R: solvers.distortion(X, centers)}


def best_matching(X: Floats, Y: Floats) -> object:
    """W2 squared between two clouds of one size, by trying every permutation."""
    orders = np.array(list(itertools.permutations(range(as_count("n", len(X), le=7)))))
    return squares(X, Y)[range(len(X)), orders].sum(axis=1).min() / len(X)


def exact_transports(X: Floats, centers: Floats, rule: Ints) -> Values:
    nearest = squares(X, centers).argmin(axis=1)
    return {
        R: losses(X, centers).sum() / len(X),
        cost: best_matching(X, centers[rule.astype(int)]),
        cost_cells: best_matching(X, centers[nearest]),
    }


@search(wasserstein_identity, over=quantizers, exact=exact_transports, instances=150)
def transports(X: Floats, centers: Floats, rule: Ints) -> Values:
    def to_masses_of(labels: Ints) -> Approx:
        masses = np.bincount(labels, minlength=len(centers))
        value = solvers.wasserstein2(X, centers, y_weights=masses) ** 2
        return Approx(value, 1e-8 * value + 1e-15)

    fit = solvers.nearest_centers(X, centers)
    return {R: fit.distortion, cost: to_masses_of(rule), cost_cells: to_masses_of(fit.labels)}
