import pytest

from boundlab.errors import InputError
from boundlab.formula import canonical_name, parse

# What is typed, the column of the fault, and words from the message.
REFUSALS = [
    ("x + (y", 5, "never closed"),
    ("x + y) < 1", 6, "closes nothing"),
    ("(x + y] < 1", 7, "does not match column 1"),
    ("𝛾² + √x ≤ * 2", 11, "unexpected '*'"),
    ("x <=", 5, "expected more"),
    ("x + 1", 1, "expected a relation"),
    ("  ", 1, "expected a formula"),
    (r"x \le \foo", 7, r"unknown command \foo"),
    ("__import__('os') < 1", 1, "unknown character"),
    ("foo(x) < foo", 1, "unknown function foo; write `*` for a product"),
    ("f(x+y) <= f(x) + f(y)", 1, "unknown function f"),
    ("O(n) <= O*n", 1, "unknown function O"),
    (r"\Gamma(x) \le \Gamma", 1, "unknown function Gamma"),
    ("lg n < n", 4, "unknown function or word lg"),
    ("sqrt(x, y) < 1", 1, "cannot take 2 arguments"),
    (r"\max_x x < 1", 5, "cannot take this subscript"),
    ("1/2n < 1", 2, "a/bc is ambiguous"),
    (r"a/bc \le 1", 2, "a/bc is ambiguous"),
    ("2ab <= a^2 + b^2", 2, "write a*b"),
    (r"\sqrt{risk} \le 1", 7, r"\mathrm{risk}"),
    ("xlogx >= x - 1", 1, "parentheses"),
    ("x2 ≤ x", 1, "write x^2"),
    ("(a + b)2 ≥ 0", 8, "number after a factor"),
    (r"x^23 \le 1", 3, "write ^{23}"),
    (r"x_ij \le 1", 2, "write _{ij}"),
    (r"x^{(t)} \le 1", 3, "index"),
    ("2^-x y < 1", 6, "where the exponent ends"),
    ("e^2x < 1", 4, "where the exponent ends"),
    ("n^1/2 < 1", 4, "where the exponent ends"),
    (r"\log 2/\delta > 0", 7, "where the argument ends"),
    (r"\log n d > 0", 8, "argument ends"),
    ("√n log n > 0", 4, "argument ends"),
    ("n^-2/3 < 1", 5, "where the exponent ends"),
    ("e^f(x) > 0", 3, "unknown function f"),
    ("(w∗ − w)² ≥ 0", 3, "starred name"),
    ("eˆx > 0", 2, "power or a hat"),
    ("√2n > 0", 3, "argument ends"),
    (r"\log(1+x)^n > 0", 10, "what is raised"),
    ("sin^-1(x) < 2", 4, "inverse"),
    (r"\sin^{-1} x < 2", 5, "inverse"),
    ("max(1,000) > 0", 7, "without commas"),
    ("x < 1,500", 7, "without commas"),
    (r"2\frac{1}{2} > 2", 2, "mixed number"),
    (r"\frac{1}{2e-1} > 0", 10, "ambiguous"),
    ("|2|x| - 1| > 0", 5, "two ways"),
    (r"\|x\| \ge 0", 1, "norms"),
    ("||x|| >= 0", 1, "norms"),
    (r"\mathbb{E} X^2 \ge 0", 1, "expectations"),
    ("Σᵢ xᵢ ≥ 0", 4, "sum or product"),
    (r"\frac{d}{dx} x^2 \ge 0", 1, "derivative"),
    ("x_+ >= x", 1, "positive part"),
    ("x1 < x_1", 6, "too alike"),
    (r"\epsilon < eps", 12, "too alike"),
    (r"\phi < \varphi", 8, "both shapes"),
    ("x > 0 y > 0", 7, "expected an operator"),
    ("x > 0 ∧ y > 0", 7, "'and' or 'or'"),
    (r"a \le b \\ c \le d", 12, "line break"),
    (r"x \le y \quad -1 < x", 15, "new relation"),
    ("x ≤ 2 + x² (3)", 12, "equation's number"),
    ("x < 1, x > 0", 6, "put conditions after 'for'"),
    ("a <= b <~ c", 8, "only relation"),
    ("a ~ b", 3, "no exact meaning"),
    ("x + oo > 0", 5, "infinity"),
    ("x > 0 for a < x, y < b", 18, "comma is ambiguous"),
    ("n > 0 for n in N", 16, "may or may not hold 0"),
    ("n > 0 for 2n in Z", 17, "expected an interval"),
    ("1 < 9^9^9", 5, "too large"),
    ("(10^1000)^1000 > 0", 1, "too large"),
    ("(10^9)! > 0", 1, "too large"),
    ("1e99999999 > 0", 1, "at most 4000 digits"),
]


@pytest.mark.parametrize(("typed", "column", "cause"), REFUSALS)
def test_a_refusal_names_its_cause_and_column(typed, column, cause):
    with pytest.raises(InputError) as caught:
        parse(typed)
    assert cause in str(caught.value)
    assert f"(column {column} of the statement)" in str(caught.value)


def test_an_error_shows_its_line():
    with pytest.raises(InputError) as caught:
        parse("x > 0", "x\n≥ 1 + ?")
    assert str(caught.value).endswith("(line 2, column 7 of the condition)\n  ≥ 1 + ?\n        ^")


@pytest.mark.parametrize(
    "side", ["x+" * 2000 + "x", "(" * 1000 + "x" + ")" * 1000, "-" * 2000 + "x", "x^" * 500 + "x"]
)
def test_length_and_nesting_are_limited(side):
    with pytest.raises(InputError, match="at most"):
        parse(side + " > 0")


def test_text_is_never_run(tmp_path):
    with pytest.raises(InputError):
        parse(f"open({str(tmp_path / 'ran')!r}, 'w') > 0")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("arguments", [(None,), ("x > 0", [1]), ("x > 0", (), [1])])
def test_only_text_is_read(arguments):
    with pytest.raises(InputError, match="must be text"):
        parse(*arguments)


def test_a_name_is_not_an_expression():
    with pytest.raises(InputError, match="one variable"):
        canonical_name("n + 1")
