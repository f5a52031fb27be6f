import pickle

import pytest
import sympy as sp

from boundlab import Claim, E, Erratum, InputError, Order, P, Part, evaluate, measured, variable
from boundlab.notation import describe

n, s = variable("n", integer=True, ge=1), variable("s", gt=0, le=1)
risk = measured("risk", ge=0, tex=r"\mathcal{R}")


def test_one_statement_gives_text_latex_and_values():
    claim = Claim("c", "A bound", E(risk) <= s / n**0.5)
    [part] = describe(claim).parts
    assert part.statement.text == "E(risk) <= s/sqrt(n)"
    assert part.statement.latex == r"\mathbb{E}\left[\mathcal{R}\right] \leq \frac{s}{\sqrt{n}}"
    assert float(evaluate(claim, {n: 16, s: 0.1})[""]["s/sqrt(n)"]) == 0.025


def test_symbols_survive_pickling_with_their_domains():
    statement = P(risk > s) <= 1 / n
    assert pickle.loads(pickle.dumps(statement)) == statement
    assert variable("s", gt=0) != s


def test_symbols_work_with_the_rest_of_sympy():
    assert sp.lambdify([n, risk], n + risk)(1, 2) == 3
    assert sp.sqrt(s**2) == s


def test_an_assumption_reaches_the_parts_that_it_bears_on():
    t = variable("t")
    claim = Claim("c", "", {"a": E(risk) <= s, "b": t < t**2}, given=[s * n >= 1, n <= 9, t > 1])
    assert claim["a"].given == (s * n >= 1, n <= 9)
    assert claim["b"].given == (t > 1,)


def test_a_step_may_be_another_claim():
    lemma = Claim("lemma", "", {"first": s**2 <= s, "second": s**3 <= s})
    theorem = Claim("theorem", "", {"lemma": lemma, "end": s**4 <= s})
    assert list(theorem.parts) == ["lemma: first", "lemma: second", "end"]
    assert theorem["lemma: first"] is lemma["first"]


@pytest.mark.parametrize(
    ("declare", "cause"),
    [
        (lambda: Claim("../up", "", s <= 2), "an id"),
        (lambda: Claim("c", "", s == n), "sympy.Eq"),
        (lambda: Claim("c", "", s + n), "a relation"),
        (lambda: Claim("c", "", "__import__('os')"), "sympy expression"),
        (lambda: Claim("c", "", {}), "no statement"),
        (lambda: Claim("c", "", s <= variable("s") + 1), "two different symbols"),
        (lambda: Claim("c", "", s <= 2, budget=0), "budget"),
        (lambda: Claim("c", "", s <= 2, expect="true"), "expect"),
        (lambda: Claim("c", "", sp.pi**2 <= 10), "evaluate=False"),
        (lambda: Claim("c", "", s <= 2)["other"], "no part"),
        (lambda: Part(s <= 2, trivial=3), "measured"),
        (lambda: Erratum("typo", Claim("c", "", s <= 2)), "kind"),
        (lambda: Order(E(risk), 1 / n, along=n, tolerance=0.1), "reason"),
        (lambda: variable("x", min=0), "unknown limit"),
    ],
)
def test_a_bad_declaration_names_its_cause(declare, cause):
    with pytest.raises(InputError, match=cause):
        declare()


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({n: 4, s: 2}, "s <= 1"),
        ({n: 2.5, s: 1}, "n is an integer"),
        ({n: 1, s: 0.5}, r"n\*s >= 1"),
        ({n: 4}, "give values for s"),
        ({"m": 4}, "no symbol m"),
    ],
)
def test_evaluating_outside_the_assumptions_names_the_one_broken(values, cause):
    with pytest.raises(InputError, match=cause):
        evaluate(Claim("c", "", E(risk) <= s / sp.sqrt(n), given=[n * s >= 1]), values)
