"""Symbols that several topics of the stability lecture share."""

from boundlab import measured, variable

n = variable("n", "the number of examples", integer=True, ge=1)
lam = variable("lam", "the regularisation parameter", tex=r"\lambda", gt=0)
gamma = variable("gamma", "the step size", gt=0)
kappa = variable("kappa", "the square root of the largest K(x, x)", gt=0)
L = measured("L", "the Lipschitz constant of the loss, over the predictions that occur", gt=0)
