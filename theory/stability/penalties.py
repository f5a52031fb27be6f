"""The ℓ_q penalties of bridge regression. Two slips confuse the norm with its q-th power."""

from collections.abc import Iterable

import sympy as sp

from boundlab import Claim, Erratum, Part, Tends, measured, variable

from . import kernel_slide

q = variable("q", "the exponent", gt=0)
a, b = (variable(name, "the size of a non-zero coefficient", gt=0) for name in "ab")
norm = measured("norm", "the ℓ_q norm", tex=r"\|\beta\|_q", ge=0)
support = measured("support", "the number of non-zero coefficients", tex=r"\|\beta\|_0", ge=0)
midpoint = measured("midpoint", "the norm half-way", tex=r"\|\frac{u + v}{2}\|_q", ge=0)
chord = measured("chord", "the mean of two norms", tex=r"\frac{\|u\|_q + \|v\|_q}{2}", ge=0)
apart = measured("apart", "the distance between the two vectors", tex=r"\|u - v\|_q", ge=0)


def q_power(beta: Iterable[sp.Expr], exponent: sp.Expr = q) -> sp.Expr:
    return sum(abs(entry) ** exponent for entry in beta)


def q_norm(beta: Iterable[sp.Expr], exponent: sp.Expr = q) -> sp.Expr:
    return q_power(beta, exponent) ** (1 / exponent)


bridge = kernel_slide("Geometry of the Problem")

limit = Claim(
    "stability.q-norm-limit",
    "The q-th power of the ℓ_q norm tends to the number of non-zero coefficients",
    {
        "two of three": Part(Tends(q_power([a, 0, -b]), 2, along=q, to=0), "β = (a, 0, −b)."),
        "each counts once": Tends(q_power([a]), 1, along=q, to=0),
    },
    explanation="The power is a sum over coefficients. Each non-zero one adds a term that tends "
    "to 1, and a zero adds nothing, in any dimension.",
    source=bridge,
)

limit_as_printed = Claim(
    "stability.q-norm-limit-as-printed",
    "The ℓ_q norm itself tends to the number of non-zero coefficients",
    Tends(norm, support, along=q, to=0),
    erratum=Erratum("transcription slip", limit),
    expect="refuted",
    explanation="The slide leaves out the power q. The norm of (1, 1) is 2^(1/q), which is "
    "unbounded.",
    source=bridge,
)

convexity = Claim(
    "stability.q-norm-convexity",
    "In two or more dimensions, the ℓ_q norm is convex just when q ≥ 1",
    {
        "convex from 1": Part(midpoint <= chord, given=[q >= 1]),
        "not convex below 1": Part(
            q_norm([sp.S.Half, sp.S.Half]) > 1,
            "The point half-way between two unit vectors on the axes is outside the unit ball.",
            given=[q < 1],
        ),
        "its power is strictly convex": Part(
            sp.Derivative(q_power([a]), a, 2) > 0,
            "Each term is even, has slope 0 at 0, and curves upward everywhere else.",
            given=[q > 1],
        ),
    },
    explanation="From q = 1 the triangle inequality holds. Below 1 the ball caves in between the "
    "axes, which favours sparse solutions and makes them hard to find.",
    source=bridge,
)

strict_as_printed = Claim(
    "stability.q-norm-strict-as-printed",
    "The ℓ_q norm itself is strictly convex for q > 1",
    Part(midpoint < chord, given=[q > 1, apart > 0]),
    erratum=Erratum("transcription slip", convexity),
    expect="refuted",
    explanation="Every norm is linear along a ray from the origin. What is strictly convex is "
    "its q-th power, and the shape of its ball.",
    source=bridge,
)
