"""Faults in self-training, minimum cuts and the hard harmonic solution."""

from . import Fault

SOLVERS = "boundlab/solvers/graphs"

FAULTS = [
    Fault(
        what="self-training never learns from its own labels",
        file=f"{SOLVERS}/pseudolabels.py",
        old="            if square < gaps[j]:",
        new="            if square < gaps[j] and not rounds[i]:",
        claims=("graphs.self-training-separated", "graphs.self-training-propagates"),
    ),
    Fault(
        what="the flow stops before it has begun",
        file=f"{SOLVERS}/cuts.py",
        old="        if not gap:",
        new="        if gap >= 0:",
        claims=("graphs.mincut-is-optimal",),
    ),
    Fault(
        what="the cut's weight counts each edge twice",
        file=f"{SOLVERS}/cuts.py",
        old="math.fsum(W.data[crossing])",
        new="2 * math.fsum(W.data[crossing])",
        claims=("graphs.cut-identity",),
    ),
    Fault(
        what="the hard solution is regularised unasked",
        file=f"{SOLVERS}/propagation.py",
        old="_propagate(W, y, gamma, 0.0, np.inf, normalized)",
        new="_propagate(W, y, gamma + 0.01, 0.0, np.inf, normalized)",
        claims=("graphs.six-solutions",),
    ),
    Fault(
        what="the graph joins each point to half of all the others",
        file="simulations/graphs/self_training.py",
        old="NEIGHBOURS = 8",
        new="NEIGHBOURS = 100",
        claims=("graphs.unlabelled-data-helps",),
    ),
]
