"""Faults in the soft, online and quantized solvers, and in the bounds on them."""

from . import Fault

SOLVERS = "boundlab/solvers/graphs"

FAULTS = [
    Fault(
        what="the online solver regularises with gamma*I for gamma*V",
        file=f"{SOLVERS}/online.py",
        old="+ max(self._gamma, LEAST_GAMMA)",
        new="+ max(self._gamma, LEAST_GAMMA) / counts",
        claims=("online.quantization-error",),
    ),
    Fault(
        what="the online solver halves gamma",
        file=f"{SOLVERS}/online.py",
        old="max(self._gamma, LEAST_GAMMA)",
        new="max(self._gamma / 2, LEAST_GAMMA)",
        claims=("online.error-floor",),
    ),
    Fault(
        what="the soft solver halves gamma",
        file=f"{SOLVERS}/propagation.py",
        old="_propagate(W, y, gamma, c_u, c_l, normalized)",
        new="_propagate(W, y, gamma / 2, c_u, c_l, normalized)",
        claims=(
            "online.closed-form",
            "online.transduction",
            "online.beta",
            "online.norm-bound",
            "online.perturbation",
        ),
    ),
    Fault(
        what="the soft solver uses the normalised Laplacian",
        file=f"{SOLVERS}/propagation.py",
        old="_propagate(W, y, gamma, c_u, c_l, normalized)",
        new="_propagate(W, y, gamma, c_u, c_l, not normalized)",
        claims=("online.online-error",),
    ),
    Fault(
        what="the quantizer coarsens once, with if for while",
        file=f"{SOLVERS}/doubling.py",
        old="while size > k:",
        new="if size > k:",
        claims=("online.doubling",),
    ),
    Fault(
        what="the eigenvalue bound divides by the least cost",
        file="simulations/online/norms.py",
        old="norms.lambda_C: C.max()",
        new="norms.lambda_C: C.min()",
        claims=("online.eigenvalue",),
    ),
    Fault(
        what="the packing bound takes a diameter for a radius",
        file="theory/online/quantization.py",
        old="(k * c_d)",
        new="(k * c_d * 2**d)",
        claims=("online.packing-radius",),
    ),
    Fault(
        what="the distortion is given the rate of one dimension less",
        file="theory/online/quantization.py",
        old="spacing = k ** (-1 / d)",
        new="spacing = k ** (-1 / sp.Max(d - 1, 1))",
        claims=("online.distortion-rate", "online.laplacian-rate"),
    ),
    Fault(
        what="a dropped centre goes to the oldest that stays, not the nearest",
        file=f"{SOLVERS}/doubling.py",
        old="= _nearest(points, centers[slot], centers[:size])[0]",
        new="= centers[0]",
        claims=("online.doubling", "online.distortion-rate"),
    ),
    Fault(
        what="the Laplacian is not normalised",
        file="simulations/online/centres.py",
        old="normalized=True",
        new="normalized=False",
        claims=("online.laplacian-rate",),
    ),
]
