"""How stable is a learner? Run: python examples/stability_meter.py"""

import numpy as np
from sklearn.kernel_ridge import KernelRidge
from sklearn.tree import DecisionTreeRegressor

from boundlab.solvers import square_loss, stability_meter


def noisy_sine(rng, n):
    X = rng.uniform(-3, 3, (n, 1))
    return X, np.sin(X[:, 0]) + rng.uniform(-0.5, 0.5, n)


for learner in (KernelRidge(kernel="rbf"), DecisionTreeRegressor()):
    print(learner)
    print(stability_meter(learner, square_loss, noisy_sine, [20, 80, 320], trials=10, changes=5))
print("The largest change seen is only a lower bound on the uniform stability beta.")
