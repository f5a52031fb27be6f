"""The search refutes most false statements before a rule sees them, so here it is switched off."""

import pytest

from benchmarks.prover import SETS, cases
from boundlab.prover import domains, orders
from boundlab.prover.regions import Region

FALSE = [text for name in SETS for text, is_true in cases(name) if not is_true]
FALSE_AT_ONE_POINT = [
    "1 + x < exp(x)",
    "x*log(x) > -1/e for x > 0",
    "sqrt(x) > log(1 + sqrt(x)) for x >= 0",
    "x^y < 1 for 0 <= x < 1, 0 <= y < 1",
    "x >= 1 for sqrt(x^2*(x - 1)) >= 0",
    "y*exp(x) > y for x > 0, y >= 0",
    "n! > 2^n - 2 for n >= 1, n in Z",
    "x^2 + y <~ x for 0 <= x <= 1, 0 <= y <= 1, x*y = 0",
]


@pytest.fixture
def blind(monkeypatch):
    """No counterexample is found, and no sample rules out a goal."""
    find = domains.Domain.counterexample

    def only_examples(domain, claim, guesses, steps):
        return find(domain, claim, guesses, steps) if not claim.args else None

    monkeypatch.setattr(domains.Domain, "counterexample", only_examples)
    monkeypatch.setattr(orders, "_unbounded_path", lambda *_: None)
    monkeypatch.setattr(Region, "seems_to_allow", lambda *_: True)


@pytest.mark.parametrize("text", FALSE[::5] + FALSE_AT_ONE_POINT)
def test_no_rule_proves_a_false_statement(blind, verdict, text):
    assert verdict(text, effort=0.15) == "open"


def test_the_rules_still_work_blind(blind, verdict):
    assert verdict("log(1 + x) >= x - x^2/2 for x >= 0", effort=0.15) == "proved"
