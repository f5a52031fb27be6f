"""Fuzz the formula parser: ``python -m tests.studies.parser_fuzz [SIZE] [--seed N]``.

Random text and damaged formulas must be read or refused quickly, and what is read must survive its
own echo. Random expressions, written in four notations, must be read with their own value.
"""

import argparse
import math
import random
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any

import sympy as sp

from boundlab.errors import InputError
from boundlab.formula import parse

# A variable's canonical name, with how it is written in plain text, Unicode and LaTeX.
VARIABLES = {
    "x": ("x", "𝑥", "x"),
    "n": ("n", "n", "n"),
    "gamma": ("gamma", "γ", r"\gamma "),
    "n_1": ("n_1", "n₁", "n_{1}"),
    "lambda": ("lambda", "𝜆", r"\lambda "),
}
NUMBERS = ("2", "3", "7", "10", "0.25", "1.5")
COMPLEX_PARTS = (sp.arg, sp.atan2, sp.re, sp.im)  # sympy may bring these in; they cannot be typed
GIVEN = ", ".join(VARIABLES) + " > 0"

# Each operation in sympy, and as templates in the three notations. A capital letter is an operand
# that is bracketed unless it is a single name or number; a small letter is written as it stands.
OPERATIONS: list[tuple[Callable[..., sp.Expr], str, str, str]] = [
    (lambda a, b: a + b, "{a} + {b}", "{a}\u2009+\n{b}", "{a}+{b}"),
    (lambda a, b: a - b, "{a} - {B}", "{a} − {B}", "{a} - {B}"),
    (lambda a, b: a * b, "{A}*{B}", "{A} · {B}", r"{A} \cdot {B}"),
    (lambda a, b: 2 * (a + b), "2({a} + {b})", "2[{a} + {b}]", r"2\bigl({a}+{b}\bigr)"),
    (lambda a, b: a / b, "{A}/{B}", "{A}∕{B}", r"\frac{{{a}}}{{{b}}}"),
    (lambda a, b: -(a**2) / b, "-{A}^2/{B}", "−{A}²/{B}", r"-{A}^2/{B}"),
    (lambda a, b: a**-3, "{A}**-3", "{A}⁻³", "{A}^{{-3}}"),
    (lambda a, b: 2 ** sp.sin(a), "2^sin({a})", "2^sin({a})", r"2^{{\sin {A}}}"),
    (lambda a, b: sp.sqrt(a), "sqrt({a})", "√{A}", r"\sqrt{{{a}}}"),
    (lambda a, b: sp.cbrt(a), "{A}^(1/3)", "∛({a})", r"\sqrt[3]{{{a}}}"),
    (lambda a, b: sp.exp(-(a**2)), "exp(-{A}^2)", "e^(−{A}²)", "e^{{-{A}^2}}"),
    (lambda a, b: b * sp.log(a), "{B}*log({a})", "{B} log {A}", r"{B}\,\ln {A}"),
    (lambda a, b: sp.log(a) ** 2, "log({a})^2", "log² {A}", r"\log^2 {A}"),
    (lambda a, b: sp.log(a, 2), "log2({a})", "log₂({a})", r"\log_2 {A}"),
    (lambda a, b: sp.Abs(a), "abs({a})", "∣({a})∣", r"\left|{a}\right|"),
    (sp.Max, "max({a}, {b})", "max{{{a}, {b}}}", r"\max\{{{a}, {b}\}}"),
    (lambda a, b: sp.atan(a), "atan({a})", "arctan({a})", r"\arctan{{({a})}}"),
    (lambda a, b: sp.erf(a), "erf({a})", "erf({a})", r"\operatorname{{erf}}({a})"),
]
PIECES = r"""x y n e pi eps ab 0 1 2 9 10 .5 1e-3 1e999 + - * / ^ ** _ ! ' , . ; | ( ) [ ] { } \{ \}
    $ & <= < >= = != <~ ≍ in and or for oo log log2 exp sqrt max abs floor binom Phi R Z \frac \sqrt
    \left \right \big| \lvert \rvert \lfloor \rfloor \hat \mathrm \text \mathbb \binom \choose \log
    \gamma \cdot \wedge \quad \\ \ \, ~ γ 𝑥 ² ⁻ ₁ √ ≤ − ½ ∞ ∈ ℝ ﬁ ^9^9 ^{ _{ __import__"""
FRAGMENTS = [*PIECES.split(), *" \n\t\0\u0302\u200b\ud800"]


def expression(rng: random.Random, depth: int) -> tuple[sp.Expr, list[str]]:
    """A random expression, with its plain, Unicode and LaTeX spellings."""
    if depth == 0:
        leaf = rng.choice([*VARIABLES, *VARIABLES, *NUMBERS])
        if leaf in NUMBERS:
            return sp.Rational(leaf), [leaf] * 3
        return sp.Symbol(leaf, real=True), list(VARIABLES[leaf])
    build, *templates = rng.choice(OPERATIONS)
    depths = [depth - 1, rng.randrange(depth)]
    rng.shuffle(depths)
    (a, a_texts), (b, b_texts) = (expression(rng, d) for d in depths)
    first, second = ("({})" if d else "{}" for d in depths)
    return build(a, b), [
        template.format(a=u, b=v, A=first.format(u), B=second.format(v))
        for template, u, v in zip(templates, a_texts, b_texts, strict=True)
    ]


def value(tree: sp.Expr, point: dict[str, float]) -> Any:
    """A tree's value in 40 digits, computed node by node; NaN if any node is not real."""
    if tree.is_Symbol:
        return sp.Float(point[tree.name], 40)
    arguments = [value(argument, point) for argument in tree.args]
    if sp.nan in arguments:
        return sp.nan
    result = sp.N(tree.func(*arguments) if arguments else tree, 40)
    return result if result.is_Float or result == 0 else sp.nan


def samples(rng: random.Random) -> Iterator[tuple[float, dict[str, float], list[str]]]:
    """Expressions that have a value at a random point, each in four notations."""
    while True:
        point = {name: rng.uniform(1.1, 4) for name in VARIABLES}
        try:
            tree, texts = expression(rng, rng.randint(1, 4))
        except (ValueError, TypeError):  # sympy met a complex constant
            continue
        if 1e-9 < abs(expected := float(value(tree, point))) < 1e9:
            if not tree.has(*COMPLEX_PARTS):
                texts.append(sp.latex(tree))
            yield expected, point, texts


def misreadings(rng: random.Random, size: int, tally: Counter[str]) -> Iterator[str]:
    for _, (expected, point, texts) in zip(range(size), samples(rng), strict=False):
        for text in texts:
            try:
                problem = parse(f"{text} <= 0", GIVEN)
                echoes = [parse(echo, GIVEN) for echo in (problem.text, problem.latex)]
            except InputError as error:
                yield f"refused {text!r}: {error}"
                continue
            found = [float(value(p.statement.lhs, point)) for p in (problem, *echoes)]
            if all(map(math.isnan, found)):  # sympy had simplified an undefined part away
                tally["expressions undefined as written"] += 1
            elif all(math.isclose(number, expected, rel_tol=1e-9) for number in found):
                tally["expressions read with their value"] += 1
            else:
                yield f"misread {text!r} as {problem.text!r}"


def damaged(rng: random.Random, text: str) -> str:
    for _ in range(rng.randint(1, 3)):
        start = rng.randrange(len(text) + 1)
        end = start + rng.choice([0, 0, 1, 1, 2, 5])
        text = text[:start] + rng.choice(["", rng.choice(FRAGMENTS)]) + text[end:]
    return text


def junk(rng: random.Random) -> Iterator[str]:
    """Random characters, random tokens and damaged formulas."""
    for _, _, texts in samples(rng):
        yield "".join(chr(rng.randrange(rng.choice([128, 0x2300, 0x1F000]))) for _ in range(3))
        for separator in ("", " ", " ", " "):
            yield "x <= " + separator.join(rng.choices(FRAGMENTS, k=rng.randint(1, 6)))
        yield from (damaged(rng, f"0 < {text} <= x") for text in texts * 4)


def crashes(rng: random.Random, size: int, tally: Counter[str]) -> Iterator[str]:
    for _, text in zip(range(size), junk(rng), strict=False):
        began = time.process_time()
        try:
            problem = parse(text, [text] if rng.random() < 0.3 else [])
            tally["damaged texts read"] += 1
            if problem.latex and parse(problem.text).text != problem.text:
                yield f"the echo of {text!r} reads back differently"
        except InputError:
            tally["damaged texts refused"] += 1
        except Exception as error:
            yield f"{error!r} on {text!r}"
        tally["slowest, in ms"] = max(
            tally["slowest, in ms"], round(1000 * (time.process_time() - began))
        )


def study(size: int, seed: int) -> tuple[list[str], Counter[str]]:
    """The faults found in ``size`` expressions and ten times as many damaged texts."""
    rng, tally = random.Random(seed), Counter[str]()
    return [*misreadings(rng, size, tally), *crashes(rng, 10 * size, tally)], tally


if __name__ == "__main__":
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("size", type=int, nargs="?", default=2000)
    arguments.add_argument("--seed", type=int, default=0)
    faults, tally = study(**vars(arguments.parse_args()))
    print(*faults, *(f"{what}: {count}" for what, count in tally.items()), sep="\n")
    print(f"faults: {len(faults)}")
    sys.exit(bool(faults))
