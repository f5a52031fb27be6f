import numpy as np
import pytest
from boundlab.simulations.quantization import samples, selection
from boundlab.simulations.quantization.laws import Atoms, Blobs
from boundlab.theory.quantization import margin
from boundlab.theory.quantization.linder import linder
from boundlab.theory.quantization.symbols import M, d, excess, k, n

import boundlab
from boundlab import solvers


@pytest.fixture
def rng():
    return np.random.default_rng(0)


@pytest.mark.parametrize(
    ("name", "sides"),
    [
        ("small-lemma-as-printed", ("0.93643", "0.93497")),
        ("concentration-as-printed", ("0.5 ", "0.135")),
    ],
)
def test_the_stored_witnesses(name, sides):
    [result] = boundlab.verify(f"quantization.{name}", jobs=1)
    assert all(side in result.evidence[0].summary for side in sides)


@pytest.mark.parametrize("law", [Blobs(3, 2), Blobs(3, 2, fill=0.4)])
def test_the_exact_risk_of_blobs_against_a_large_sample(law, rng):
    centers, sample = np.array([-1.5, -0.9, 1.0]), law.sample(rng, 1, 400_000).T
    assert law.risk(centers) == pytest.approx(solvers.distortion(sample, centers[:, None]), 0.01)


def test_the_distance_to_the_uniform_law_against_a_fine_grid(rng):
    sample, grid = rng.uniform(-2, 2, (1, 7)), Blobs(70_000, 2).middles
    distance = samples.distance_to_uniform(sample, 2)[0]
    assert distance == pytest.approx(solvers.wasserstein2(sample[0], grid))


@pytest.mark.parametrize("m", [2, 4])
def test_the_pairs_formula_is_exact_kmeans_on_the_unit_sphere(m, rng):
    points = np.kron(np.eye(m), [[3**0.5 / 2, 0.5], [3**0.5 / 2, -0.5]])
    masses = samples.pair_masses(m, 10_000)
    counts = rng.multinomial(10_000, masses.ravel(), 40)
    exact = Atoms(points, masses.ravel()).erm_excess(counts, 3 * m // 2)
    assert samples.pairs_excess(masses, counts.reshape(40, m, 2)) == pytest.approx(exact)


def test_linders_bound_is_about_a_thousand_times_loose_on_uniform_data(rng):
    measured = samples.uniform.function(rng, 2000, n=100, k=2, M=1)[excess].mean()
    bound = linder["bound"].statement.rhs.subs({n: 100, k: 2, d: 1, M: 1})
    assert float(bound) / measured == pytest.approx(1000, rel=0.15)


def test_the_constant_of_the_fast_rate_with_three_codepoints(rng):
    measured = samples.uniform.function(rng, 3000, n=2048, k=3, M=0.5)[excess].mean()
    assert 2048 * measured == pytest.approx((2 * 9 + 1) / (36 * 9), rel=0.07)


def test_both_constants_of_quadratic_growth_are_sharp():
    ratio = margin.growth / margin.squared_distance
    assert ratio.subs({margin.c_1: 0, margin.c_2: 0}) == pytest.approx(0.5)
    least = min(ratio.subs({margin.c_1: -1, margin.c_2: c}) for c in np.linspace(0, 0.5, 51))
    assert 0.217 < least < 0.218


def test_the_excess_of_each_method_on_the_mixture(rng):
    runs = [selection.four_gaussians.function(rng, 5000) for _ in range(6)]
    means = {str(name): np.mean([run[name] for run in runs]) for name in runs[0]}
    excesses = [means[name] for name in ("kmeans", "plain", "adaptive", "tuned")]
    assert excesses == pytest.approx([0.237, 0.164, 0.028, 0.028], rel=0.15)


def test_the_mixtures_excess_against_fresh_points(rng):
    law, (X, fitted) = selection.mixture(), selection.mixture_sample(rng, 2000)
    fresh, _ = selection.mixture_sample(rng, 20_000)
    held_out = solvers.distortion(fresh, fitted) - solvers.distortion(fresh, law.points)
    assert law.risk(fitted) == pytest.approx(held_out, rel=0.07)
    assert X.shape == (2000, 300)
    assert law.points[3, [0, 1, 29, 30]] == pytest.approx([3, -2.9, -0.1, 0])
