import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from boundlab.montecarlo.intervals import approximate, betting, clopper_pearson
from boundlab.montecarlo.moments import Moments
from tests.studies import calibration


def coins(hits, count):
    return Moments.of((np.arange(count) < hits).astype(float))


@given(st.lists(st.floats(-1e3, 1e3), min_size=2), st.data())
def test_moments_add_like_their_samples(values, data):
    values, cut = np.array(values) + 1e6, data.draw(st.integers(1, len(values) - 1))
    merged = Moments.of(values[:cut]) + Moments.of(values[cut:])
    assert merged.mean == pytest.approx(values.mean())
    assert merged.squares == pytest.approx(values.var() * len(values), abs=1e-5)
    assert (merged.least, merged.most) == (values.min(), values.max())


@pytest.mark.parametrize("hits", [0, 1, 37, 200])
def test_clopper_pearson_matches_scipy(hits):
    reference = stats.binomtest(hits, 200).proportion_ci(0.998)
    assert clopper_pearson(coins(hits, 200), 0.001) == pytest.approx(tuple(reference))


@pytest.mark.parametrize("p", [0.002, 0.03, 0.5, 0.99])
@pytest.mark.parametrize("interval", [lambda s, a: betting(s, a, (0, 1)), approximate])
def test_exact_chance_of_missing_a_coin_is_within_alpha(interval, p):
    count, alpha = 400, 0.005
    ends = np.array([interval(coins(hits, count), alpha) for hits in range(count + 1)])
    chances = stats.binom.pmf(np.arange(count + 1), count, p)
    assert chances[ends[:, 0] > p].sum() <= alpha
    assert chances[ends[:, 1] < p].sum() <= alpha


def test_betting_excludes_only_means_against_which_a_gambler_grows_rich():
    values = np.random.default_rng(0).beta(1, 20, 500)
    low, _ = betting(Moments.of(values), 0.01, (0, 1))
    stakes = 0.95 * 0.5 ** np.arange(24)[:, None]
    wealth = np.prod(1 + stakes * (values - low) / low, axis=1).mean()
    assert wealth >= 100
    assert values.mean() - low < 5 * stats.sem(values)


def test_identical_trials_give_no_approximate_interval():
    assert approximate(coins(0, 10_000), 0.01) == (-math.inf, math.inf)


@pytest.mark.parametrize("scenario", [*calibration.scenarios()], ids=lambda scenario: scenario.name)
def test_calibration_in_brief(scenario):
    true, false = scenario.verdicts(range(6))
    assert true["error"] + false["error"] == 0
    assert true["contradicted"] + false["supported"] <= 1  # of 18 to 36, at a budget of 0.01
