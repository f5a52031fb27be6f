"""Random statements for the prover: loose, tight, nudged past tight, and partly undefined."""

import random
import re
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction

from mpmath import mp

from . import prover_oracle as oracle

NUMBERS = ("1", "2", "3", "(1/2)", "(1/3)", "(3/2)", "5", "(-1)", "(-2)")
SMOOTH = """({a}+{b}) ({a}-{b}) ({a}*{b}) ({a}*{b}) ({a})^2 ({a})^3 exp({a}) exp(-{a})
    log(1+({a})^2) atan({a}) tanh({a}) cosh({a}) sin({a}) cos({a}) erf({a})""".split()  # noqa: SIM905
ROUGH = """({a}/{b}) (1/{a}) sqrt({a}) log({a}) log(1+{a}) ({a})^({b}) ({a})^(1/3) ({a})^(-1/2)
    abs({a}) min({a},{b}) max({a},{b}) floor({a}) ceil({a}) asin({a}) tan({a})
    sqrt(({a})^2*{b}) sqrt(abs({a})*({b}-1)) (({a})^3)^(2/3)""".split()  # noqa: SIM905
COUNTING = """({a}+{b}) ({a}-{b}) ({a}*{b}) ({a})^2 floor({a}/2) ceil({a}/3) 2^(n) (-1)^(n) n^(n)
    factorial(n) binomial(n,2) binomial(2*n,n) log(1+n) sqrt(n)""".split()  # noqa: SIM905
RANGES = [(0, 1), (0, 1), (-1, 1), (1, 3), (0, 4), (-2, 0), (Fraction(1, 2), 2)]
RAYS = [(0, None), (0, None), (1, None), (-1, None), (None, 0), (None, None)]

# True with c = 1 on the ranges given, and tight, so that some c near 1 makes each false.
LEMMAS = [
    ("1 + {c}*{x} <= exp({x})", (None, None)),
    ("log(1 + {x}) <= {c}*{x}", (0, None)),
    ("log(1 + {x}) >= {x} - {c}*{x}^2/2", (0, None)),
    ("cosh({x}) <= exp({c}*{x}^2/2)", (None, None)),
    ("exp(-{x}) <= 1 - {x} + {c}*{x}^2/2", (0, None)),
    ("exp({x}) <= 1 + {x} + {c}*(e - 2)*{x}^2", (0, 1)),
    ("(1 + {x})*log(1 + {x}) - {x} >= {x}^2/(2 + 2*{c}*{x}/3)", (0, None)),
    ("sin({x}) >= {x} - {c}*{x}^3/6", (0, None)),
    ("tanh({x}) <= {c}*{x}", (0, None)),
    ("erfc({x}) <= exp(-{c}*{x}^2)", (0, None)),
    ("(1 + 1/({x} + 1))^({x} + 1) <= {c}*e", (0, None)),
    ("sqrt(1 + {x}) <= 1 + {c}*{x}/2", (0, None)),
    ("{x}*exp(-{x}) <= {c}/e", (0, None)),
    ("2*sqrt({x}*y) <= {c}*{x} + y", (0, None)),
    ("sqrt({x} + y) <= sqrt({x}) + {c}*sqrt(y)", (0, None)),
    ("{x}^y <= 1 + {c}*y*({x} - 1)", (0, 1)),
    ("(1 - {x})^(y + 1) <= exp(-{c}*(y + 1)*{x})", (0, 1)),
    ("exp({x}*y) <= 1 - y + {c}*y*exp({x})", (0, 1)),
    ("abs({x} + y) <= abs({x}) + {c}*abs(y)", (None, None)),
]
# Each holds for some signs of its parts, and elsewhere is false or undefined.
IDENTITIES = [
    "sqrt(({a})^2) == {a}",
    "sqrt({a})^2 == {a}",
    "{a}/{a} == 1",
    "log({a}*{b}) == log({a}) + log({b})",
    "log(({a})^2) == 2*log(abs({a}))",
    "sqrt({a}*{b}) == sqrt(abs({a}))*sqrt(abs({b}))",
    "(({a})^2)^({b}) == ({a})^(2*{b})",
    "({a})^({b})*({a})^(1 - {b}) == {a}",
    "(({a})^2)^(3/2) == ({a})^3",
    "exp({b}*log({a})) == ({a})^({b})",
    "abs({a}*{b}) == {a}*abs({b})",
    "floor({a} + {b}) == floor({a}) + floor({b})",
    "max({a},{b})*{a} == max(({a})^2,{a}*{b})",
    "asin(sin({a})) == {a}",
    "1/(1/{a} + 1) == {a}/(1 + {a})",
]
SHAPES = [
    "(f[x] - f[y])*(x - y) <= 0",
    "f[x] <= f[x + abs(y)]",
    "2*f[(x + y)/2] <= f[x] + f[y]",
    "f[x + y] <= f[x] + f[y]",
    "f[x] <= f[x/2]",
    "f[x] <= x*f[1] + (1 - x)*f[0]",
    "abs(f[x] - f[1]) <= abs(x - 1)",
]
GROWTHS = "x y x y (x+y) (x*y) log(x) log(y) log(x+y) log(1+log(x)) max(x,y) min(x,y)".split()  # noqa: SIM905
POWERS = ("1", "1", "2", "1/2", "-1", "-1/2", "1/3", "99/100", "s/(s + 1)", "-1/s")


@dataclass(frozen=True)
class Case:
    family: str
    statement: str
    given: list[str]
    integer: list[str]
    points: list[dict[str, str]]  # where a proof is checked; some lie just outside the domain


def expression(rng, names, depth, forms):
    if depth == 0:
        return rng.choice(names)
    a = expression(rng, names, depth - 1, forms)
    is_number = rng.random() < 0.45
    b = rng.choice(NUMBERS) if is_number else expression(rng, names, rng.randrange(depth), forms)
    return rng.choice(forms).format(a=a, b=b)


def put(f, value):
    return re.sub(r"\bx\b", f"({value})", f)


def nudge(rng):
    return f"({rng.choice('+-')}1/10^{rng.choice([1, 2, 3, 6, 9, 14, 25])})".replace("+", "")


def coordinate(rng, low, high):
    """An end, a simple number, a point very near either, or a point at random."""
    ends = [end for end in (low, high) if end is not None]
    if rng.random() < 0.5:
        step = rng.choice([0, 1, -1]) * Fraction(1, 10 ** rng.choice([1, 2, 3, 4]))
        return rng.choice([*ends, *ends, 0, 1, -1, 2, Fraction(1, 2)]) + step
    share = Fraction(rng.randrange(1, 1024), 1024)
    if len(ends) == 2:
        return low + (high - low) * share
    side = 1 if low is not None else -1 if high is not None else rng.choice([1, -1])
    return sum(ends) + side * share * rng.choice([1, 4, 30])


def on_ranges(rng, family, statement, ranges, integer=()):
    ranges = {x: r for x, r in ranges.items() if re.search(rf"\b{x}\b", statement)}
    given = [
        f"{x} {op}{rng.choice(['=', '=', '=' * (x in integer)])} {end}"
        for x, ends in ranges.items()
        for op, end in zip("><", ends, strict=True)
        if end is not None
    ]
    if len(ranges) == 2 and len(set(ranges.values())) == 1 and rng.random() < 0.2:
        given.append(" <= ".join(ranges))
    integer = [x for x in integer if x in ranges]
    points = [
        {
            x: str((round if x in integer else Fraction)(coordinate(rng, *r)))
            for x, r in ranges.items()
        }
        for _ in range(40 * len(ranges) or 1)
    ]
    return Case(family, statement, given, integer, points)


def any_ranges(rng, choices=(*RANGES, *RAYS)):
    return {"x": rng.choice(choices), "y": rng.choice(choices)}


def loose(rng):
    names = rng.choice(["x", "x", "xy"])
    a, b = (expression(rng, names, rng.randint(1, 2), SMOOTH + ROUGH) for _ in range(2))
    statement = f"{a} {rng.choice(['<', '<='])} {b} + {rng.choice('0013')}"
    return on_ranges(rng, "loose", statement, any_ranges(rng))


def near_its_maximum(rng):
    """A bound just above or below the greatest value on a grid, at which a proof is checked."""
    f, (low, high) = expression(rng, "x", rng.randint(2, 3), SMOOTH + ROUGH), rng.choice(RANGES)
    values = {}
    for x in (str(low + (high - low) * Fraction(i, 32)) for i in range(33)):
        with suppress(oracle.Undefined, oracle.Unsure), mp.workdps(40):
            values[x] = oracle.value(oracle.tree(f), {"x": x})
    peak = max(values, key=values.get, default="1")
    bound = put(f, peak) + rng.choice(["", *[f" + {nudge(rng)}"] * 4])
    case = on_ranges(rng, "maximum", f"{f} {rng.choice(['<', '<='])} {bound}", {"x": (low, high)})
    case.points.append({"x": peak})
    return case


def lemma(rng):
    template, (low, high) = rng.choice(LEMMAS)
    inner = ["x", "x", "(x^2)", "(x/2)", "(x/(1 + abs(x)))", "abs(x)"]
    c = rng.choice(["1", f"(1 + {nudge(rng)})", f"(1 + {nudge(rng)})"])
    statement = template.format(x=rng.choice(inner), c=c)
    if rng.random() < 0.15:
        statement = statement.replace("=", "")
    if low is not None and rng.random() < 0.1:
        low -= Fraction(1, 1000)
    return on_ranges(rng, "lemma", statement, {"x": (low, high), "y": (low, high)})


def shape(rng):
    """That a function is monotone, convex or the like, which is tight along a line."""
    f = expression(rng, "x", rng.randint(1, 2), SMOOTH + ROUGH)
    template, ranges = rng.choice(SHAPES), rng.choice([*RANGES, *RAYS])
    statement = re.sub(r"f\[(.*?)\]", lambda at: f"({put(f, at[1])})", template)
    statement = statement.replace("<=", rng.choice(["<=", ">="]))
    return on_ranges(rng, "shape", statement, {"x": ranges, "y": ranges})


def assuming(rng):
    """A statement under an assumption that is not a plain bound, and may be impossible."""
    a, b, c = (expression(rng, "xy", 1, SMOOTH + ROUGH) for _ in range(3))
    case = on_ranges(rng, "assuming", f"{a} <= {rng.choice([b, c])} + x*0*y", any_ranges(rng))
    case.given.append(
        f"{rng.choice([a, c])} {rng.choice(['<', '<=', '>='])} {rng.choice([b, '1', '0'])}"
    )
    return case


def identity(rng):
    a, b = (expression(rng, "xy", rng.randint(0, 1), SMOOTH[:8]) for _ in range(2))
    statement = (
        rng.choice(IDENTITIES).format(a=a, b=b).replace("==", rng.choice(["==", "<=", ">="]))
    )
    return on_ranges(rng, "identity", statement, any_ranges(rng), rng.choice(["", "", "y"]))


def integers(rng):
    a, b = (
        expression(rng, rng.choice(["n", "nnk"]), rng.randint(1, 2), COUNTING) for _ in range(2)
    )
    statement = f"{a} {rng.choice(['<', '<='])} {b} + {rng.choice('0012')}"
    ranges = {"n": (rng.choice([0, 1, 2, 5]), rng.choice([None, None, 9, 30])), "k": (0, None)}
    return on_ranges(rng, "integers", statement, ranges, "nk")


def order(rng):
    def product():
        factors = rng.sample(GROWTHS, rng.randint(1, 2))
        return "*".join(f"{factor}^({rng.choice(POWERS)})" for factor in factors)

    a, b = (" + ".join(product() for _ in range(rng.randint(1, most))) for most in (1, 3))
    ranges = {"x": (2, None), "y": (2, None), "s": (1, None)}
    case = on_ranges(rng, "order", f"{a} <~ {b}", ranges, rng.choice(["", "", "x"]))
    for point in case.points[::2]:
        point.update({x: f"2*10^{rng.choice([0, 1, 3, 9, 30, 300, 30000])}" for x in point})
    return case


FAMILIES = (
    loose,
    near_its_maximum,
    near_its_maximum,
    lemma,
    lemma,
    identity,
    integers,
    order,
    shape,
    shape,
    assuming,
)


def generate(seed, index):
    rng = random.Random(f"{seed} {index}")
    return FAMILIES[index % len(FAMILIES)](rng)
