"""Question 3: choose the size of the cap, and Theorem 1 follows."""

import sympy as sp

from boundlab import Claim, E, Part, Tends, measured, variable
from boundlab.lower_bounds import assouad, fano

from . import divergences, packing, slide, testing
from .divergences import QUESTION_3, centred_joint, marginal_bound
from .symbols import (
    M,
    alpha,
    d,
    error,
    kl_joint,
    kl_sample,
    n_l,
    n_u,
    rate,
    s,
    separation,
    small_sample,
    worth,
)

THEOREM_1 = slide("Theorem 1 (SSL Minimax Rate for Estimation Error)")

LARGEST_PACKING, LARGEST_CUBE = 5, 7  # the greatest d at which each prior is listed in full

G = variable("G", "log M - log 2: the information that the packing can absorb", gt=0)
N = variable("N", "n_l + s²n_u: what the sample is worth in labelled points", gt=0)
r = variable("r", "the radius sα of the rim", gt=0, le=s)
kl_whole = measured("kl_whole", "the KL divergence of the whole sample", tex=r"D_{\mathcal{D}}")

by_alpha = fano(alpha, 2 * sp.exp(G), N * centred_joint, over=alpha)
objective = alpha * (G - N * centred_joint)

alpha_optimum = Claim(
    "minimax.alpha-optimum",
    "The best cap shrinks as the sample grows",
    {
        "the peak": sp.Le(objective, objective.xreplace({alpha: by_alpha.best}), evaluate=False),
        "no absolute constant": Tends(by_alpha.best, 0, along=N),
    },
    source=QUESTION_3,
    expect="proved",
    explanation="Up to a constant, Fano's bound is the left side. A wider cap spreads the packing "
    "but makes its points easier to tell apart, and the balance is at α² = min{1, 2G/(3s²N)}. So "
    "α depends on the sample, although Question 2 calls it an absolute constant.",
)

bracket = testing.method.bracket

cap_beats_sphere = Claim(
    "minimax.cap-beats-sphere",
    "Why the packing lies on a cap",
    {
        "on the cap": Part(
            bracket >= 2 * fano(1, M, 0).bracket / 3,
            "With the best α, Fano's bracket stays positive however large the sample.",
            given=[d >= 3],
        ),
        "on the whole sphere": Part(
            bracket < 0,
            "The bracket turns negative, and the bound says nothing.",
            given=[n_l * separation**2 >= 8 * sp.log(M)],
        ),
        "no reference helps": Part(
            kl_joint >= separation**2 / 8,
            "Wherever the reference mean lies, a separation of order s costs a KL of order s².",
        ),
    },
    source=packing.QUESTION_2,
    explanation="Points spread over the whole sphere are a distance of order s apart, and a few "
    "labels tell them apart. A cap holds as many points, up to one dimension, and can be shrunk "
    "until the sample no longer can.",
)

# Fano's method, on directions c₀ apart and with the rim's centre as the reference.
c_0 = sp.Rational(1, 2)
angle = 2 * sp.asin(c_0 / 2)
sine = sp.expand_trig(sp.sin(angle))
size = packing.size(sine)
kl = (n_l * centred_joint + n_u * marginal_bound).xreplace({alpha: r / s})
by_fano = fano(c_0 * r, size, kl, over=r)
theorem_1 = sp.Ge(E(error), by_fano.value, evaluate=False)
# The bound's ratio to the rate is least where r is not held back by s. Take N = d there.
free = sp.Dummy(positive=True)
constant = fano(c_0 * free, size, d * free**2 / 2, over=free).value
setting = [d >= 3, s <= 1]

lower_bound = Claim(
    "minimax.lower-bound",
    "Theorem 1: the minimax rate of semi-supervised estimation",
    {
        "Theorem 1": Part(
            theorem_1,
            "Questions 1 to 3 derive this, and then shorten it to a constant times the rate. Here "
            "the mean is drawn from the proof's packing, and no estimator tried beats it. A "
            "packing too large to list is turned at random about the pole.",
            given=setting,
        ),
        "Question 1, the hint": testing.mixture_minimises_kl,
        "Question 1, Fano's inequality": testing.fano_inequality,
        "Question 1, independent points": Part(
            sp.Eq(kl_whole, kl_sample),
            cites="the chain rule: the divergences of independent points add up",
        ),
        "Question 1": testing.fano_method,
        "Question 2, the directions": packing.packing_size,
        "Question 2, the cap": packing.packing_geometry,
        "Question 2": divergences.kl_joint,
        "Question 3, unlabelled points": divergences.kl_marginal,
        "Question 3, a better reference": divergences.kl_centred,
        "Question 3, the whole sample": Part(
            sp.Eq(kl, r**2 * worth / 2, evaluate=False),
            "Add up the two bounds, on a rim of radius r = sα. This is where N comes from.",
        ),
        "Question 3, the best α": alpha_optimum,
        "Question 3, equation (1) on the best cap": Part(
            sp.Ge(by_fano.formula.xreplace({r: by_fano.best}), by_fano.value, evaluate=False),
            "Put in the separation r/2, the packing's size, that divergence, and the best r. The "
            "right side is Theorem 1.",
            given=setting,
        ),
        "Question 3, the rate": Part(
            sp.Ge(by_fano.value, constant * rate, evaluate=False),
            "Theorem 1 is at least min{s, √(d/N)}, times a factor that depends on d alone.",
            given=setting,
        ),
        "Question 3, the constant": Part(
            sp.Ge(constant, sp.Rational(342, 10_000), evaluate=False),
            "That factor is at least 0.0342, which is about its value at d = 3.",
            given=[d >= 3],
        ),
        "Question 3, in high dimension": Part(
            Tends(constant, c_0 / 3 * sp.sqrt(2 * sp.log(1 / sine) / 3), along=d),
            "The constant rises to 0.1159.",
            given=[d >= 3],
        ),
        "Question 3, in the plane": Part(
            sp.Le(fano(1, 2, kl).bracket, 0, evaluate=False),
            "At d = 2 there are two directions, and Fano says nothing. Assouad's method does.",
        ),
        "Theorem 1, against Bayes's rule": Part(
            theorem_1,
            "The mean is uniform on a maximal packing, and no estimator tried beats it: not EM, "
            "not self-training, and not the best rule for that prior.",
            given=[*setting, d <= LARGEST_PACKING, small_sample],
            cross_check=True,
        ),
    },
    source=THEOREM_1,
    walkthrough=True,
    explanation="No estimator has a worst-case error below a constant times min{s, √(d/N)}, where "
    "N = n_l + s²n_u. The bound is what Fano's method returns for directions 1/2 apart on the best "
    "cap. Its constants are derived here and unrefereed. The lecture's conditions on n_l and n_u "
    "are needed only for the bound to be tight.",
)

# Assouad's method, on the corners of a cube inscribed in the rim.
bits = d - 1
edge = 2 * r / sp.sqrt(bits)
kl_edge = n_l * edge**2 / 2 + n_u * marginal_bound.xreplace({alpha: edge / s})
by_assouad = assouad(edge / sp.sqrt(bits), bits, kl_edge, over=r)  # as |v|₂ ≥ |v|₁/√bits
cube_bound = sp.Ge(E(error), by_assouad.value, evaluate=False)

lower_bound_assouad = Claim(
    "minimax.lower-bound-assouad",
    "Theorem 1 in every dimension, by Assouad's method",
    {
        "the bound": Part(
            cube_bound, "The mean is a random corner of the cube, and no estimator tried beats it."
        ),
        "the rate": sp.Ge(by_assouad.value, rate / sp.sqrt(32), evaluate=False),
        "neighbouring corners": kl_sample <= kl_edge,
        "against Bayes's rule": Part(
            cube_bound,
            "The same for EM, self-training, and the best rule for that prior.",
            given=[d <= LARGEST_CUBE, small_sample],
            cross_check=True,
        ),
    },
    given=[s <= 1],
    source=THEOREM_1,
    explanation="Put the mean at a corner of a cube on the cap's rim. Each of its d - 1 signs is a "
    "test between two close laws, which fails with constant probability. This covers d = 2, and "
    "has a better constant than Fano's method. Derived here and unrefereed.",
)
