import pickle

import pytest
import sympy as sp

from boundlab.errors import InputError
from boundlab.formula import canonical_name, dumps, parse, parse_expression
from boundlab.statements import Order, Rate

x, y = sp.symbols("x y", real=True)

READINGS = {
    # plain text
    "beta + gamma + lambda + N + S + E + I + Q + O >= 0": None,
    "10^6 + x^23 <= 10**6": "10^6 + x^23 <= 10^6",
    "0 <= p <= 1": "0 <= p and p <= 1",
    "1e-3 <= 2e - 3": "0.001 <= 2*e - 3",
    "2 d n <= dx": "2*d*n <= dx",
    "n(1-p) <= n": "n*(1 - p) <= n",
    "-x^2 <= 2^3^y / a / b": "-x^2 <= 2^(3^y)/a/b",
    "||x| - |y|| <= 2|x||y|": "abs(abs(x) - abs(y)) <= 2*abs(x)*abs(y)",
    "x log x >= log2(x) + log(x, 3)": "x*log(x) >= log(x)/log(2) + log(x)/log(3)",
    "min_gap == cost*t": "min_gap = cost*t",
    "10^1400 + (1 + x)^2000 > 1e400": None,
    # Unicode
    "(𝑎 + 𝑏)² ≤ 2𝑎𝑏 − 𝜆𝑥ᵢ·𝜀": "(a + b)^2 <= 2*a*b - lambda*x_i*epsilon",
    "2ab\u00a0≤\na² +\u2009b²": "2*a*b <= a^2 + b^2",
    "√(log n / n) ≲ n⁻¹ᐟ⁴γ + √2": "sqrt(log(n)/n) <~ n^(-1/4)*gamma + sqrt(2)",
    "R̂ₙ ≥ ŷ + ½x + ﬂoor(ℓ) + µ + σ²ₙ": "R_hat_n >= y_hat + (1/2)*x + floor(ell) + mu + sigma_n^2",
    "𝑝𝑖 ≠ π + 𝜗 + ℒ": "p*i != pi + vartheta + L_cal",
    "f + i ≥ ﬁ": "f + i >= f*i",
    # LaTeX
    r"\sqrt{\frac{d \log n}{n}} \le 2dn": "sqrt(d*log(n)/n) <= 2*d*n",
    r"x \le {y}_{k} + 5 + 1e-3": "x <= y_k + 5 + 0.001",
    r"\hat{R} \le R": "R_hat <= R",
    r"\max\{a,b\} \geq \pi": "max(a, b) >= pi",
    r"\log n / n \lesssim \log n \log d": "log(n)/n <~ log(n)*log(d)",
    r"\gamma + γ = gamma": "gamma + gamma = gamma",
    r"$$\left(1 - \tfrac1n\right)^{n} \leq e^{-1}.$$": "(1 - 1/n)^n <= exp(-1)",
    r"\[ \log\big(1-p+pe^{\lambda}\big) \le 1, \]": "log(1 - p + p*exp(lambda)) <= 1",
    r"{n \choose k} \le \binom nk \times 2": "binomial(n, k) <= binomial(n, k)*2",
    r"\sqrt[3]{abc} \le \frac{a+b+c}3": "(a*b*c)^(1/3) <= (a + b + c)/3",
    r"\Phi(x) \le \Phi": "erfc(-x/sqrt(2))/2 <= Phi",
    r"\log^2 n + \log_{10} x \le \log\log n": "log(n)^2 + log(x)/log(10) <= log(log(n))",
    r"\log 2n \le \sin 2\theta + \ln x^2": "log(2*n) <= sin(2*theta) + log(x^2)",
    r"\begin{aligned} a &\le b \\ &< c \end{aligned}": "a <= b and b < c",
    r"\lvert x\rvert \le \bigl|y\bigr| + \lceil z \rceil": "abs(x) <= abs(y) + ceil(z)",
    r"x' + w^{*} \le \bar{x}_{t+1} + n_\text{eff}": "x_prime + w_star <= x_bar_tplus1 + n_eff",
    r"\operatorname{erf}(x) \le \mathrm{e}^x\,\mathrm{KL}": "erf(x) <= exp(x)*KL",
    r"c_1n + x_iy_i \le a^pb^q 2^n": "c_1*n + x_i*y_i <= a^p*b^q*2^n",
    r"(x-1)_+ \le (1 \vee n!)": "max(x - 1, 0) <= max(1, factorial(n))",
    r"a \overset{(i)}{\le} b": "a <= b",
    r"a~<~\sqrt\frac{1{,}000}{b}": "a < sqrt(1000/b)",
}


@pytest.mark.parametrize("typed", READINGS)
def test_what_is_read_and_that_its_echo_reads_back(typed):
    problem = parse(typed)
    assert problem.text == (READINGS[typed] or typed)
    assert parse(problem.text) == problem
    assert parse(problem.latex).latex == problem.latex


CONDITIONS = {
    "a, b > 0": "a > 0; b > 0",
    "a > 0, b > 0": "a > 0; b > 0",
    "a > 0 and b > 0 & c != 0": "a > 0; b > 0; c != 0",
    "0 < a, b < 1": "0 < a; 0 < b; a < 1; b < 1",
    "0 < a, 1 < b": "0 < a; 1 < b",
    "n >= k, k >= 1": "n >= k; k >= 1",
    "x > 0, a, b > 1": "x > 0; a > 1; b > 1",
    "p in (0,1)": "0 < p; p < 1",
    r"p, q \in (0,100]": "0 < p; p <= 100; 0 < q; q <= 100",
    r"x \in [1, \infty)": "1 <= x",
    "x ∈ ℝ": "",
    r"x \in \mathbb{Z}, x \ge 1": "x >= 1; x in Z",
    "x < 0 or (1 < x < 2)": "x < 0 or (1 < x and x < 2)",
    "x in {1, 2}": "x = 1 or x = 2",
}


@pytest.mark.parametrize("typed", CONDITIONS)
def test_conditions(typed):
    problem = parse("x > 0", typed)
    echoed = [assumption.text for assumption in problem.assumptions]
    assert "; ".join(echoed) == CONDITIONS[typed]
    assert parse("x > 0", echoed) == problem


def test_conditions_may_follow_the_statement():
    inline = parse(r"x^2 \le x, \quad \text{for all } x \in [0,1].")
    assert inline == parse("x^2 <= x", ["0 <= x <= 1"])


def test_the_texts_of_a_problem_are_read_together():
    problem = parse(r"e^{-np} \le q(1-p)", ["np >= 1", "q > 0"])
    assert problem.assumptions[0].text == "n*p >= 1"


def test_decimals_are_exact():
    assert parse("0.1 + 0.2 <= 0.3").statement.lhs.doit() == sp.Rational(3, 10)


def test_orders():
    assert parse("x <~ y").statement == parse("y ≳ x").statement == Order(x, y)
    assert parse("x ≍ y").statement == parse(r"x \asymp y").statement == Rate(x, y)


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("sqrt(x)^2 <= x", sp.sqrt(x)),
        ("x/x >= 1", 1 / x),
        ("0 <= 0*log(x) <= 0", sp.log(x)),
        ("max(1, 1/x - 1/x) <~ 1", 1 / x),
        ("e^log(x) = x", sp.log(x)),
    ],
)
def test_what_may_be_undefined_survives_parsing_and_pickling(typed, kept):
    statement = parse(typed).statement
    for tree in (statement, pickle.loads(dumps(statement))):
        assert kept in tree.atoms(type(kept))


def test_integers():
    for integer in ("n_l, γ", [r"n_{l}", r"\gamma"]):
        symbols = parse("n_l*gamma > x", integer=integer).statement.free_symbols
        assert {s.name for s in symbols if s.is_integer} == {"n_l", "gamma"}
    for stranger in ("m", "e"):
        with pytest.raises(InputError, match="no variable of the problem"):
            parse("n > e", integer=stranger)


@pytest.mark.parametrize(
    ("name", "spellings"),
    [
        ("gamma", ["γ", r"\gamma", "𝛾", r"$\gamma$"]),
        ("epsilon", ["ε", "ϵ", r"\varepsilon"]),
        ("n_l", ["n_{l}", "nₗ", r"n_{\mathrm{l}}"]),
        ("theta_hat_n", [r"\hat\theta_n", r"\widehat{\theta_n}", "θ̂ₙ"]),
        ("x_1_prime", ["x'_1", r"x_1^{\prime}", "x₁′"]),
    ],
)
def test_canonical_names(name, spellings):
    assert {canonical_name(spelling) for spelling in [name, *spellings]} == {name}


def test_values():
    assert parse_expression("10^8") == 10**8
    assert parse_expression("1/20") == parse_expression("5e-2") == sp.Rational(1, 20)
    assert parse_expression("n_l^(3/2)") == sp.Symbol("n_l", real=True) ** sp.Rational(3, 2)
    assert parse_expression("2^64 + binomial(200.0, 2)") == 2**64 + 19900


@pytest.mark.parametrize("text", ["1/0", "sqrt(-1)^2", "9^9^9", "10^5000", "x < 1", "", "oo", 3])
def test_bad_values(text):
    with pytest.raises(InputError):
        parse_expression(text)
