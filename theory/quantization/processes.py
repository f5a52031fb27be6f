"""Approximation in a Hilbert space: a Gaussian process is quantized at a logarithmic rate."""

import sympy as sp

from boundlab import Claim, Erratum, Part, Rate, Tends, measured, variable

from . import slide
from .symbols import R_star
from .tools import gaussian_rate

log_k = variable("log_k", "the logarithm of the number of codepoints", tex=r"(\log k)", gt=0)
b = variable("b", "the exponent with which the eigenvalues decay", gt=1)
j = variable("j", "the index of an eigenvalue", ge=1)
t = variable("t", "a factor by which the index is stretched", ge=1)
shannon = measured("shannon", "Shannon's lower bound on R*", tex=r"R_{\mathrm{Shannon}}", gt=0)
product = measured("product", "the distortion of a product code", tex=r"R_{\mathrm{product}}", gt=0)

phi = j**-b
brownian_phi = 1 / (sp.pi * (j - sp.S.Half)) ** 2
rate = gaussian_rate(phi, j, log_k)
many_coordinates = [log_k >= 20 * b**2]


def _of_order(distortion: sp.Expr, order: sp.Expr) -> Part:
    reason = "about (2/b) log k coordinates are quantized, and the rate needs many of them"
    statement = Rate(distortion, order, along=log_k, tolerance=0.05, reason=reason)
    return Part(statement, given=many_coordinates)


gaussian_process = Claim(
    "quantization.gaussian-process",
    "The distortion of a Gaussian process",
    {
        "from above": _of_order(product, rate),
        "from below": _of_order(shannon, rate),
        "bracket": Part(shannon <= product, "R* lies between the two."),
        "Brownian motion from above": Rate(product, rate.subs(b, 2), along=log_k, start=100),
        "Brownian motion from below": Tends(
            log_k * shannon,
            2 / sp.pi**2,
            along=log_k,
            tolerance=0.01,
            start=100,
            reason="the gap is of order 1/log k",
        ),
        "regular variation": Tends(brownian_phi.subs(j, t * j) / brownian_phi, t**-2, along=j),
    },
    source=slide("Gaussian measures only"),
    explanation="With eigenvalues j^(-b), a codebook can resolve only about log k coordinates, "
    "and the variance of the rest is lost. So R* is of order log k·φ(log k) = (log k)^(1-b). "
    "Brownian motion has b = 2: halving its distortion takes the square of k.",
)

gaussian_process_as_printed = Claim(
    "quantization.gaussian-process-as-printed",
    "The distortion of a Gaussian process, with half the exponent",
    Part(
        Rate(R_star, sp.powdenest(sp.sqrt(rate)), along=log_k),
        "R* is enclosed between Shannon's bound and a product code. For b near 1 the two "
        "exponents are too close for a fitted slope to tell apart.",
        given=[*many_coordinates, b >= sp.Rational(5, 4)],
    ),
    erratum=Erratum("transcription slip", gaussian_process),
    source=slide("Gaussian measures only"),
    explanation="Ψ(log k)^(-1/2) is the order of the root mean squared error. The lecture's R is "
    "the mean squared error, which is its square.",
)
