"""The model: y is +1 or -1 at random, and x ~ N(yθ, I) in R^d, where θ has norm s."""

import sympy as sp

from boundlab import measured, variable

d = variable("d", "the dimension", integer=True, ge=2)
s = variable("s", "the norm of the mean: the larger, the further apart the classes", gt=0)
n_l = variable("n_l", "the number of labelled points", integer=True, ge=1)
n_u = variable("n_u", "the number of unlabelled points", integer=True, ge=0)
alpha = variable("alpha", "the sine of the angle from the cap's pole to its rim", ge=0, le=1)

error = measured("error", "an estimator's error", ge=0, tex=r"\|\hat\theta - \theta^*\|")
M = measured("M", "the number of hypotheses, or of points in the packing", integer=True, ge=2)
separation = measured(
    "separation",
    "the least distance within the packing",
    ge=0,
    tex=r"\min_{i \ne j} \|\theta_i - \theta_j\|",
)
kl_joint = measured(
    "kl_joint",
    "the KL divergence of one labelled point from the reference law, at its largest",
    ge=0,
    tex=r"D_{XY}",
)
kl_marginal = measured("kl_marginal", "the same for one unlabelled point", ge=0, tex=r"D_{X}")

kl_sample = n_l * kl_joint + n_u * kl_marginal
rho = sp.sqrt(1 - alpha**2)  # the cosine between the cap's pole and its rim
worth = n_l + s**2 * n_u  # N: an unlabelled point is worth s² labelled ones
rate = sp.Min(s, sp.sqrt(d / worth), evaluate=False)

# Bayes's rule, EM and self-training need every point, so they are run on small samples only.
small_sample = n_l + n_u <= 2000


def squared_norm(vector: sp.Matrix) -> sp.Expr:
    return vector.dot(vector)
