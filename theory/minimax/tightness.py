"""Is Theorem 1 tight, and what does it say of the lecture's opening question?"""

import sympy as sp

from boundlab import Claim, E, Part, Tends, measured
from boundlab.lower_bounds import two_points

from . import slide
from .divergences import gaussian
from .symbols import d, error, n_l, n_u, rate, s
from .theorem import THEOREM_1

THE_QUESTION = slide("Can semi-supervised algorithms improve over both minimax rates?")

errors = {
    name: measured(
        f"{name.lower()}_error",
        f"the error of the {name} estimator",
        ge=0,
        tex=rf"R_{{\mathrm{{{name}}}}}",
    )
    for name in ("supervised", "spectral", "weighted", "EM")
}
spike = measured("spike", "the mean square of the unlabelled points along θ", tex=r"S_{11}")
length = measured("length", "the norm of self-training's estimate", ge=0, tex=r"\|\hat\theta\|")


def tail(z: sp.Expr) -> sp.Expr:
    """Φ(-z), the chance that a standard Gaussian exceeds z."""
    return sp.erfc(z / sp.sqrt(2)) / 2


wrong_sign = two_points(2 * s, variation=1 - 2 * tail(s * sp.sqrt(n_l))).formula

sign_bound = Claim(
    "minimax.sign-bound",
    "Only labels can tell θ from -θ",
    {
        "the bound": Part(
            E(error) >= wrong_sign,
            "The mean is θ or -θ at random, and no estimator tried beats it.",
        ),
        "attained": Part(
            sp.Eq(E(error), wrong_sign),
            "By Bayes's rule, which knows the mean up to its sign and lets the labels vote.",
            cross_check=True,
        ),
    },
    source=THEOREM_1,
    explanation="The means θ and -θ give unlabelled points the same law, so Le Cam's method gives "
    "2sΦ(-s√n_l) whatever n_u is. That is why Theorem 1 is tight only with enough labels. A wrong "
    "sign is rare but costly, so most short simulations fall below this true bound; the intervals "
    "here allow for mistakes not yet seen. Derived here and unrefereed.",
)

# The rate of each estimator by itself.
alone = {"zero": s, "supervised": sp.sqrt(d / n_l), "spectral": sp.sqrt(d / (s**2 * n_u))}
best_alone = sp.Min(*alone.values(), evaluate=False)
enough_labels = n_l >= sp.log(n_u) / s**2

rate_attained = Claim(
    "minimax.rate-attained",
    "A switch among three simple estimators attains the rate",
    {
        "the switch": Part(
            sp.Le(E(error), 2 * rate, evaluate=False),
            given=[(s**2 * n_u <= n_l) | (s**4 * n_u <= d) | enough_labels],
        ),
        "the sampler": Part(
            sp.Eq(E(n_u * (spike - 1 - s**2) ** 2), 2 + 4 * s**2),
            "The trials draw the second moment directly. It varies as that of real points does, "
            "and less than that of a single Gaussian with the same covariance.",
            cross_check=True,
        ),
    },
    given=[s <= 1, n_u >= 1],
    trivial=s,
    source=THEOREM_1,
    explanation="Knowing s, answer 0 if the signal is too weak to find, the labelled mean if "
    "labels are worth more, and the leading eigenvector of the unlabelled points otherwise. Only "
    "the last needs the lecture's side condition, so that the labels get its sign right. The "
    "factor 2 was found by simulation, and is unrefereed.",
)

no_rate_gain = Claim(
    "minimax.no-rate-gain",
    "Combining the two kinds of data does not improve the rate",
    {
        "no better": sp.Ge(rate, best_alone / sp.sqrt(2), evaluate=False),
        "no worse": sp.Le(rate, best_alone, evaluate=False),
    },
    given=[n_u >= 1],
    source=THE_QUESTION,
    expect="proved",
    explanation="A sum is at most twice its larger term, so the semi-supervised rate is within √2 "
    "of the better of the supervised and unsupervised rates. The answer to the lecture's question "
    "is no.",
)

balanced = [s <= 1, s**2 * n_l >= 5 * d, 2 * s**2 * n_u >= n_l, s**2 * n_u <= 3 * n_l]

constant_gain = Claim(
    "minimax.constant-gain",
    "Yet combining them helps by a constant",
    {
        f"{both} beats {one}": Part(E(errors[both] - errors[one]) < 0, given=balanced)
        for both in ("weighted", "EM")
        for one in ("supervised", "spectral")
    },
    source=THE_QUESTION,
    explanation="Suppose that the two kinds of data are worth about the same, and that each finds "
    "the signal alone. A weighted mean of the supervised and spectral estimates then beats both, "
    "and so does EM: by about a quarter at d = 10, s = 0.5, n_l = 200 and n_u = 1000. This is "
    "evidence about the sizes tried.",
)

folded_mean = s * (1 - 2 * tail(s)) + 2 * gaussian(s)

self_training_bias = Claim(
    "minimax.self-training-bias",
    "Hard self-training overestimates the norm",
    {
        "the limit": Tends(E(length), folded_mean, along=n_u),
        "it is not s": sp.Gt(folded_mean, s, evaluate=False),
    },
    given=[s <= 1],
    source=THE_QUESTION,
    explanation="Labelling each point by its side of the boundary folds the wrong tail of each "
    "class outwards. The direction comes out right, but the norm tends to E|s + Z|, which is "
    "s(2Φ(s) - 1) + 2φ(s), however much data there is. Derived here and unrefereed.",
)
