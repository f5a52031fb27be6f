"""A risk bound for a scikit-learn estimator. Run: boundlab check examples/estimator_risk.py"""

import numpy as np
from sklearn.linear_model import LinearRegression

from boundlab import Claim, E, Rate, experiment, measured, variable

d = variable("d", "the dimension", integer=True, ge=1)
n = variable("n", "the sample size", integer=True, ge=2 * d + 2)
excess = measured("excess", "the excess risk, under standard Gaussian inputs and noise", ge=0)

least_squares = Claim(
    "least-squares",
    "The excess risk of least squares",
    {"bound": E(excess) <= 2 * d / n, "rate": Rate(E(excess), d / n, along=n)},
)


@experiment(least_squares, grid={n: [64, 256, 1024, 4096], d: 5}, trials=(500, 8000))
def fit(rng, n, d):
    X, truth = rng.normal(size=(n, d)), np.ones(d)
    model = LinearRegression(fit_intercept=False).fit(X, X @ truth + rng.normal(size=n))
    return {excess: np.sum((model.coef_ - truth) ** 2)}
