"""``python -m tests.studies.calibration [SEEDS [WORD]]``: how often is a verdict wrong?

Each scenario has a known truth, and goes through the real runner at a budget of 0.01. A claim on
its boundary should not be contradicted, and one false by 5%, or by 0.1 in an exponent, should not
be supported, more often than that.
"""

import math
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

import joblib
import numpy as np
import sympy as sp

from boundlab import Claim, E, Order, P, Rate, Tends, experiment, measured, variable
from boundlab.checks import Options
from boundlab.montecarlo.experiments import TRIALS_ONE_BY_ONE
from boundlab.running.driver import drive
from boundlab.running.examining import examine
from boundlab.running.workers import Workers
from boundlab.suite import Suite
from boundlab.tasks import together

BUDGET = 0.01
x, y, n = measured("x"), measured("y"), variable("n", gt=0)
SIZES = {n: [64, 256, 1024, 4096]}
SMALL = (250, 16_000)  # as few trials as the catalogue's slower experiments have
UNIT = {x: (0, 1)}


@dataclass(frozen=True)
class Scenario:
    """An experiment, with statements about it that are just true and slightly false."""

    name: str
    function: Callable[..., Any]
    true: list[Any]
    false: list[Any]
    options: dict[str, Any] = field(default_factory=dict)

    def verdicts(self, seeds: range) -> tuple[Counter[str], Counter[str]]:
        """The verdicts on the true statements, and on the false ones."""
        statements = enumerate(self.true + self.false)
        claims = [Claim(f"c{i}", "", statement, budget=BUDGET) for i, statement in statements]
        suite = Suite.of([claims, experiment(*claims, **self.options)(self.function)])
        counts: tuple[Counter[str], Counter[str]] = Counter(), Counter()
        for seed in seeds:
            inquiries = together(examine(claim, suite, Options(seed)) for claim in claims)
            for i, result in enumerate(drive(inquiries, Workers(jobs=1))):
                counts[i >= len(self.true)][result.label] += 1
        return counts


def mean(
    name: str, draw: Callable[..., Any], truth: float, of: Any = None, **options: Any
) -> Scenario:
    """The truth as an upper bound, a lower bound and a value; and each of those 5% off."""
    lhs = E(x) if of is None else of
    true = [lhs <= truth, lhs >= truth, sp.Eq(lhs, truth)]
    false = [lhs <= truth / 1.05, lhs >= truth / 0.95, sp.Eq(lhs, truth / 1.05)]
    return Scenario(name, lambda rng, trials: {x: draw(rng, trials)}, true, false, options)


def rate(name: str, draw: Callable[..., Any], **options: Any) -> Scenario:
    """A mean of exactly n^(-1/2), against exponents at the end of the tolerance and 0.1 off."""
    exact = {"along": n, "tolerance": 0, "reason": "the power law is exact"}
    true = [Rate(E(x), n**-0.5, **exact), Order(E(x), n**-0.55, along=n)]
    false = [Rate(E(x), n**-0.4, along=n), Order(E(x), n**-0.6, along=n)]
    options["grid"] = SIZES
    return Scenario(
        name, lambda rng, trials, n: {x: draw(rng, trials, n**-0.5)}, true, false, options
    )


def _spiked(rng: np.random.Generator, trials: int) -> Any:
    """A small error, and a rare sign flip that carries half of the mean."""
    return rng.uniform(0, 0.004, trials) + 0.996 * (rng.random(trials) < 0.002 / 0.996)


def scenarios() -> Iterator[Scenario]:
    many = {"trials": (16_000, 256_000), "batch": 16_000}
    most = {"trials": (128_000, 2_048_000), "batch": 128_000}
    yield mean("bounded mean, uniform", lambda r, t: r.random(t), 0.5, ranges=UNIT, trials=SMALL)
    yield mean("bounded mean, skewed", lambda r, t: r.random(t) ** 9, 0.1, ranges=UNIT, **many)
    yield mean("bounded mean, rare spikes", _spiked, 0.004, ranges=UNIT, **most)
    yield mean("probability 1/2", lambda r, t: r.random(t), 0.5, P(x < 0.5), **many)
    yield mean("probability 0.01", lambda r, t: r.random(t), 0.01, P(x < 0.01), **most)
    yield mean("no range, normal", lambda r, t: r.normal(1, 0.3, t), 1, trials=SMALL)
    yield mean("no range, chi-square", lambda r, t: r.normal(size=t) ** 2, 1, trials=SMALL)
    yield mean("no range, lognormal", lambda r, t: r.lognormal(0, 1.5, t), math.exp(1.125), **many)
    yield mean("no range, Pareto 2.5", lambda r, t: r.pareto(2.5, t), 2 / 3, **many)
    yield mean("no range, rare events", lambda r, t: r.random(t) < 0.001, 0.001, trials=SMALL)
    yield mean("no range, rare spikes", _spiked, 0.004, **many)
    yield mean("no range, rare spikes, few trials", _spiked, 0.004, trials=TRIALS_ONE_BY_ONE)
    yield Scenario(
        "two means, no range",
        lambda rng, trials: {x: rng.exponential(1, trials), y: rng.exponential(4, trials)},
        [2 * E(x) <= sp.sqrt(E(y)), 4 * E(x) >= E(y)],
        [2.1 * E(x) <= sp.sqrt(E(y)), 3.8 * E(x) >= E(y)],
        many,
    )
    near = {"along": n, "tolerance": 1 / 4096, "reason": "the mean is 1 + 1/n"}
    yield Scenario(
        "limit, no range",
        lambda rng, trials, n: {x: rng.exponential(1 + 1 / n, trials)},
        [Tends(E(x), 1, **near)],
        [Tends(E(x), 1 / 1.05, **near), Tends(E(x), 1 / 0.95, **near)],
        {"grid": SIZES, "trials": SMALL},
    )
    yield rate("rate, chi-square", lambda r, t, m: m * r.normal(size=t) ** 2, trials=SMALL)
    yield rate("rate, lognormal", lambda r, t, m: m * r.lognormal(-0.5, 1, t), trials=SMALL)
    yield rate("rate, rare events", lambda r, t, m: r.random(t) < m, trials=SMALL)
    yield rate("rate, bounded", lambda r, t, m: r.uniform(0, 2 * m, t), ranges=UNIT, trials=SMALL)


def main(seeds: int = 2000, word: str = "") -> int:
    chosen = [scenario for scenario in scenarios() if word in scenario.name]
    pool = joblib.Parallel(-1, return_as="generator")
    tallies = pool(joblib.delayed(scenario.verdicts)(range(seeds)) for scenario in chosen)
    print("| Scenario | True: contradicted | supported | False: supported | contradicted |")
    print("| --- " * 5 + "|")
    worst = 0.0
    for scenario, (true, false) in zip(chosen, tallies, strict=True):
        wrong = true["contradicted"] / true.total(), false["supported"] / false.total()
        right = true["supported"] / true.total(), false["contradicted"] / false.total()
        cells = (f"{w:.2%} | {r:.0%}" for w, r in zip(wrong, right, strict=True))
        print(f"| {scenario.name} | {' | '.join(cells)} |", flush=True)
        worst = max(worst, *wrong, true["error"] + false["error"])
    return int(worst > BUDGET)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:2]), *sys.argv[2:]))
