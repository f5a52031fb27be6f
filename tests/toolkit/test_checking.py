import subprocess
import sys

import pytest
import sympy as sp

import boundlab
from boundlab import deadline
from boundlab.checking import check
from boundlab.errors import InputError

x = sp.Symbol("x", real=True)
PATIENCE = 120


@pytest.mark.parametrize(
    ("statement", "given", "integer", "verdict"),
    [
        (r"(a+b)^2 \le 2(a^2+b^2)", [], [], "proved"),
        ("0.1 + 0.2 <= 0.3", [], [], "proved"),
        ("n(n-1) >= 0", [], "n", "proved"),
        ("n(n-1) >= 0", [], [], "refuted"),
        ("0 ≤ p² ≤ p", "p in [0,1]", [], "proved"),
        ("0 ≤ p² ≤ p", "p ≥ 0", [], "refuted"),
        (x**2 <= x, [x >= 0, x <= 0.9], [], "proved"),
        (x**2 <= x, x >= 0, [], "refuted"),
        (boundlab.Order(2 * x, x), [x > 0], [], "proved"),
    ],
)
def test_verdicts(statement, given, integer, verdict):
    assert check(statement, given, integer, timeout=PATIENCE).verdict == verdict


def test_the_result_echoes_what_was_read():
    result = check(r"\log n / n \le 0", given="n ≥ 2", integer="n", timeout=PATIENCE)
    assert result.parts[0].statement.text == "log(n)/n <= 0"
    assert [assumption.text for assumption in result.assumptions] == ["n >= 2", "n in Z"]
    assert int(result.evidence[0].inputs["n"]) >= 2


@pytest.mark.parametrize(
    "arguments",
    [
        ("x + (y",),
        ("x/x >= 1",),
        ("sqrt(x)^2 <= x",),
        (sp.Ge(sp.Mul(x, 1 / x, evaluate=False), 1, evaluate=False),),
        ("x > 0", ["x > 1", "x < 0"]),
        (x + 1,),
        (x == 1,),
        (None,),
        (x > 0, ["x > 1"]),
        (x > 0, [], ["x"]),
        (x > 0, [sp.Symbol("x") > 1]),
        (boundlab.measured("risk") > 0,),
    ],
)
def test_bad_input(arguments):
    with pytest.raises(InputError):
        check(*arguments, timeout=PATIENCE)


@pytest.mark.parametrize("timeout", [0, -1, float("nan"), float("inf"), "10", None])
def test_bad_timeouts(timeout):
    with pytest.raises(InputError, match="timeout"):
        check("x^2 >= 0", timeout=timeout)


def test_running_out_of_time_is_inconclusive():
    result = check("(1+x)^2000 >= 1 + 2000x", "x >= -1", timeout=1e-6)
    assert result.verdict == "inconclusive"
    assert "time limit" in result.evidence[0].summary


def test_a_dead_worker_is_inconclusive(monkeypatch):
    def die(*arguments):
        raise ChildProcessError("the worker ended with status -9")

    monkeypatch.setattr(deadline, "run_within", die)
    result = check("x^2 >= 0")
    assert result.verdict == "inconclusive"
    assert "status -9" in result.evidence[0].summary


def test_text_is_read_in_the_worker_if_sympy_is_not_loaded(tmp_path):
    code = """
import sys, boundlab
try:
    boundlab.check("x + (y")
except ValueError as error:
    print("column 5" in str(error))
print(boundlab.check("1 + x <= exp(x)", timeout=120).verdict, "sympy" in sys.modules)
"""
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, cwd=tmp_path)
    assert run.stdout.split() == ["True", "proved", "False"]
