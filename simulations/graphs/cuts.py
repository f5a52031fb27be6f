"""Minimum cuts, against their definition and against enumeration."""

from collections.abc import Iterator
from itertools import product
from typing import Any

import numpy as np

from boundlab import Approx, Draw, Values, experiment, search, table
from boundlab.solvers import harmonic, laplacian, mincut
from boundlab.solvers.inputs import Floats, Ints, as_count

from ...theory.graphs import cuts
from .generators import labelled_graph, weights

MOST_ENUMERATED = 14  # unlabelled nodes


def penalty(W: Floats, f: Ints) -> Any:
    """Ω of a labelling, or of each row of several."""
    return (W * (f[..., :, None] - f[..., None, :]) ** 2).sum(axis=(-2, -1))


def completions(y: Ints) -> Ints:
    """Every labelling in ±1 that keeps the given labels."""
    as_count("the number of unlabelled nodes", np.sum(y == 0), ge=0, le=MOST_ENUMERATED)
    return np.array(list(product(*([label] if label else [1, -1] for label in y))))


def two_coloured_graph(draw: Draw) -> Values:
    size = draw.integer("nodes", 2, 8)
    return {"W": weights(draw, size), "f": 2 * draw.integers("f", 0, 1, size) - 1}


@search(cuts.cut_identity, over=two_coloured_graph, instances=200)
def three_ways(W: Floats, f: Ints) -> Values:
    return {
        cuts.Omega: penalty(W, f),
        cuts.cut: mincut(W, f).weight,  # with every node labelled, f is the only cut
        cuts.energy: Approx(f @ laplacian(W) @ f, 1e-14 * len(f) * W.sum()),  # its terms cancel
    }


@search(cuts.mincut_is_optimal, over=labelled_graph, instances=300)
def flow_and_enumeration(W: Floats, y: Ints) -> Values:
    f = mincut(W, y).labels
    return {
        cuts.Omega: penalty(W, f),
        cuts.least: min(penalty(W, rival) for rival in completions(y)),
        cuts.overruled: np.count_nonzero(y * (f - y)),
    }


def path_solutions(N: int) -> tuple[Ints, Floats]:
    """All minimum cuts of a unit path with opposite labels at its ends, and the harmonic scores."""
    y = np.array([1, *[0] * (N - 2), -1])
    labellings = completions(y)
    W = np.eye(N, k=1) + np.eye(N, k=-1)
    return labellings[penalty(W, labellings) == penalty(W, mincut(W, y).labels)], harmonic(W, y)


@experiment(cuts.six_solutions, grid={cuts.N: [3, 5, 7, 9, 11]})
def unit_path(N: int) -> Values:
    solutions, scores = path_solutions(N)
    return {
        cuts.solutions: len(solutions),
        cuts.departure: abs(solutions.mean(axis=0) - scores).max(),
    }


@table(cuts.six_solutions)
def seven_nodes() -> Iterator[Values]:
    solutions, scores = path_solutions(7)
    mean = solutions.mean(axis=0)
    for number, f in enumerate(solutions, start=1):
        yield {"cut": number, "node": np.arange(1, 8), "f": f, "mean": mean, "harmonic": scores}
