"""The quantization error: from k centres to their distortion, the Laplacian, and the scores."""

import sympy as sp

from boundlab import Claim, E, Erratum, Order, Part, measured, variable

from . import slide
from .norms import printed_norm
from .symbols import c_u, d, gamma, k, kappa, n_l, quantization

SLIDE = slide("Bounding quantization error")

shift = measured("shift", "how far the solution moves", tex=r"\|\ell_{oq} - \ell_o\|_2", ge=0)
frobenius = measured("frobenius", "the change in Q", tex=r"\|\Delta K\|_F", ge=0)
spectral = measured("spectral", "the change in Q, as an operator", tex=r"\|\Delta K\|_2", ge=0)

sensitivity = sp.sqrt(n_l) / (c_u * gamma**2)

perturbation = Claim(
    "online.perturbation",
    "A change in the graph moves the soft solution in proportion",
    {
        "printed bound": shift <= sensitivity * frobenius,
        "tight form": shift <= kappa * printed_norm * spectral / (gamma + c_u),
    },
    source=SLIDE,
    explanation="The difference of the two solutions is (Q + C)⁻¹ applied to ΔK times one of them. "
    "The inverse has norm at most 1/(γ+c_u), and the norm bound limits the solution. The tight "
    "form is derived here, and unrefereed.",
)

m = variable("m", "the factor by which the radius grows", gt=1)
R = measured("R", "the doubling algorithm's radius", ge=0)
epsilon = measured(
    "epsilon", "the largest distance from a point to its centre", tex=r"\varepsilon", ge=0
)
best = measured("best", "the least distortion of any k centres", tex=r"\varepsilon^*", ge=0)
centres = measured("centres", "the most centres held after any arrival", tex="|C|", integer=True)

distortion_bound = R * m / (m - 1)

doubling = Claim(
    "online.doubling",
    "The doubling algorithm keeps every point within Rm/(m-1) of its centre",
    {
        "distortion": epsilon <= distortion_bound,
        "near the optimum": Part(
            epsilon <= 2 * m**2 / (m - 1) * best, "On a line, where the optimum is known exactly."
        ),
        "memory": centres <= k,
    },
    source=SLIDE,
    explanation="Each time the radius grows, a point's centre may be merged into another less "
    "than a radius away, and these moves add up to a geometric series. Before the last growth, "
    "k + 1 points lay R/m apart, so no k centres do better than R/(2m). The slide prints R for m.",
)

r = measured("r", "the radius of k disjoint balls with centres in the manifold", ge=0)
V = variable("V", "the manifold's volume", gt=0)
A = variable("A", "the area of its boundary", ge=0)
c_M = variable(
    "c_M", "the boundary's collar has volume at most A·c_M·r", tex=r"c_\mathcal{M}", ge=0
)
c_d = variable("c_d", "a ball has volume at least c_d·r^d", gt=0)
reach = variable("reach", "the manifold's injectivity radius", tex=r"r_\mathrm{inj}", gt=0)
cover = measured(
    "cover", "the farthest that a point lies from the centres", tex=r"r_\mathrm{cover}", ge=0
)

packing_bound = ((V + A * c_M) / (k * c_d)) ** (1 / d)

packing_radius = Claim(
    "online.packing-radius",
    "k disjoint balls on a manifold have a radius of order k^(-1/d)",
    {
        "radius": Part(
            r < packing_bound,
            "On the flat torus, where A = 0, and on the unit cube.",
            given=[k >= 2, d >= 2, r < 1, r <= reach],
        ),
        "equality on a circle": Part(
            sp.Eq(r, packing_bound),
            "Equal arcs fill a circle, so in one dimension < must be ≤.",
            given=[k >= 2],
        ),
        "covering": Part(
            cover <= 2 * r, "For a packing to which no ball can be added.", given=[k >= 2]
        ),
    },
    source=SLIDE,
    explanation="The balls fit in the manifold and a collar round its boundary, so their volumes "
    "add up to no more than that. And a point further than 2r from every centre could take one "
    "more ball.",
)

spacing = k ** (-1 / d)
RESOLVED = k >= 2 ** (d + 1)  # a rate in k sets in once the centres can split every axis

distortion_rate = Claim(
    "online.distortion-rate",
    "The distortion of k centres is O(k^(-1/d))",
    {
        "radius": Order(E(R), spacing, along=k),
        "distortion": Part(
            E(epsilon) <= distortion_bound.subs(R, E(R)),
            "So ε is of that order too. Its own slope is no test at small k: as the worst of k "
            "cells, it is still rising from about R toward this bound.",
        ),
    },
    given=[RESOLVED],
    source=SLIDE,
    explanation="The algorithm's centres are a packing, so its radius is of order k^(-1/d), and "
    "the distortion is a fixed multiple of that radius at most. The dimension is the manifold's, "
    "not that of the space around it. Both are measured on streams uniform in the unit cube.",
)

M = measured("M", "the weights' Lipschitz constant in each point", gt=0)
c = measured("c", "the least degree in either graph, over N", tex=r"c_{\min}", gt=0)
w_max = measured("w_max", "the largest weight", tex=r"w_{\max}", gt=0)
s = variable("s", "the factor by which the points and the bandwidth are shrunk", gt=0)
Delta_L = measured(
    "Delta_L",
    "the change in the normalised Laplacian when each point is moved to its centre",
    tex=r"\|\Delta L\|_F",
    ge=0,
)

laplacian_rate = Claim(
    "online.laplacian-rate",
    "Quantizing changes the normalised Laplacian by O(k^(-1/d))",
    {
        "bound": Delta_L <= 2 * M * epsilon / c * (1 + sp.sqrt(w_max / c)),
        "rate": Part(
            Order(E(Delta_L**2), spacing**2, along=k),
            "Gaussian weights on a stream that is uniform on the unit cube.",
            given=[RESOLVED],
        ),
    },
    source=SLIDE,
    explanation="Moving both ends of an edge by ε changes its weight by at most 2Mε. Normalising "
    "divides by degrees of order N, which cancels the number of entries; with L = D - W the change "
    "would grow with N. The constant is derived here, and unrefereed.",
)

laplacian_rate_as_printed = Claim(
    "online.laplacian-rate-as-printed",
    "The squared change in the normalised Laplacian is O(MR²/c_min)",
    Order(Delta_L**2, M * R**2 / c, along=s),
    erratum=Erratum("false", laplacian_rate),
    source=SLIDE,
    explanation="The left side has no unit, and MR² is a length. Measure the points in a larger "
    "unit: the graph stays as it was, and the bound shrinks. M should be squared. For one fixed "
    "similarity M is a constant, so the slide's rate in k stands.",
)

mean_change = measured(
    "mean_change",
    "the squared change in L = D - W, averaged over the stream",
    tex=r"\overline{\|\Delta L_t\|_F^2}",
    ge=0,
)
discrepancy = measured(
    "discrepancy",
    "how far the scores on the graph of centres lie from those on the expanded graph",
    tex=r"\max_t |f_\mathrm{compact} - f_\mathrm{expanded}|",
    ge=0,
)

quantization_bound = sensitivity**2 * mean_change

quantization_error = Claim(
    "online.quantization-error",
    "The quantization error is at most n_l/(c_u²γ⁴) times the squared change in L",
    {
        "bound": quantization <= quantization_bound,
        "compact graph": Part(
            sp.Eq(discrepancy, 0),
            "For the soft and the hard solver. A centre stands for all its points, so with V the "
            "counts its weights are VWV and its regulariser γV.",
        ),
    },
    source=SLIDE,
    explanation="The quantized solver works on the graph in which each point has moved to its "
    "centre. So the perturbation bound applies at every step, and is then averaged.",
)

quantization_schedule = Claim(
    "online.quantization-schedule",
    "γ = n_l^(3/8) makes the quantization error O(1/√n_l)",
    sensitivity**2 <= 1 / (c_u**2 * sp.sqrt(n_l)),
    given=[gamma >= n_l ** sp.Rational(3, 8)],
    expect="proved",
    source=SLIDE,
    explanation="For fixed c_u, and a change in L that stays bounded, γ⁴ must reach n_l^(3/2).",
)
