"""The references and symbolic families of the quantization claims, against the real solvers."""

from itertools import combinations

import numpy as np
import pytest
import sympy as sp
from boundlab.simulations.online import centres, packing, streams
from boundlab.theory.online import quantization as q
from boundlab.theory.online import symbols as s
from boundlab.theory.online.conclusion import mistakes

from boundlab.solvers import online_harmonic


@pytest.mark.parametrize("k", [1, 2, 3, 7])
def test_the_least_distortion_on_a_line_is_that_of_the_best_partition(k):
    x = np.random.default_rng(k).random(7)
    partitions = (np.split(np.sort(x), cuts) for cuts in combinations(range(1, 7), k - 1))
    best = min(max(map(np.ptp, cells)) for cells in partitions) / 2
    assert centres.least_distortion(x, k) == pytest.approx(best)


@pytest.mark.parametrize(("shape", "r", "cover"), [("cube", 0.45, 0.3), ("torus", 0.2, 0.1)])
def test_a_packing_wraps_round_the_torus_only(shape, r, cover):
    values = packing.farthest_first(np.array([[0], [0.6], [0.9]]), 2, shape)
    assert (values[q.r], values[q.cover]) == pytest.approx((r, cover))


@pytest.mark.parametrize("T", [1, 1000])
def test_the_shrunk_pair_is_what_the_solver_measures(T):
    measured = centres.moved_laplacian(np.array([[0], [1 / T]]), k=1, bandwidth=1 / T)
    family = centres.shrunk_pair(sp.Integer(T))
    for symbol in (q.Delta_L, q.R, q.M, q.c):
        assert measured[symbol] == pytest.approx(float(family[symbol]))


def test_a_stream_of_one_class_is_what_the_solver_measures():
    family = streams.one_class(sp.Integer(30))
    X, gamma = np.random.default_rng(0).random((30, 2)), float(family[s.gamma])
    scores = online_harmonic(X, np.ones(30), 4, bandwidth=0.3, gamma=gamma, c_u=0.1)
    assert np.mean((scores - 1) ** 2) == pytest.approx(float(family[s.total]))


@pytest.mark.parametrize("data", streams.DATA)
def test_each_error_lies_below_both_of_its_bounds(data):
    values = streams.three_errors(data, n_l=6, n_u=30, k=8, gamma=1, c_u=0.1)
    for error in (s.transductive, s.online, s.quantization):
        assert 0 < values[error] <= min(values[f"{error}_bound"], values[f"{error}_trivial"])


def test_enough_centres_leave_no_quantization_error():
    values = streams.three_errors("moons", n_l=6, n_u=30, k=40, gamma=1, c_u=0.1)
    assert values[s.quantization] == values[q.mean_change] == 0


def test_the_signs_are_right_while_the_squared_error_is_near_one():
    values = streams.schedules(n_l=256, gamma=8, c_u=0.1)
    assert values["floor"] == pytest.approx(64 / 81)
    assert values["floor"] < values[s.total] < 1
    assert values[mistakes] <= 0.01
