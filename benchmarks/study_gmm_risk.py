"""The study behind ``minimax.rate-attained``, against a plain loop that draws the data."""

from collections.abc import Iterator

import numpy as np

import boundlab
from boundlab.evidence import Cell
from boundlab.solvers.inputs import Floats

from .harness import Comparison
from .mixtures import from_data

CLAIM = "minimax.rate-attained"
# The claim's own sizes are fifty times larger, and would take the loop a quarter of an hour.
SETTINGS = {"d": [20], "n_l": [500], "n_u": [20_000], "s": [0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 1]}
ESTIMATORS = ("supervised", "spectral")


def verified() -> list[Cell]:
    [simulation] = boundlab.verify(CLAIM, settings=SETTINGS, jobs=1)[CLAIM].simulations(
        part="the switch"
    )
    return simulation.cells


def errors_by_loop(trials: int, d: int, s: float, n_l: int, n_u: int) -> Floats:
    rng, theta = np.random.default_rng(0), s * np.eye(d)[0]
    return np.linalg.norm([from_data(rng, theta, n_l, n_u) - theta for _ in range(trials)], axis=2)


def agree(cells: list[Cell], loops: list[Floats]) -> bool:
    """Whether each pair of means is within four standard errors."""
    return all(
        abs(ours.mean - theirs.mean())
        < 4 * np.hypot(ours.standard_error, theirs.std() / len(theirs) ** 0.5)
        for cell, errors in zip(cells, loops, strict=True)
        for ours, theirs in zip(map(cell.outputs.get, ESTIMATORS), errors.T, strict=True)
    )


def comparisons() -> Iterator[Comparison]:
    cells = verified()
    yield Comparison(
        f"Three regimes of the mixture's risk, {sum(cell.trials for cell in cells):,} trials",
        verified,
        {"NumPy loop": lambda: [errors_by_loop(cell.trials, **cell.settings) for cell in cells]},
        agree,
        target=10,
    )
