"""Question 2.1: build the packings, and measure them."""

import math
from collections.abc import Iterator

from scipy.spatial.distance import pdist
from scipy.special import betainc

from boundlab import Approx, Draw, InputError, Values, experiment, search, solvers, table
from boundlab.solvers.inputs import Floats

from ...theory.minimax import packing, theorem
from ...theory.minimax.packing import t
from ...theory.minimax.symbols import M, alpha, d, kl_joint, n_l, n_u, s, separation, worth
from ..common import at
from .testing import hypotheses
from .trials import labelled_kl


def small_spheres(draw: Draw) -> Values:
    angle = draw.real("t", 0.5, math.pi / 2 - 1e-9)
    return {d: draw.integer("d", 2, 6), t: angle, "seed": draw.integer("seed", 0, 10**6)}


@search(packing.packing_size["the size"], over=small_spheres, instances=120)
def maximal_packings(d: int, t: float, seed: int) -> Values | None:
    try:
        return {M: len(solvers.maximal_packing(d - 1, t, seed=seed))}
    except InputError:  # too many points to build
        return None


def any_sphere(draw: Draw) -> Values:
    return {d: draw.integer("d", 2, 60), t: draw.real("t", 0.05, math.pi / 2 - 1e-9)}


@search(packing.packing_size["the area of a cap"], over=any_sphere, instances=200)
def cap_areas(d: int, t: float) -> Values:
    """A uniform direction's squared sine with a fixed one has a beta law."""
    share = betainc((d - 2) / 2, 1 / 2, math.sin(t) ** 2) / 2
    return {packing.cap_share: Approx(share, 1e-6 * share)}


def caps(draw: Draw) -> Values:
    return {
        d: draw.integer("d", 2, 12),
        s: draw.real("s", 0.01, 10, log=True),
        alpha: draw.real("alpha", 0, 1),
        "seed": draw.integer("seed", 0, 10**6),
    }


@search(packing.packing_geometry["on real packings"], over=caps, instances=100)
def cap_distances(d: int, s: float, alpha: float, seed: int) -> Values:
    directions = solvers.sphere_packing(d - 1, 0.5, 16, seed=seed)
    means = solvers.cap_packing(directions, s, alpha)
    return {separation: pdist(means).min(), packing.spacing: pdist(directions).min()}


@table(packing.packing_geometry)
def rim() -> Values:
    means = solvers.cap_packing(solvers.maximal_packing(2, float(theorem.angle)), 1, 0.6)
    return dict(zip(("height", "across", "along"), means.T, strict=True))


SAMPLES = {d: 6, s: 1, n_l: [4**k for k in range(8)], n_u: n_l}


@experiment(theorem.cap_beats_sphere["on the cap"], grid=SAMPLES, full={d: [3, 6, 20]})
def best_cap(d: int, s: float, n_l: int, n_u: int) -> Values:
    count = len(hypotheses("cap and centre", d, s, 1)[0])
    N = at(worth, s=s, n_l=n_l, n_u=n_u)
    best = at(theorem.by_alpha.best, G=math.log(count / 2), N=N, s=s)
    return hypotheses("cap and centre", d, s, best)[1]


@experiment(theorem.cap_beats_sphere["on the whole sphere"], grid=SAMPLES, full={d: [3, 6, 20]})
def whole_sphere(d: int, s: float) -> Values:
    return hypotheses("sphere and origin", d, s, 1)[1]


@table(theorem.cap_beats_sphere)
def brackets() -> Iterator[Values]:
    for labels in (2**k for k in range(11)):
        for name, measures in (
            ("cap", best_cap(6, 0.5, labels, 0)),
            ("sphere", whole_sphere(6, 0.5)),
        ):
            named = {str(symbol): number for symbol, number in measures.items()}
            bracket = at(theorem.bracket, n_l=labels, n_u=0, **named)
            yield {"packing": name, "n_l": labels, "bracket": bracket}


def packing_and_reference(draw: Draw) -> Values:
    dimension, count = draw.integer("d", 2, 5), draw.integer("points", 2, 12)
    directions = solvers.sphere_packing(dimension, 0.5, count, seed=draw.rng())
    norm, offset = draw.real("s", 0.1, 1), draw.reals("offset", -0.5, 0.5, dimension)
    return {"means": norm * directions, "reference": norm * (directions.mean(axis=0) + offset)}


@search(theorem.cap_beats_sphere["no reference helps"], over=packing_and_reference, instances=300)
def any_reference(means: Floats, reference: Floats) -> Values | None:
    if len(means) < 2:
        return None
    return {separation: pdist(means).min(), kl_joint: labelled_kl(means, reference)}
