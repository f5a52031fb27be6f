"""Variable selection: a group-lasso penalty on the coordinates of the codebook."""

from functools import partial

import sympy as sp

from boundlab import Claim, E, P, Part, measured, variable

from . import slide
from .symbols import d, k, n

lam = variable("lam", "the level of the penalty", tex=r"\lambda", gt=0)
C = variable("C", "the constant C(P, k) of the penalty on the number of coordinates", gt=0)
sigma2 = measured("sigma2", "a coordinate's mean square, not centred", tex=r"\sigma_p^2")
variance = measured("variance", "a coordinate's variance", tex=r"\mathrm{Var}(X_p)")
R_p = measured("R_p", "the least distortion of that coordinate alone", tex="R_p^*")
harm = measured(
    "harm", "the rise in the least distortion when that coordinate is held at 0", tex=r"\Delta_p"
)
price = C * lam**2

discarded_variables = Claim(
    "quantization.discarded-variables",
    "Which variables the penalised codebook discards",
    {
        "kept coordinates": Part(
            sigma2 - R_p >= price / 3,
            "Every coordinate p that the minimiser of 3R + Cλ²·(number of coordinates) keeps. "
            "So any other is discarded.",
        ),
        "the harm of discarding": harm <= sigma2 - R_p,
        "the variance would not do": Part(
            harm > variance - R_p, "A coordinate with mean 1 and little spread."
        ),
    },
    source=slide("Discarded variables"),
    explanation="A coordinate held at 0 costs its mean square, and no codebook makes it cost less "
    "than R*_p. If the difference is below the price of a coordinate, keeping it cannot pay. The "
    "penalty shrinks to 0 and not to the mean, so σ² must be read as the mean square.",
)

M_inf = variable("M_inf", "a bound on each coordinate", tex=r"M_\infty", gt=0)
noise = measured("noise", "the number of noise coordinates kept", ge=0)
missed = measured("missed", "the number of informative coordinates discarded", ge=0)
noise_low = measured(
    "noise_low", "the noise coordinates kept at a quarter of the level", tex=r"\mathrm{noise}_{1/4}"
)
threshold = 2 * M_inf * sp.sqrt(k * sp.log(k * d) / n)
rarely = sp.Rational(1, 10)
many_noisy_coordinates = [d >= 24]
visible_clusters = [n >= d, n >= 8 * k * sp.log(k * d)]

lasso_threshold = Claim(
    "quantization.lasso-threshold",
    "The penalty level that silences noise",
    {
        "noise is dropped": Part(
            P(noise >= 1) <= rarely,
            "Two clusters differ in 8 coordinates, the others are ±M∞ at random, and "
            "λ = 2M∞√(k log(kd)/n).",
            given=many_noisy_coordinates,
        ),
        "signal is kept": Part(P(missed >= 1) <= rarely, given=[d >= 8, *visible_clusters]),
        "a quarter is too little": Part(
            P(noise_low >= 1) >= 1 - rarely, given=many_noisy_coordinates
        ),
    },
    source=slide("Variable selection procedure"),
    explanation="A coordinate vanishes when its cell means, weighted by the cells' masses, have "
    "norm at most λ/2. For bounded noise that norm is of order M∞/√n, and the logarithm pays for "
    "taking the worst coordinate. The slide's oracle inequality has no constants to test; the "
    "factor 2 was chosen here.",
)

# The slide's mixture: four clusters in 300 dimensions, of which 30 carry signal.
CLUSTERS, DIMENSION, INFORMATIVE = 4, 300, 30
LEVELS = {"plain": 5 / sp.sqrt(n), "adaptive": 50 / n}

kmeans, plain, adaptive, tuned = (
    measured(name, f"the excess distortion of {about}", tex=rf"\ell_{{\mathrm{{{name}}}}}", ge=0)
    for name, about in {
        "kmeans": "k-means",
        "plain": "the plain lasso at λ = 5/√n",
        "adaptive": "the adaptive lasso at λ = 50/n",
        "tuned": "the adaptive lasso at the λ of least held-out distortion",
    }.items()
)
plain_errors, adaptive_errors, tuned_errors = (
    measured(
        f"{name}_errors",
        f"the coordinates that the {name} lasso wrongly keeps or discards",
        tex=rf"\mathrm{{errors}}_{{\mathrm{{{name}}}}}",
    )
    for name in ("plain", "adaptive", "tuned")
)
oracle = CLUSTERS * INFORMATIVE / n
_example = partial(Part, given=[n >= 5000])

variable_selection = Claim(
    "quantization.variable-selection",
    "The lasso finds the 30 informative coordinates among 300",
    {
        "plain recovery": _example(P(plain_errors < 1) >= sp.S.Half),
        "adaptive recovery": _example(P(adaptive_errors < 1) >= sp.S.Half),
        "k-means pays for every coordinate": _example(sp.Eq(E(kmeans), CLUSTERS * DIMENSION / n)),
        "plain beats k-means": _example(E(plain - kmeans) < 0),
        "adaptive is near the oracle": _example(
            E(adaptive) <= 2 * oracle, "Twice the excess of k-means on the right 30 coordinates."
        ),
        "tuned blind": _example(
            E(tuned) <= 2 * oracle, "Held-out distortion chooses λ, knowing nothing of the truth."
        ),
        "blind recovery": _example(
            P(tuned_errors <= 3) >= sp.S.Half,
            "The held-out λ aims at distortion, so it is seldom more than a few coordinates wrong, "
            "but often not exact.",
        ),
    },
    margin=0.08,
    source=slide("Experimental results"),
    explanation="k-means estimates 4 × 300 numbers, and nine tenths of them are noise. The plain "
    "lasso removes those, but shrinks the rest. Adaptive weights spare the large coordinates. "
    "The two fixed levels were chosen knowing the truth, and recover it in about nine samples "
    "out of ten. The lecture leaves the choice of λ open. With adaptive weights, held-out "
    "distortion matches their excess, and keeps a noise coordinate or two.",
)
