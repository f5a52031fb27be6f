"""A lemma, which the prover settles alone. Run: boundlab check examples/lemma.py"""

import sympy as sp

from boundlab import Claim, variable

p = variable("p", gt=0, lt=1)
q = variable("q", gt=0, lt=1)
kl = p * sp.log(p / q) + (1 - p) * sp.log((1 - p) / (1 - q))

pinsker = Claim("pinsker", "Pinsker's inequality for two coins", kl >= 2 * (p - q) ** 2)
