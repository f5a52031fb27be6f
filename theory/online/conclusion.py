"""The closing question: what do the schedules γ = n_l^a mean for the error?"""

import sympy as sp

from boundlab import Claim, Erratum, Order, Part, Tends, measured

from . import slide
from .arrival import online_bound
from .generalization import confidence, leading, printed_gap, scheduled
from .quantization import sensitivity
from .symbols import a, c_u, gamma, largest_score, n_l, total

SLIDE = slide("What does that mean?")

mistakes = measured("mistakes", "the share of unlabelled points with the wrong sign", ge=0, le=1)

SLOWEST = sp.Rational(3, 8)  # the exponent that the last slide proposes

floor = (1 - largest_score) ** 2
ceiling = (1 + largest_score) ** 2

error_floor = Claim(
    "online.error-floor",
    "The squared error is at least (γ/(γ+1))² on any data, though the signs survive",
    {
        "floor": total >= floor,
        "ceiling": total <= ceiling,
        "error tends to 1": Part(
            Tends(total, 1, along=n_l),
            "Measured on the schedules that come near their limit within a short stream.",
            given=[gamma >= n_l ** sp.Rational(3, 4)],
        ),
        "signs survive": Part(
            mistakes <= sp.Rational(1, 100),
            "One stream of two moons, half labelled, scored with 32 centres.",
            given=[n_l >= 64, gamma >= n_l**SLOWEST],
        ),
        "floor at 256 labels": Part(
            sp.Eq(scheduled(floor, SLOWEST), sp.Rational(64, 81)), given=[sp.Eq(n_l, 256)]
        ),
        "floor tends to 1": Tends(scheduled(floor, a), 1, along=n_l),
        "ceiling tends to 1": Tends(scheduled(ceiling, a), 1, along=n_l),
        "transductive term": Part(
            Tends(scheduled(printed_gap, a) / n_l ** (1 - a), confidence * leading, along=n_l),
            "Δ_T is of order n_l^(1-a), until it meets 1/√n_l at a = 3/2.",
            given=[a < sp.Rational(3, 2)],
        ),
        "online term": Part(
            Tends(scheduled(online_bound, a) / n_l ** (1 - 2 * a), 4, along=n_l),
            "The online bound is of order n_l^(1-2a).",
        ),
        "quantization term": Part(
            Tends(scheduled(sensitivity**2, a) / n_l ** (1 - 4 * a), 1 / c_u**2, along=n_l),
            "The quantization bound is of order n_l^(1-4a).",
        ),
    },
    source=SLIDE,
    explanation="The three bounds fall like 1/√n_l once a reaches 3/2, 3/4 and 3/8. They fall "
    "because every score shrinks to zero, and for that very reason the squared error against "
    "classes of ±1 tends to 1, for every a > 0. So the analysis shows that the three solvers "
    "agree, not that they are right. A classifier needs only the signs, which shrinking spares. "
    "This answer is derived here, and unrefereed.",
)

total_error_as_printed = Claim(
    "online.total-error-as-printed",
    "With γ = Ω(n_l^(3/8)) the mean squared error is O(1/√n_l)",
    {
        "total error": Part(
            Order(total, 1 / sp.sqrt(n_l), along=n_l), given=[gamma >= n_l**SLOWEST]
        ),
        "its floor": Part(
            Order(scheduled(floor, SLOWEST), 1 / sp.sqrt(n_l), along=n_l),
            "The total error is never below this, so the slide implies it.",
        ),
    },
    erratum=Erratum("false", error_floor),
    source=SLIDE,
    explanation="The three bounds leave out the error on the labelled points, which this schedule "
    "drives to 1: at n_l = 256 no stream has an error below 64/81. The rate is right for the "
    "quantization error alone, which is what the slide has just bounded.",
)
