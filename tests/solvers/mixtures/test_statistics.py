import numpy as np
import pytest
from scipy import stats

from boundlab import InputError
from boundlab.solvers import gmm_statistics, random_directions, sample_gmm, sample_gmm_statistics
from boundlab.solvers.mixtures.eigen import leading_eigenpairs

TRIALS = 20_000


def from_points(theta, n_l, n_u, seed):
    return gmm_statistics(*sample_gmm(theta, n_l, n_u, seed=seed))


def risk(estimates, theta):
    return np.linalg.norm(estimates - theta, axis=1).mean()


@pytest.mark.parametrize("sampler", [sample_gmm_statistics, from_points])
def test_the_second_moment_is_not_a_central_wishart(sampler):
    """Both have the mean I + θθᵀ. At s = 1, n·Var S₁₁ is 6 here, and 8 for the Wishart."""
    n, theta = 20, np.tile([1.0, 0, 0], (TRIALS, 1))
    right = sampler(theta, 1, n, seed=0).second_moment
    wrong = stats.wishart(n, np.diag([2, 1, 1]) / n).rvs(TRIALS, random_state=0)
    for moments in right, wrong:
        np.testing.assert_allclose(moments.mean(axis=0), np.diag([2, 1, 1]), atol=0.02)
    np.testing.assert_allclose(n * right.var(axis=0), [[6, 2, 2], [2, 2, 1], [2, 1, 2]], rtol=0.06)
    assert n * wrong[:, 0, 0].var() == pytest.approx(8, rel=0.06)


@pytest.mark.parametrize("n_u", [1, 2, 4, 5, 30])
def test_the_sampler_has_the_law_of_raw_data_even_where_the_wishart_is_singular(n_u):
    theta = np.tile([0.6, -0.3, 0.9, 0.1], (TRIALS // 2, 1))
    exact, raw = sample_gmm_statistics(theta, 3, n_u, seed=1), from_points(theta, 3, n_u, seed=2)
    assert np.linalg.matrix_rank(exact.second_moment[0]) == min(n_u, 4)
    for feature in (
        lambda found: found.supervised[:, 2],
        lambda found: found.second_moment[:, 0, 2],
        lambda found: found.second_moment[:, 3, 3],
        lambda found: np.linalg.norm(found.spectral - theta, axis=1).round(9),
    ):
        assert stats.ks_2samp(feature(exact), feature(raw)).pvalue > 1e-4


@pytest.mark.parametrize(
    ("d", "n_l", "mean"),
    [(1, 1, 0.797884560802865), (3, 10, 0.504626504404032), (20, 2000, 0.0987582928826156)],
)
def test_the_supervised_error_is_a_scaled_chi(d, n_l, mean):
    theta = random_directions(TRIALS, d, seed=1)
    found = sample_gmm_statistics(theta, n_l, 0)
    assert risk(found.supervised, theta) == pytest.approx(mean, rel=0.025)
    assert not found.spectral.any()


@pytest.mark.parametrize("n_u", [10**4, 10**8, 10**22])
def test_the_spectral_error_follows_perturbation_theory_at_any_size(n_u):
    theta = random_directions(4000, 5, seed=1)
    errors = sample_gmm_statistics(theta, 100, n_u).spectral - theta
    assert float(n_u) * (errors**2).sum(axis=1).mean() == pytest.approx(6 / 4 + 4 * 2, rel=0.05)


@pytest.mark.parametrize(
    "spectrum", [[0, 0, 0], [3, 2, 1], [1, 1 - 1e-9, 0.5], [2, 2, 1], [1e90, 1, 0], [1e-90, 0, 0]]
)
def test_the_leading_eigenpair(spectrum):
    bases = stats.ortho_group.rvs(3, size=50, random_state=0)
    matrices = bases * spectrum @ bases.mT
    values, vectors = leading_eigenpairs(matrices)
    np.testing.assert_allclose(values, spectrum[0], rtol=1e-13)
    np.testing.assert_allclose(np.linalg.norm(vectors, axis=1), 1)
    residuals = np.einsum("rij,rj->ri", matrices, vectors) - values[:, None] * vectors
    assert abs(residuals).max() <= 1e-13 * spectrum[0]


@pytest.mark.parametrize(("s", "pick"), [(0, "zero"), (0.06, "supervised"), (0.5, "spectral")])
def test_the_switch_picks_by_regime(s, pick):
    found = sample_gmm_statistics(s * random_directions(3, 20), 10**4, 10**6)
    np.testing.assert_array_equal(found.switching(s), getattr(found, pick))


def test_the_switch_keeps_its_promise_where_all_three_rates_meet():
    """Here a switch by the bare rates would pick the spectral estimate, which errs too much."""
    theta, rate = random_directions(300, 40, seed=1), (40 / 83) ** 0.5
    found = sample_gmm_statistics(theta, 41, 42)
    assert risk(found.switching(1), theta) < 2 * rate < risk(found.spectral, theta)


def test_known_risks():
    theta = 0.5 * random_directions(4000, 10, seed=1)
    found = sample_gmm_statistics(theta, 200, 1000)
    risks = [risk(e, theta) for e in (found.supervised, found.spectral, found.weighted(0.5))]
    np.testing.assert_allclose(risks, [0.217, 0.236, 0.164], atol=0.005)


def test_a_batch_is_its_samples_one_by_one_wherever_the_labels_lie():
    X, y = sample_gmm(random_directions(4, 3), 5, 40)
    order = np.random.default_rng(0).permutation(45)
    batch = gmm_statistics(X[:, order], y[:, order])
    for i in range(4):
        alone = gmm_statistics(X[i].tolist(), y[i].astype(int))
        np.testing.assert_allclose(batch.weighted(1)[i], alone.weighted(1))


@pytest.mark.parametrize(
    "call",
    [
        lambda: sample_gmm_statistics([], 1, 1),
        lambda: sample_gmm_statistics([1, np.inf], 1, 1),
        lambda: sample_gmm_statistics([1e200], 1, 1),
        lambda: sample_gmm_statistics([1], 0, 1),
        lambda: sample_gmm_statistics([1], 1, 2.5),
        lambda: sample_gmm_statistics(np.ones(10**4), 1, 1),
        lambda: sample_gmm_statistics([1], 1, 1).switching(-1),
        lambda: sample_gmm([1], 0, 0),
        lambda: sample_gmm([1], 1, 10**9),
        lambda: gmm_statistics([[1], [2]], [0, 0]),
        lambda: gmm_statistics([[1], [2]], [1, 2]),
        lambda: gmm_statistics([[1], [2]], [1]),
        lambda: gmm_statistics(np.ones((2, 2, 1)), [[1, 0], [1, 1]]),
    ],
)
def test_bad_input(call):
    with pytest.raises(InputError):
        call()
