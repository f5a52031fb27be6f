"""What the lasso and the elastic net do with correlated columns, and refitting after them."""

from collections.abc import Sequence

import sympy as sp

from boundlab import Claim, E, Erratum, Part, measured, variable

from . import kernel_slide
from .symbols import lam

alpha = variable("alpha", "the share of the penalty that is ℓ₁", ge=0, le=1)
a, b = variable("a", "a coefficient"), variable("b", "a coefficient")
w = variable("w", "the share of the weight on the first column", ge=0, le=1)
rho = measured("rho", "the inner product of two unit columns", ge=-1, le=1)
y_norm = measured("y_norm", "the length of the response", tex=r"\|Y\|_2", ge=0)
spread = measured("spread", "how far two coefficients differ", tex=r"|\beta_i - \beta_j|", ge=0)
smaller = measured("smaller", "the smaller of two coefficients", tex=r"\min_i |\beta_i|", ge=0)
larger = measured("larger", "the larger of two coefficients", tex=r"\max_i |\beta_i|", ge=0)
rise = measured("rise", "how far a rival's objective is above the least", tex=r"J(b) - J(\beta)")
distance = measured("distance", "the rival's distance", tex=r"\|b - \beta\|_2", ge=0)
fit = measured("fit", "a lasso solution's prediction for one example", tex=r"(X\beta)_i")
other_fit = measured("other_fit", "the same, after copying columns", tex=r"(X'\beta')_i")


def penalty(beta: Sequence[sp.Expr]) -> sp.Expr:
    return lam * (alpha * sum(map(abs, beta)) + (1 - alpha) * sum(entry**2 for entry in beta))


def twin_objective(first: sp.Expr, second: sp.Expr) -> sp.Expr:
    """The lasso with X = [1 1], Y = 2 and λ = 2."""
    return (2 - first - second) ** 2 + penalty([first, second]).subs({lam: 2, alpha: 1})


section = kernel_slide("Elastic Net")
correlated = rho >= sp.Rational(9, 10)
curvature = lam * (1 - alpha)

lasso_ties = Claim(
    "stability.lasso-ties",
    "With duplicate columns the lasso has many solutions, and one fit",
    {
        "one fit": sp.Eq(other_fit, fit),
        "every split is optimal": Part(
            twin_objective(w, 1 - w) <= twin_objective(a, b), "X = [1 1], Y = 2 and λ = 2."
        ),
    },
    explanation="Moving weight between two copies of a column changes neither the residual nor "
    "the ℓ₁ norm. So the lasso may keep one copy, the other, or both, and predicts the same.",
    source=section,
)

lasso_selects_one_as_printed = Claim(
    "stability.lasso-selects-one-as-printed",
    "The lasso keeps just one of two correlated columns",
    Part(sp.Eq(smaller, 0), given=[correlated, rho < 1]),
    erratum=Erratum("false", lasso_ties),
    expect="refuted",
    explanation="The slide describes a tendency, which is no rule. With correlation 0.99, "
    "Y = x₁ + x₂ and λ = 0.1, the only solution gives both columns the same weight.",
    source=section,
)

unique = Claim(
    "stability.elastic-net-unique",
    "The elastic net has one solution",
    {
        "every rival does worse": rise >= curvature * distance**2,
        "strictly convex penalty": (penalty([a]) + penalty([b])) / 2 - penalty([(a + b) / 2])
        >= curvature * (a - b) ** 2 / 4,
    },
    given=[alpha < 1],
    explanation="The squares and the ℓ₁ norm are convex, and the ℓ₂ term curves in every "
    "direction. So the objective J grows at least quadratically around its minimiser, provided "
    "that λ(1 − α) > 0.",
    source=section,
)

grouping = Claim(
    "stability.grouping",
    "The elastic net gives correlated columns nearly equal coefficients",
    Part(spread <= y_norm * sp.sqrt(2 * (1 - rho)) / curvature, given=[alpha < 1]),
    explanation="Subtract the optimality conditions of two unit columns. They see almost the same "
    "residual, which is no longer than Y, so their coefficients are close, and equal for "
    "duplicates. The bound is derived here, and unrefereed.",
    source=section,
)

grouping_as_printed = Claim(
    "stability.grouping-as-printed",
    "The elastic net selects a whole group of correlated columns",
    Part(smaller > 0, given=[correlated, alpha < 1, larger > 0]),
    erratum=Erratum("false", grouping),
    expect="refuted",
    explanation="The slide describes a tendency. Close coefficients can still be one zero and one "
    "not: take correlation 0.9, Y = x₁, λ = 1.2 and α = 0.9.",
    source=section,
)

theta = variable("theta", "a true coefficient, in an orthonormal design with unit noise", ge=0)
tau = variable("tau", "the lasso's threshold, λ/2", gt=0)
lasso_error = measured("lasso_error", "the lasso's error", tex=r"(\beta_{\mathrm{lasso}} - \theta)")
refit_error = measured(
    "refit_error", "the error after refitting", tex=r"(\beta_{\mathrm{refit}} - \theta)"
)

ends = (tau - theta, -tau - theta)  # the noise between them drops the coefficient
upper, lower = (sp.exp(-(end**2) / 2) / sp.sqrt(2 * sp.pi) for end in ends)
dropped = (sp.erf(ends[0] / sp.sqrt(2)) - sp.erf(ends[1] / sp.sqrt(2))) / 2
lasso_risk = theta**2 * dropped + (1 + tau**2) * (1 - dropped) + ends[1] * upper - ends[0] * lower
refit_risk = theta**2 * dropped + (1 - dropped) + ends[0] * upper - ends[1] * lower

refit = Claim(
    "stability.refit",
    "Refitting removes the lasso's shrinkage, but can hurt",
    {
        "it helps a large coefficient": Part(
            E(refit_error**2) < E(lasso_error**2), given=[theta >= tau + 3, 2 * tau >= 1]
        ),
        "it hurts a zero": Part(E(refit_error**2) > E(lasso_error**2), given=[theta <= 0]),
        "the lasso's risk": sp.Eq(E(lasso_error**2), lasso_risk),
        "the refit's risk": sp.Eq(E(refit_error**2), refit_risk),
    },
    explanation="The lasso pulls each kept coefficient toward 0 by its threshold, and least "
    "squares on the kept columns undoes that. It also restores the noise in a column kept by "
    "mistake. The Gaussian risks are derived here, and unrefereed.",
    source=section,
)
