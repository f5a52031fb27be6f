import tracemalloc

import numpy as np
import pytest
import sympy as sp

import boundlab
from boundlab import (
    Approx,
    Claim,
    E,
    InputError,
    Order,
    P,
    Part,
    Rate,
    Tends,
    experiment,
    measured,
    variable,
)

n, t = variable("n", integer=True, ge=1), variable("t")
x, y = measured("x"), measured("y")
SIZES = {n: [16, 64, 256, 1024]}


def run(statement, function, settings=None, **options):
    claim = Claim("c", "", statement)
    check = experiment(claim, **options)(function)
    return boundlab.verify(claim, check, jobs=1, settings=settings)["c"]


def uniform(rng, trials):
    return {x: rng.random(trials)}


def error_of_a_mean(rng, trials, n):
    return {x: abs(rng.normal(size=trials)) / np.sqrt(n)}


@pytest.mark.parametrize(
    ("statement", "verdict"),
    [
        (E(x) <= 0.5, "supported"),
        (sp.Eq(E(x), 0.5), "supported"),
        (E(x) <= 0.47, "contradicted"),
        (E(x) >= 0.53, "contradicted"),
        (E(x) < 0.5, "inconclusive"),
        (sp.Eq(E(x - 0.5), 0), "inconclusive"),
        (E(x) ** 2 <= E(x**2), "supported"),
        (abs(E(x) - 0.5) >= 0.1, "contradicted"),
        (P(x > 0.9) <= 0.1, "supported"),
        (P(x < 0.98) >= 0.99, "contradicted"),  # 1% off in the probability, 100% in its failure
    ],
    ids=str,
)
def test_bounds(statement, verdict):
    assert run(statement, uniform).verdict == verdict


@pytest.mark.parametrize(
    ("statement", "verdict"),
    [
        (Rate(E(x), n**-0.5, along=n), "supported"),
        (Rate(E(x), n**-0.25, along=n), "contradicted"),
        (Order(E(x), n**-0.25, along=n), "supported"),
        (Order(E(x), 1 / n, along=n), "contradicted"),
        (Order(1 / n, E(x), along=n), "supported"),
        (Order(n**-0.25, E(x), along=n), "contradicted"),
        (Tends(sp.sqrt(n) * E(x), sp.sqrt(2 / sp.pi), along=n), "supported"),
        (Tends(sp.sqrt(n) * E(x), 1, along=n), "inconclusive"),
        (Tends(sp.sqrt(n) * E(x), 1, along=n, tolerance=0, reason="exact"), "contradicted"),
        (
            Tends(sp.sqrt(n) * E(x), 1, along=n, tolerance=0, reason="large n", start=1e4),
            "inconclusive",
        ),
    ],
)
def test_rates_and_limits(statement, verdict):
    assert run(statement, error_of_a_mean, grid=SIZES).verdict == verdict


def test_a_misfit_that_fades_does_not_contradict_a_rate():
    result = run(Order(x, 1 / n, along=n), lambda n: {x: 1 / (n + 100)}, grid=SIZES)
    assert result.verdict == "inconclusive"


@pytest.mark.parametrize("order", [1 / n, n])
def test_close_sizes_decide_no_rate(order):
    result = run(Rate(x, order, along=n), lambda n: {x: 1 / n}, grid={n: [8, 9, 30]})
    assert result.verdict == "inconclusive"


def test_an_assumption_binds_a_setting_that_the_statement_does_not_name():
    claim = Claim("c", "", {"measured": x <= 0.01, "symbolic": n**2 >= n}, given=[n >= 500])
    shrinking = experiment(claim, grid={n: [5, 500]})(lambda n: {x: 1 / n})
    assert boundlab.verify(claim, shrinking)["c"].verdict == "supported"
    with pytest.raises(InputError, match="n >= 500"):
        boundlab.verify(claim, shrinking, settings={n: [5]})

    sizes = boundlab.search(claim, over=lambda draw: {"n": draw.integer("n", 1, 2000)})
    assert boundlab.verify(claim, sizes(shrinking.function))["c"].verdict == "supported"


def test_memory_does_not_grow_with_the_trials():
    peaks = []
    for trials in (250_000, 250_000, 5_000_000):
        tracemalloc.start()
        result = run(E(x) <= 0.6, uniform, trials=(trials, trials), batch=50_000)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert result.simulations()[0].cells[0].trials == 5_000_000
    assert peaks[2] < 2 * peaks[1]


def test_a_setting_may_be_named_like_a_python_keyword():
    lam = variable("lambda")
    result = run(sp.Eq(x, 2 * lam), lambda **cell: {x: 2 * cell["lambda"]}, grid={lam: [1, 3]})
    assert result.verdict == "supported"


def test_a_ratio_that_turns_upward_is_not_supported():
    result = run(Order(x, n**-0.5, along=n), lambda n: {x: 1 / n + 0.005}, grid=SIZES)
    assert result.verdict == "inconclusive"


def test_a_computation_is_judged_by_its_error_bound_and_gets_no_margin():
    assert run(x <= 1, lambda: {x: Approx(1.001, 0.01)}).verdict == "supported"
    assert run(x <= 1, lambda: {x: Approx(1.001, 1e-6)}).verdict == "contradicted"
    assert run(x <= 1, lambda: {x: Approx(1.001, 5)}).verdict == "inconclusive"
    assert run(E(x) <= 1, lambda: {E(x): 2}).verdict == "contradicted"


def test_a_declared_range_makes_the_interval_finite_sample():
    [without], [with_range] = (
        run(E(x) <= 1, uniform, ranges=r).evidence for r in ({}, {x: (0, 1)})
    )
    assert (without.intervals, with_range.intervals) == ("approximate", "finite-sample")


def test_rare_events_do_not_contradict_a_true_lower_bound():
    def flips(rng, trials):
        return {x: 1e-4 * rng.random(trials) + 2.0 * (rng.random(trials) < 8e-4)}

    claim = Claim("c", "", E(x) >= 0.0016)
    check = experiment(claim, trials=(400, 51_200))(flips)
    verdicts = {boundlab.verify(claim, check, seed=s, jobs=1)["c"].verdict for s in range(10)}
    assert "contradicted" not in verdicts


def test_slack_and_the_vacuous_flag():
    loose = run(Part(E(x) <= 5, trivial=1), uniform)
    assert (loose.label, loose.slack) == ("supported (vacuous)", pytest.approx(10, rel=0.02))
    assert not run(Part(E(x) <= t, trivial=1), uniform, grid={t: [0.9, 5]}).vacuous
    assert run(Part(P(x > t) <= 0.1, trivial=x <= 1), uniform, grid={t: [2, 3]}).vacuous
    assert not run(Part(P(x > t) <= 0.1, trivial=x <= 1), uniform, grid={t: [0.99, 3]}).vacuous


def test_cells_outside_the_assumptions_are_left_out_and_values_may_depend_on_others():
    result = run(Part(x <= t, given=[n >= 4]), lambda n: {x: n}, grid={n: [1, 4, 9], t: n**1.5})
    assert [cell.settings for cell in result.evidence[0].cells] == [
        {"n": 4, "t": 8},
        {"n": 9, "t": 27},
    ]


def test_a_cell_draws_the_same_numbers_wherever_it_is_in_the_grid():
    whole, alone = (run(E(x) <= 1, error_of_a_mean, s, grid=SIZES) for s in ({}, {n: [256]}))
    assert whole.evidence[0].cells[2].outputs == alone.evidence[0].cells[0].outputs


def raising(rng):
    return {x: 1 / int(rng.random() < 0.99)}


@pytest.mark.parametrize(
    ("function", "cause"),
    [
        (raising, "ZeroDivisionError"),
        (lambda rng: {x: np.nan if rng.random() < 0.01 else 0.5}, "nan is not finite"),
        (lambda rng, trials: {x: np.full(trials, np.inf)}, "inf is not finite"),
        (lambda rng, trials: {x: rng.random(trials - 1)}, "shape"),
        (lambda rng: {x: rng.random(2)}, "shape"),
        (lambda rng: {x: 1j}, "real numbers"),
        (lambda rng: 0.5, "must return a dict"),
        (lambda rng, trials: {x: 1.01 * rng.random(trials)}, "outside its declared range"),
    ],
)
def test_a_broken_experiment_is_an_error_that_names_the_trial(function, cause):
    result = run(E(x) <= 1, function, grid={n: 3}, ranges={x: (0, 1)})
    assert (result.verdict, result.outcome) == (None, "unexpected")
    assert cause in result.error
    assert "cell 0 (n=3)" in result.error
    assert "--replay 0:" in result.error


@pytest.mark.parametrize("statement", [E(sp.log(x - 0.5)) <= 0, P(sp.log(x - 0.5) > 0) <= 0.1])
def test_no_undefined_trial_is_dropped(statement):
    assert "is undefined" in run(statement, uniform).error


@pytest.mark.parametrize(
    ("statement", "cause"),
    [(E(y) <= 1, "no value for y"), (E(x) <= x, "varies"), (E(x) <= t, "for t")],
)
def test_an_experiment_that_does_not_fit_its_claim_is_bad_input(statement, cause):
    result = run(statement, uniform)
    assert result.outcome == "bad input"
    assert cause in result.error


def test_a_forgotten_measured_is_an_error_and_not_a_refutation():
    with pytest.raises(InputError, match=r"boundlab\.measured"):
        experiment(Claim("c", "", t <= 1 / n))(uniform)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({n: [4, 0]}, "n >= 1"),
        ({n: 2.5}, "n is an integer"),
        ({"m": 1}, "it can set n"),
        ({n: "a"}, "number"),
    ],
)
def test_a_bad_setting_names_its_cause(settings, cause):
    with pytest.raises(InputError, match=cause):
        run(E(x) <= n, error_of_a_mean, settings, grid=SIZES)
