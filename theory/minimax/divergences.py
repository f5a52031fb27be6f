"""Equations (2) and (3): how little one point tells the cap's rim from a reference mean."""

import sympy as sp

from boundlab import Claim, E, Erratum, Part, measured, variable

from . import slide, symbols
from .packing import QUESTION_2, on_the_rim
from .symbols import alpha, rho, s, squared_norm

QUESTION_3 = slide("Question 3: Proof of Theorem 1")

y = variable("y", "the label", integer=True, ge=-1, le=1)
z = variable("z", "one coordinate of the noise")
a, b = variable("a", "one coordinate of θ_i"), variable("b", "the same coordinate of θ₀")
log_ratio = measured(
    "log_ratio",
    "the log-likelihood ratio of θ_i to the reference mean, per point drawn under θ_i",
    tex=r"\log \frac{p_{\theta_i}}{p_{\theta_0}}",
)
g_own = measured("g_own", "g(m) = E log cosh(m + sZ), at m = s²", tex="g(s^2)")
g_across = measured("g_across", "g at the inner product of the two means", tex=r"g(\rho s^2)")
g_mirrored = measured("g_mirrored", "g at minus that inner product", tex=r"g(-\rho s^2)")

# The three means lie in one plane.
rim, pole, centre = on_the_rim(1), sp.Matrix([s, 0]), on_the_rim(0)


def gaussian(offset: sp.Expr) -> sp.Expr:
    return sp.exp(-(offset**2) / 2) / sp.sqrt(2 * sp.pi)


def labelled_kl(theta: sp.Matrix, theta_0: sp.Matrix) -> sp.Expr:
    return squared_norm(theta - theta_0) / 2


x = y * a + z  # one coordinate of a point drawn under θ_i
densities_ratio = sp.log(gaussian(x - y * a) / gaussian(x - y * b))
linear_in_z = (a - b) ** 2 / 2 + y * (a - b) * z
joint, joint_bound = s**2 * (1 - rho), alpha**2 * s**2

kl_joint = Claim(
    "minimax.kl-joint",
    "The KL divergence of a labelled point",
    {
        "equation (2)": joint <= joint_bound,
        "the ratio of the densities": Part(
            sp.Eq(densities_ratio, linear_in_z, evaluate=False),
            "In one coordinate, at the point ya + z. The label's own probability cancels.",
            given=[sp.Eq(y**2, 1)],
        ),
        "its mean": Part(
            sp.Eq(
                sp.Integral(gaussian(z) * linear_in_z, (z, -sp.oo, sp.oo)),
                labelled_kl(sp.Matrix([a]), sp.Matrix([b])),
                evaluate=False,
            ),
            "It is the same for either label. The log-ratios of the coordinates add up, and so "
            "do their means, to half the squared distance.",
        ),
        "on the cap": Part(
            sp.Eq(labelled_kl(rim, pole), joint, evaluate=False),
            "Half the squared distance from the rim to the pole.",
        ),
        "simulated": Part(sp.Eq(E(log_ratio), joint), cross_check=True),
    },
    source=QUESTION_2,
    expect="proved",
    explanation="Once the label is known, the two laws are Gaussians with one covariance, and "
    "their divergence is half the squared distance between the means.",
)

C = sp.Rational(1, 2)
marginal_bound = C * alpha**2 * s**4
turn = sp.expand(squared_norm(rim / s - pole / s))

kl_marginal = Claim(
    "minimax.kl-marginal",
    "The KL divergence of an unlabelled point",
    {
        "the bound": symbols.kl_marginal <= marginal_bound,
        "equation (3)": Part(
            marginal_bound <= C * s**4 * turn, "The middle term, with the factor s⁴ restored."
        ),
        "the end of (3)": C * s**4 * turn <= 2 * marginal_bound,
        "one integral": Part(
            sp.Eq(symbols.kl_marginal, g_own - g_across), "Here ρ = √(1 - α²) is the cosine."
        ),
        "g is even": sp.Eq(g_mirrored, g_across),
        "g bends little": Part(
            sp.Le(sp.Derivative(sp.log(sp.cosh(z)), z, 2), 1, evaluate=False),
            "So g″ ≤ 1 too, and an even g rises by at most (s⁴ - ρ²s⁴)/2.",
        ),
        "the constant is sharp": Part(
            symbols.kl_marginal >= marginal_bound * sp.exp(-3 * s**2 / 2),
            "As 1/cosh² z ≥ exp(-z²). The two bounds meet as s tends to 0.",
        ),
        "simulated": Part(sp.Eq(E(log_ratio), symbols.kl_marginal), cross_check=True),
    },
    source=QUESTION_3,
    explanation="Without its label, a point tells θ from -θ not at all, and tells nearby means "
    "apart only through its variance. That costs a factor s², which is why an unlabelled point is "
    "worth s² labelled ones. The lecture assumes this bound; the constant C = 1/2 is derived here "
    "and unrefereed.",
)

kl_marginal_as_printed = Claim(
    "minimax.kl-marginal-as-printed",
    "Equation (3), without s⁴ in its middle term",
    Part(turn <= 2 * alpha**2 * s**4, "Its last step, with C cancelled."),
    given=[s <= 1],
    source=QUESTION_3,
    erratum=Erratum("transcription slip", kl_marginal),
    expect="refuted",
    explanation="The distance between the two unit vectors does not depend on s, so it cannot "
    "shrink like s⁴: at s = 0.5 and α = 0.6 the step reads 0.400 ≤ 0.045. The two ends of (3) are "
    "right, and they are all that the proof uses.",
)

centred_joint = alpha**2 * s**2 / 2

kl_centred = Claim(
    "minimax.kl-centred",
    "Both divergences, measured from the centre of the rim",
    {
        "unlabelled": symbols.kl_marginal <= marginal_bound,
        "labelled": sp.Eq(labelled_kl(rim, centre), centred_joint, evaluate=False),
        "sharper than (2)": centred_joint <= joint,
        "labelled, simulated": Part(sp.Eq(E(log_ratio), centred_joint), cross_check=True),
    },
    source=QUESTION_2,
    explanation="The reference mean need not have norm s. The centre of the rim, s√(1 - α²)e₁, is "
    "closer to the packing than the pole is, and halves the bound in (2). The whole sample then "
    "has a divergence of at most α²s²(n_l + s²n_u)/2. Derived here and unrefereed.",
)
