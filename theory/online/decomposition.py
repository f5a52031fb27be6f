"""The three sources of error, and the soft solution in which they are measured."""

import sympy as sp

from boundlab import Claim, Part, measured, variable

from . import slide
from .symbols import online, quantization, total, transductive

e_s = variable("e_s", "a point's offline score, less its class")
e_o = variable("e_o", "its online score, less its offline score")
e_q = variable("e_q", "its quantized score, less its online score")

error = (e_s + e_o + e_q) ** 2
squares = e_s**2 + e_o**2 + e_q**2

decomposition = Claim(
    "online.decomposition",
    "The error splits into a transductive, an online and a quantization error",
    {
        "printed constant": error <= sp.Rational(9, 2) * squares,
        "best constant": error <= 3 * squares,
        "sharp": Part(sp.Eq(error, 3 * squares), given=[sp.Eq(e_s, e_o), sp.Eq(e_o, e_q)]),
        "on streams": Part(
            total <= 3 * (transductive + online + quantization),
            "Each term is averaged over a stream, whose labelled points come first.",
            cross_check=True,
        ),
    },
    expect="proved",
    source=slide("Three sources of error"),
    explanation="A point's score passes through three solvers: one that sees all the data, one "
    "that sees only the past, and one that also keeps only k centres. Its error is the sum of "
    "three differences. Averaging the inequality over a stream gives the slide's; 3 will do "
    "in place of 9/2.",
)

mismatch = measured(
    "mismatch",
    "how far the solver's scores lie from the closed form",
    tex=r"\|\ell - (C^{-1}Q + I)^{-1}y\|_\infty",
    ge=0,
)
optimum = measured("optimum", "the objective (ℓ-y)ᵀC(ℓ-y) + ℓᵀQℓ at the solution", tex=r"J(\ell)")
rival = measured("rival", "the objective a step v away", tex=r"J(\ell + v)")
curvature = measured("curvature", "the step's quadratic form", tex=r"v^\top (C + Q) v", ge=0)

closed_form = Claim(
    "online.closed-form",
    "(C⁻¹Q + I)⁻¹y minimises the soft objective",
    {
        "minimum": optimum <= rival,
        "no linear term": sp.Eq(rival, optimum + curvature),
        "formula": sp.Eq(mismatch, 0),
    },
    source=slide("Bounding quantization error"),
    explanation="The soft solution trades a fit to the labels against smoothness on the graph. "
    "The objective is a convex quadratic, so it is least where its gradient C(ℓ-y) + Qℓ vanishes, "
    "and any step from there costs its own quadratic form.",
)
