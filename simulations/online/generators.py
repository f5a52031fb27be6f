"""The instances over which the lecture's inequalities are searched."""

from boundlab import Draw

from ..graphs.generators import Inputs, labelled_graph


def constants(draw: Draw) -> Inputs:
    return {
        "gamma": draw.real("gamma", 1e-2, 1e2, log=True),
        "c_u": draw.real("c_u", 1e-2, 1, log=True),
    }


def soft_problem(draw: Draw) -> Inputs:
    """All that the soft solver takes."""
    return labelled_graph(draw) | constants(draw)
