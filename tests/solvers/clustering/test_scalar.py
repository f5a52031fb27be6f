import itertools

import numpy as np
import pytest
from scipy import integrate, stats

from boundlab.errors import InputError
from boundlab.solvers import kmeans_1d, optimal_quantizer

# k: the least distortion of the normal law and of Laplace's, both of variance 1
OPTIMA = {
    1: (1.0, 1.0),
    2: (0.3633802276324187, 0.5),
    3: (0.19017403924790147, 0.26424111765711533),
    4: (0.11748184782932929, 0.17619488105404257),
    8: (0.03454776078850373, 0.05447598791394984),
    16: (0.009501008008191886, 0.015372527059868418),
    32: (0.0025046683556747993, 0.004102179987632282),
    64: (0.0006442396653172622, 0.0010609522882367107),
    256: (4.1185082867117485e-05, 6.80617396826381e-05),
}
LAWS = {
    "exponential": stats.expon(2, 3),
    "skewed": stats.skewnorm(5),
    "a pole": stats.gamma(0.5),
    "two poles": stats.beta(0.5, 0.5),
    "a kink": stats.triang(0.3),
    "two modes": stats.dweibull(3),
    "truncated": stats.truncnorm(-1, 4, loc=-7, scale=0.1),
    "lognormal": stats.lognorm(1),
    "Student": stats.t(3),
    "Pareto": stats.pareto(3.5),
}


def close(value):
    return pytest.approx(value, rel=1e-9, abs=0)


@pytest.mark.parametrize("k", OPTIMA)
def test_known_optima(k):
    normal, laplace = OPTIMA[k]
    assert optimal_quantizer(stats.norm(), k).distortion == close(normal)
    assert optimal_quantizer(stats.laplace(scale=0.5**0.5), k).distortion == close(laplace)
    assert optimal_quantizer(stats.uniform(), k).distortion == close(1 / (12 * k**2))


@pytest.mark.parametrize(("loc", "scale"), [(1.7e9, 1), (-3, 1e-12), (0, 1e100)])
def test_location_and_scale_cost_no_digits(loc, scale):
    result = optimal_quantizer(stats.norm(loc, scale), 2)
    assert result.distortion == close(OPTIMA[2][0] * scale**2)
    expected = loc + scale * np.sqrt(2 / np.pi) * np.array([-1, 1])
    np.testing.assert_allclose(result.centers, expected, rtol=1e-14)


@pytest.mark.parametrize("law", LAWS.values(), ids=LAWS)
def test_quadrature_confirms_the_centroids_and_the_distortion(law):
    result = optimal_quantizer(law, 5)
    centers, (low, high) = result.centers, law.support()
    edges = np.array([low, *(centers[1:] + centers[:-1]) / 2, high])
    np.testing.assert_allclose(result.masses, np.diff(law.cdf(edges)), rtol=1e-9)

    # Integrating over the quantiles' levels avoids the poles and the infinite cells.
    levels = law.cdf(np.union1d(edges, [0, 0.3]).clip(low, high))
    pieces = integrate.tanhsinh(law.ppf, levels[:-1], levels[1:], atol=1e-13).integral
    cells = np.searchsorted(law.cdf(edges), levels[:-1], side="right").clip(max=5) - 1
    means = np.bincount(cells, np.nan_to_num(pieces)) / result.masses
    np.testing.assert_allclose(centers, means, atol=1e-7 * law.std())
    explained = result.masses @ (centers - law.mean()) ** 2
    assert result.distortion + explained == close(law.var())


@pytest.mark.parametrize(
    "law",
    [
        stats.t(2.01),
        stats.pareto(2.05),
        stats.lognorm(4),
        stats.gamma(0.01),
        stats.beta(0.05, 0.1),
        stats.gamma(1e6),
        stats.weibull_min(0.2),
        stats.loguniform(1e-9, 1e9),
    ],
    ids=lambda law: f"{law.dist.name}{law.args}",
)
def test_extreme_laws_split_their_variance_exactly(law):
    distortions = []
    for k in (1, 2, 7, 50):
        result = optimal_quantizer(law, k)
        explained = result.masses @ (result.centers - law.mean()) ** 2
        assert result.distortion + explained == close(law.var())
        distortions.append(result.distortion)
    assert all(a > b for a, b in itertools.pairwise(distortions))


@pytest.mark.parametrize("k", [2, 3, 6, 11])
def test_the_optimum_is_global_on_a_law_with_gaps_and_many_modes(k):
    heights = np.array([5, 0, 0, 1, 9, 0, 2, 0, 0, 0, 0, 3])
    law = stats.rv_histogram((heights, np.arange(13)))
    fine = kmeans_1d((np.arange(12_000) + 0.5) / 1000, k, weights=heights.repeat(1000))
    expected = fine.distortion + 1e-6 / 12
    assert optimal_quantizer(law, k).distortion == pytest.approx(expected, rel=1e-5)


def test_a_symmetric_law_can_have_a_lopsided_optimum():
    law = stats.dgamma(0.3)
    assert optimal_quantizer(law, 2).distortion < 0.99 * (law.var() - 0.3**2)


def test_scipys_newer_laws_and_their_mixtures():
    assert optimal_quantizer(stats.Normal(mu=5, sigma=2), 8).distortion == close(4 * OPTIMA[8][0])
    apart = stats.Mixture([stats.Normal(mu=-40), stats.Normal(mu=40)])
    assert optimal_quantizer(apart, 8).distortion == close(OPTIMA[4][0])


@pytest.mark.parametrize(
    ("law", "k"),
    [
        *((law, 2) for law in (stats.cauchy(), stats.t(2), stats.pareto(1.5), stats.levy())),
        *((law, 2) for law in (stats.norm(0, -1), stats.norm(np.nan), stats.gamma(-1))),
        *((law, 2) for law in (stats.poisson(3), stats.gamma, stats.norm([0, 1]), "norm", None)),
        *((law, 2) for law in (stats.Binomial(n=5, p=0.5), stats.Normal(mu=[0, 1]), stats.Normal)),
        *((stats.norm(), k) for k in (0, 2.5, 10**6)),
    ],
)
def test_bad_input(law, k):
    with pytest.raises(InputError):
        optimal_quantizer(law, k)
