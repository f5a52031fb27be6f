import pytest
import sympy as sp

from benchmarks.prover import SETS, cases
from boundlab import Rate, Tends, check, variable
from boundlab.errors import InputError
from boundlab.evidence import Witness
from boundlab.prover import decide, decision
from tests.studies import prover_soundness
from tests.studies.prover_statements import FAMILIES, generate

n, x = variable("n", integer=True, ge=1), variable("x")
a = variable("a", gt=0)


@pytest.mark.parametrize(("text", "is_true"), [case for name in SETS for case in cases(name)[::7]])
def test_a_sample_of_the_labelled_sets(verdict, text, is_true):
    assert verdict(text) == ("proved" if is_true else "refuted")


@pytest.mark.parametrize(
    ("template", "sharp", "too_sharp"),
    [
        ("cosh(x) <= exp({}*x^2)", "1/2", "0.499999999"),
        ("log(1+x) >= x - {}*x^2 for x >= 0", "1/2", "0.499999999"),
        ("x*exp(-x) <= {}/e", "1", "(1 - 1e-15)"),
        ("(1 + 1/n)^n <= {}*e for n >= 1, n in Z", "1", "(1 - 1e-20)"),
        ("erfc(x) <= exp(-{}*x^2) for x >= 0", "1", "1.0001"),
        ("2^n >= n^2 for n >= {}, n in Z", "4", "3"),
        ("n! <= {}*sqrt(n)*(n/e)^n for n >= 1, n in Z", "e", "2.718"),
        ("x - log(1+x) >= min(x, x^2)*{} for x >= 0", "0.3", "0.31"),
        ("n^(-{}) <~ h^2 + 1/(n*h) for n >= 1, h > 0", "2/3", "0.66"),
        ("e - (1 + 1/n)^n <~ n^(-{}) for n >= 1", "1", "1.01"),
        ("min(n*d, log(n)/d) <~ sqrt(n*{}) for n >= 2, d > 0", "log(n)", "1"),
        ("n^(-s/(s + 1)) <~ h^s + 1/(n*h^{}) for n >= 1, h > 0, s > 0", "1", "(1/2)"),
    ],
)
def test_a_sharp_bound_is_proved_and_a_sharper_one_refuted(verdict, template, sharp, too_sharp):
    assert verdict(template.format(sharp)) == "proved"
    assert verdict(template.format(too_sharp)) == "refuted"


@pytest.mark.parametrize(
    ("lhs", "along", "to", "limit"),
    [
        ((1 + a / n) ** n, n, sp.oo, sp.exp(a)),
        (n * (sp.E - (1 + 1 / n) ** n), n, sp.oo, sp.E / 2),
        (n**2 * (sp.log(n + 1) - sp.log(n) - 1 / n), n, sp.oo, sp.Rational(-1, 2)),
        (sp.factorial(n) * (sp.E / n) ** n / sp.sqrt(n), n, sp.oo, sp.sqrt(2 * sp.pi)),
        ((1 - sp.cos(x)) / x**2, x, 0, sp.S.Half),
    ],
)
def test_limits(lhs, along, to, limit):
    given = [sp.Ne(x, 0)] * (along == x)
    assert decide(Tends(lhs, limit, along=along, to=to), given).complete
    assert isinstance(decide(Tends(lhs, limit + 1, along=along, to=to), given), Witness)


def test_a_rate_needs_both_directions():
    assert decide(Rate(n + sp.log(n), n, along=n)).complete
    assert "exchanged" in decide(Rate(sp.sqrt(n), n, along=n)).summary


def test_integrals_sums_and_derivatives():
    k = sp.Symbol("k", integer=True)
    assert decide(sp.Integral(sp.exp(-a * x), (x, 0, sp.oo)) <= 1 / a).complete
    assert decide(sp.Eq(sp.Sum(k, (k, 1, n)), n * (n + 1) / 2)).complete
    assert decide(sp.Derivative(x**3, x) > 0).inputs == {"x": "0"}


def test_roots_of_a_symbolic_index_do_not_overflow(verdict):
    given = "s = (4*C*sqrt(n)/(17*d))^(2*d/(d+4)), C > 0, d >= 1, n >= 1, d in Z"
    assert verdict(f"4*C*s^(-2/d) = 17*d*sqrt(s/n) for {given}") == "proved"


def test_a_proof_names_its_cut_and_derivative_in_short_steps(decided):
    text = "p*log(p/q) + (1-p)*log((1-p)/(1-q)) >= 2*(p-q)^2 for 0 < p < 1, 0 < q < 1"
    steps = decided(text).steps
    assert any("cut at q = p" in step for step in steps)
    assert any("slope" in step and "(2*q - 1)^2" in step for step in steps)
    assert max(map(len, steps)) < 300
    assert decided(text).steps == steps


def test_a_failure_inside_the_prover_is_inconclusive(monkeypatch):
    monkeypatch.setattr(decision, "_decide", lambda *_: 1 / 0)
    found = decide(x**2 + x >= -1)
    assert not found.complete
    assert "ZeroDivisionError" in found.summary


@pytest.mark.parametrize("effort", [0, -1, float("nan"), float("inf")])
def test_bad_effort(effort):
    with pytest.raises(InputError, match="effort"):
        decide(x > 0, effort=effort)


def test_a_short_soundness_study_finds_no_fault():
    faults, tally = prover_soundness.study(66, seed=0, timeout=20)
    assert faults == []
    assert min(tally["proved"], tally["refuted"], tally["undefined"]) > 5


def test_the_study_notices_wrong_verdicts():
    """Each case is given the result of the opposite statement."""
    noticed = []
    for case in (generate(0, index) for index in range(0, 20 * len(FAMILIES), len(FAMILIES))):
        opposite = case.statement.replace("<", ">")
        try:
            result = check(opposite, case.given, timeout=20)
        except InputError:
            continue
        noticed.append(prover_soundness.judged(case, result)[1] is False)
    assert sum(noticed) > len(noticed) / 3
