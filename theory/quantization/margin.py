"""Fast rates: with little mass near the boundaries of the best cells, the excess is O(1/n)."""

import sympy as sp

from boundlab import Claim, E, Part, Rate, Tends, measured, variable

from . import slide
from .symbols import M, R, excess, k, n

c_1 = variable("c_1", "the lower codepoint", ge=-1, le=1)
c_2 = variable("c_2", "the upper codepoint", ge=c_1, le=1)

# For the uniform law on [-1, 1], whose best pair of codepoints is (-1/2, 1/2).
risk = ((1 + c_1) ** 3 + (c_2 - c_1) ** 3 / 4 + (1 - c_2) ** 3) / 6
growth = risk - risk.subs({c_1: -sp.S.Half, c_2: sp.S.Half})
squared_distance = (c_1 + sp.S.Half) ** 2 + (c_2 - sp.S.Half) ** 2

quadratic_growth = Claim(
    "quantization.quadratic-growth",
    "Excess distortion grows like the squared distance to the best codebook",
    {
        "at least": growth >= sp.Rational(217, 1000) * squared_distance,
        "at most": growth <= squared_distance / 2,
        "the risk formula": Part(sp.Eq(R, risk), cross_check=True),
    },
    source=slide("Margin condition"),
    explanation="For two codepoints and the uniform law on [-1, 1], the risk is a cubic that "
    "lies between two paraboloids about its minimum. It is this curvature that gives a fast rate.",
)

t = variable("t", "a distance from the boundary of the best cells", gt=0)
B = measured("B", "the least distance between two optimal codepoints", gt=0)
p_min = measured("p_min", "the least mass of an optimal cell", tex=r"p_{\min}", gt=0)
collar = measured("collar", "the mass within t of a boundary", tex="p(t)", ge=0)
allowed = B * p_min * t / (128 * M**2)
small_t = [k >= 2, t <= M / (2 * k)]

gap = variable("gap", "the excess distortion of the fitted codebook", tex=r"\ell", ge=0)
distance = variable("distance", "its distance to the best codebook", tex=r"\rho", ge=0)
kappa = variable("kappa", "the constant of quadratic growth", gt=0)
Z = variable("Z", "√n times the largest deviation per unit of distance from the optimum", ge=0)

fast_rate = Claim(
    "quantization.fast-rate",
    "The fast rate under a margin condition",
    {
        "rate": Part(
            Rate(E(excess), k * M**2 / n, along=n),
            "k equal blobs, each on the middle third of its share of [-M, M].",
            given=[n >= 16 * k],
        ),
        "blobs have a margin": Part(
            collar <= allowed, "The constant 128 is recalled from the literature.", given=small_t
        ),
        "the uniform law has none": Part(collar > allowed, given=small_t),
        "fast without a margin": Part(
            Tends(
                n * E(excess) / (2 * M) ** 2,
                (2 * k**2 + 1) / (36 * k**2),
                along=n,
                tolerance=0.03,
                start=1024,
                reason="the gap is under 3% for these k and n, and grows quickly with k",
            ),
            "Uniform on [-M, M]. So the condition is sufficient, and not necessary.",
            given=[(k <= 3) | (n >= 32 * k**4)],
        ),
        "quadratic growth": quadratic_growth,
        "localisation": Part(
            gap <= Z**2 / (kappa * n),
            "The minimiser's excess is at most its deviation, which shrinks with the distance. "
            "Quadratic growth then squares the rate.",
            given=[kappa * distance**2 <= gap, gap <= Z * distance / sp.sqrt(n)],
        ),
    },
    walkthrough=True,
    source=slide("Dimension-free bounds"),
    explanation="If little mass lies near the boundaries of the best cells, small moves of the "
    "codepoints relabel almost nothing. Each codepoint is then in effect the mean of its cell, "
    "and a mean has squared error of order 1/n.",
)
