"""The lecture's worked numbers, and the counterexample that search must find by itself."""

import numpy as np
import pytest
import sympy as sp
from boundlab.simulations.common import at
from boundlab.simulations.online import generalization, norms
from boundlab.simulations.online.algebra import exact_solution
from boundlab.theory.online import norms as theory
from boundlab.theory.online import symbols as s
from boundlab.theory.online.generalization import beta_bound, gap, loss_change
from hypothesis import given, settings
from hypothesis import strategies as st

import boundlab
from boundlab.solvers import soft_harmonic
from boundlab.testing.graphs import labelled_graphs

TENTH = sp.Rational(1, 10)
TWO_NODES = np.array(sp.Matrix([[0, 1], [1, 0]])), np.array([1, 0]), TENTH, TENTH


def test_two_nodes_break_the_printed_norm_bound_but_not_the_corrected_one():
    assert list(exact_solution(*TWO_NODES)) == [sp.Rational(15, 19), sp.Rational(25, 38)]
    length = norms.exact_norms(*TWO_NODES)[theory.norm]
    printed = theory.printed_norm.subs({s.n_l: 1, s.gamma: TENTH})
    assert (length**2, printed**2) == (sp.Rational(1525, 1444), sp.Rational(100, 121))
    assert printed < length < printed * s.kappa.subs({s.gamma: TENTH, s.c_u: TENTH})


def test_two_nodes_break_the_printed_linear_algebra():
    values = norms.two_nodes(*TWO_NODES)
    assert float(values[theory.lambda_m]) == pytest.approx(1.176, abs=1e-3)
    assert theory.printed_eigenvalue.subs(values) == 1 + TENTH
    assert float(values[theory.lambda_m] / values[theory.stretch]) == pytest.approx(1.209, abs=1e-3)


@pytest.mark.parametrize("seed", range(5))
def test_search_refutes_the_printed_norm_bound_unaided(seed):
    [result] = boundlab.verify("online.norm-bound-as-printed", seed=seed, jobs=1)
    [witness] = [e for e in result.evidence if e.origin == "search"]
    assert result.verdict == "refuted"
    assert sp.Rational(witness.inputs["gamma"]) < 1 - 2 * sp.Rational(witness.inputs["c_u"])


def test_the_printed_norm_bound_fails_below_its_line_and_nowhere_else():
    for row in norms.overshoot.function():
        room = row[s.gamma] + 2 * row[s.c_u] - 1
        assert row["ratio"] <= 1 + 1e-9 if room >= 0 else row["ratio"] > 1 or room > -0.05


@settings(max_examples=60, deadline=None, derandomize=True)
@given(labelled_graphs(), st.floats(1e-3, 10), st.floats(1e-3, 1))
def test_the_norm_bound_holds_on_sparse_graphs_too(graph, gamma, c_u):
    W, y = graph
    values = {s.n_l: np.count_nonzero(y), s.gamma: gamma, s.c_u: c_u}
    length = np.linalg.norm(soft_harmonic(W, y, gamma=gamma, c_u=c_u))
    assert length <= at(s.kappa * theory.printed_norm, values) * (1 + 1e-9)


@pytest.mark.parametrize("claim", ["online.beta", "online.transduction"])
def test_only_the_printed_bound_is_vacuous(claim):
    [result] = boundlab.verify(claim, jobs=1)
    assert result.label == "supported (vacuous)"
    assert [part.name for part in result.parts if part.vacuous] == ["printed bound"]


def test_a_flipped_label_changes_the_loss_by_more_than_beta():
    values = generalization.flipped_label()
    assert values[loss_change] == pytest.approx(1.999, abs=1e-3)
    assert at(beta_bound, values) == pytest.approx(1.572, abs=1e-3)


def test_the_printed_gap_is_ten_thousand_times_the_measured_one():
    values = generalization.random_labels(
        np.random.default_rng(0), 20, "moons", N=200, n_l=128, gamma=128**1.5, c_u=0.1, delta=0.05
    )
    assert values[gap].mean() == pytest.approx(7.3e-4, rel=0.05)
    assert values["Delta_T"] == pytest.approx(7.5, rel=0.05)
