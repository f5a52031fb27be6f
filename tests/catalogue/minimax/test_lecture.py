from dataclasses import replace

import pytest
import sympy as sp
from boundlab.simulations.minimax.tightness import either_sign
from boundlab.theory.minimax import divergences, theorem, tightness
from boundlab.theory.minimax.symbols import alpha, d, s, worth

import boundlab


def test_the_derived_constants():
    assert float(theorem.constant.subs(d, 3)) == pytest.approx(0.0342, abs=5e-5)
    assert float(theorem.constant.subs(d, 10**9)) == pytest.approx(0.1159, abs=5e-5)
    assert theorem.by_assouad.value == sp.Min(s, sp.sqrt(d - 1) / sp.sqrt(worth) / 2) / 2
    assert float(tightness.folded_mean.subs(s, 0.25)) == pytest.approx(0.82268939644716)


def test_the_printed_step_at_the_point_that_its_explanation_names():
    step = divergences.kl_marginal_as_printed[""].statement
    sides = [float(side.subs({s: 0.5, alpha: 0.6})) for side in step.args]
    assert sides == pytest.approx([0.4, 0.045])


def test_the_walkthrough_follows_the_questions_and_names_what_it_assumes():
    parts = theorem.lower_bound.parts
    questions = [name[:10] for name in parts if name.startswith("Question")]
    assert questions == sorted(questions) and len(set(questions)) == 3
    assert any(part.cites for part in parts.values())


@pytest.mark.parametrize("seed", range(8))
def test_too_few_trials_to_see_a_wrong_sign_do_not_contradict_the_sign_bound(seed):
    short = replace(either_sign, trials=(400, 400))
    bound = boundlab.verify(tightness.sign_bound, short, seed=seed, settings={"n_l": [10]}, jobs=1)
    assert bound["minimax.sign-bound"].verdict == "inconclusive"


@pytest.mark.parametrize("id", ["minimax.fano-method", "minimax.lower-bound-assouad"])
def test_sizes_too_large_to_draw_are_still_checked(id):
    [result] = boundlab.verify(id, settings={"d": [15], "n_u": [10**8], "s": [0.2]}, jobs=1)
    assert result.verdict == "supported"


def test_the_gain_is_not_claimed_where_unlabelled_points_are_too_few():
    with pytest.raises(boundlab.InputError, match="assumption"):
        boundlab.verify("minimax.constant-gain", settings={"n_u": [20]}, jobs=1)
