import numpy as np
import pytest
import sympy as sp

import boundlab
from boundlab import (
    Approx,
    Claim,
    E,
    Order,
    Part,
    Tends,
    family,
    measured,
    search,
    variable,
    witness,
)

n = variable("n", integer=True, ge=1)
x, y = measured("x"), measured("y")


def run(statement, declare, function, seed=0, settings=None, **options):
    claim = Claim("c", "", statement)
    check = declare(claim, **options)(function)
    return boundlab.verify(claim, check, jobs=1, seed=seed, settings=settings)["c"]


def vector(draw):
    size = draw.integer("n", 1, 5)
    return {n: size, "v": draw.reals("v", -1, 1, size)}


def norms(v):
    return {x: np.abs(v).sum() ** 2, y: (v * v).sum()}


def test_a_tight_truth_is_supported_with_slack_one():
    result = run(x <= n * y, search, norms, over=vector, exact=norms)
    assert (result.verdict, result.slack) == ("supported", pytest.approx(1))


@pytest.mark.parametrize("seed", range(5))
def test_climbing_finds_a_narrow_violation_beside_a_plateau_of_equality(seed):
    statement = x <= (1 + 0.995 * (n - 1)) * y  # equality at n = 1; false only near equal entries
    result = run(statement, search, norms, seed, over=vector, exact=norms)
    assert result.verdict == "refuted"
    v = [sp.Rational(entry) for entry in result.evidence[0].inputs["v"]]
    assert sum(map(abs, v)) ** 2 > (1 + sp.Rational("0.995") * (len(v) - 1)) * sum(e * e for e in v)


def test_without_an_exact_function_a_violation_only_contradicts():
    assert run(x <= 2 * y, search, norms, over=vector).verdict == "contradicted"


def test_a_solver_that_disagrees_with_its_exact_function_is_an_error():
    result = run(x <= n * y, search, lambda v: {x: 2, y: 0.1}, over=vector, exact=norms)
    assert result.verdict is None
    assert "norms does not" in result.error


def test_an_exact_function_may_not_return_floats():
    result = run(x <= y, search, norms, over=vector, exact=lambda v: {x: 2.0, y: 1})
    assert "must be exact" in result.error


def test_rounding_error_is_no_violation():
    def singular(draw):
        return {"A": 1e4 * draw.reals("A", -1, 1, (4, 2)), "t": draw.real("t", 1e-14, 1, log=True)}

    def measure(A, t):
        return {x: np.linalg.eigvalsh(A @ A.T)[0], y: np.log(1 + t) - t}

    assert run(x >= 0, search, measure, over=singular).verdict != "contradicted"
    assert run(y <= 0, search, measure, over=singular).verdict == "supported"


def test_a_violation_within_the_error_bound_is_equality():
    assert run(x <= 1, search, lambda: {x: Approx(1.001, 0.01)}, over=vector).verdict == "supported"


def test_assumptions_filter_instances_and_too_few_decide_nothing():
    assert run(Part(x <= 2 * y, given=[n <= 2]), search, norms, over=vector).verdict == "supported"
    assert run(Part(x <= y, given=[n >= 9]), search, norms, over=vector).verdict == "inconclusive"


def test_a_setting_fixes_a_choice():
    result = run(x <= n * y, search, norms, settings={n: 40}, over=vector)
    assert result.evidence[0].values["n"] == 40


def test_a_setting_may_be_a_formula_in_earlier_choices():
    def sized(draw):
        return {n: draw.integer("n", 2, 9), y: draw.real("width", 0, 1)}

    result = run(x <= y, search, lambda n: {x: n * n}, settings={"width": n**2}, over=sized)
    assert (result.verdict, result.slack) == ("supported", 1)


def test_a_bound_that_never_beats_the_trivial_one_is_vacuous():
    assert run(Part(x <= 5 * y, trivial=n * y), search, norms, over=vector).vacuous


def test_a_solver_that_leaves_a_symbols_domain_is_an_error():
    chance = measured("chance", ge=0, le=1)
    result = run(chance <= 5, search, lambda: {chance: 1.5}, over=vector)
    assert "outside its declared range" in result.error


@pytest.mark.parametrize(
    ("statement", "verdict"),
    [
        (x <= y, "refuted"),
        (x <= 2 * y, "inconclusive"),
        (Part(x <= y, given=[n >= 3]), "inconclusive"),
    ],
)
def test_a_stored_witness_is_rechecked_with_its_assumptions(statement, verdict):
    assert run(statement, witness, norms, at={"v": [0.1, 0.1], n: 2}).verdict == verdict


def test_a_witness_may_give_an_expectation_itself():
    assert run(E(x) <= 1, witness, lambda: {E(x): sp.sqrt(2)}, at={}).verdict == "refuted"


@pytest.mark.parametrize(
    ("statement", "verdict"),
    [
        (Order(x, 1 / n, along=n), "refuted"),
        (Order(x, 1 / sp.sqrt(n), along=n), "inconclusive"),
        (Part(Order(x, 1 / n, along=n), given=[n <= 100]), "inconclusive"),
        (Tends(x, 1, along=n), "refuted"),
        (Tends(x, 0, along=n), "inconclusive"),
    ],
)
def test_a_free_constant_falls_only_to_a_limit_along_a_family(statement, verdict):
    assert run(statement, family, lambda T: {n: T**2, x: 5 / T}).verdict == verdict
