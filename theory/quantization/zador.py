"""Approximation in finite dimension: the best distortion falls like k^(-2/d)."""

import sympy as sp

from boundlab import Claim, E, Erratum, Part, Rate, Tends, measured, variable

from . import slide
from .symbols import R, R_star, d, equals, k
from .tools import G, zador_constant

x, y = variable("x"), variable("y")
C = measured("C", "Zador's constant of the density f", tex=r"d\,G_d\,\|f\|_{d/(d+2)}", gt=0)
loss = measured(
    "loss",
    "the squared distance from a fresh point to a codebook fitted by Lloyd's algorithm",
    tex=r"\min_i \|X - c_i\|^2",
    ge=0,
)

# Uniform on [0, 1]; the other two have variance 1.
CONSTANTS = {
    "uniform": zador_constant(sp.S.One, (x, 0, 1)),
    "Gaussian": zador_constant(sp.exp(-(x**2) / 2), (x, -sp.oo, sp.oo)),
    "Laplace": zador_constant(sp.exp(-sp.sqrt(2) * abs(x)), (x, -sp.oo, sp.oo)),
}

# A regular hexagon with inradius 1 is twelve copies of this triangle.
triangle = (y, 0, x / sp.sqrt(3)), (x, 0, 1)
hexagon_moment = sp.Integral(x**2 + y**2, *triangle) / (24 * sp.Integral(1, *triangle) ** 2)

rate = k ** (-2 / d)
ball_volume = sp.pi ** (d / 2) / sp.gamma(d / 2 + 1)
ball_constant = d / (d + 2) * ball_volume ** (-2 / d)


def _lloyd_rate(start: int) -> Rate:
    reason = "the boundary or the curvature still matters at small k, and Lloyd's optimum is local"
    return Rate(E(loss), rate, along=k, tolerance=0.06, start=start, reason=reason)


zador = Claim(
    "quantization.zador",
    "Zador's theorem",
    {
        "on the line": Part(
            Tends(
                R_star / rate,
                C,
                along=k,
                tolerance=0.01,
                start=256,
                reason="the gap is about 2/k of the limit",
            ),
            "Optimal quantizers of U[0, 1], and of the normal and Laplace laws of variance 1.",
            given=[sp.Eq(d, 1)],
        ),
        "in the plane": Part(
            Tends(
                R / rate,
                2 * G[2],
                along=k,
                tolerance=0.025,
                start=512,
                reason="the edge and Lloyd's defects cost 1% to 2%, and a square grid 3.9%",
            ),
            "Lloyd's codebook on the unit square, started from points in rows. Its distortion is "
            "integrated exactly, and bounds R* from above.",
            given=[sp.Eq(d, 2)],
        ),
        "rate on the cube": Part(_lloyd_rate(start=8), given=[d <= 3]),
        "bracket on the cube": Part(
            E(loss) / rate >= ball_constant,
            "No cell beats a ball of the same volume, and R* is at most Lloyd's distortion. "
            "So R* lies between the two sides.",
        ),
        "uniform constant": equals(CONSTANTS["uniform"], sp.Rational(1, 12)),
        "Gaussian constant": equals(CONSTANTS["Gaussian"], sp.sqrt(3) * sp.pi / 2),
        "Laplace constant": equals(CONSTANTS["Laplace"], sp.Rational(9, 2)),
        "hexagon constant": equals(hexagon_moment, G[2]),
    },
    margin=0.005,
    source=slide("Finite-dimensional case"),
    explanation="Take a law with a density f and a moment of order above 2. Its k best cells "
    "have diameter about k^(-1/d), so the distortion falls like k^(-2/d). The constant depends "
    "on the law only through a norm of f, and on the space through G_d, the second moment of the "
    "best cell: a segment on the line, a hexagon in the plane.",
)

zador_as_printed = Claim(
    "quantization.zador-as-printed",
    "Zador's theorem without a density",
    {
        "three atoms": Part(Rate(R_star, rate, along=k), "Three codepoints leave no distortion."),
        "Cantor's law": Part(
            Rate(R_star, rate, along=k),
            "It has no atoms, yet doubling k divides the distortion by 9, not 4.",
            given=[sp.Eq(d, 1)],
        ),
    },
    erratum=Erratum("missing assumption", zador),
    source=slide("Finite-dimensional case"),
    explanation="The slide asks only for a moment. The constant comes from the part of the law "
    "that has a density, so it is 0 for a singular law, whose distortion falls faster.",
)

D = variable("D", "the ambient dimension", integer=True, ge=2)

manifold = Claim(
    "quantization.manifold",
    "On a manifold the intrinsic dimension sets the rate",
    Part(
        _lloyd_rate(start=16),
        "Uniform laws on the circle, the sphere and the flat torus, turned at random in R^D.",
        given=[d <= 2, 2 * d <= D],
    ),
    source=slide("Finite-dimensional case"),
    explanation="Small cells see only the tangent space. So on a smooth compact manifold of "
    "dimension d the distortion falls like k^(-2/d), however many coordinates describe a point.",
)
