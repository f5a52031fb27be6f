"""The instances over which the lecture's inequalities are searched."""

from boundlab import Draw, Values
from boundlab.solvers.inputs import as_count

from ..graphs.generators import MOST_NODES, labelled_graph


def constants(draw: Draw) -> Values:
    return {
        "gamma": draw.real("gamma", 1e-2, 1e2, log=True),
        "c_u": draw.real("c_u", 1e-2, 1, log=True),
    }


def soft_problem(draw: Draw) -> Values:
    """All that the soft solver takes."""
    return labelled_graph(draw) | constants(draw)


def problem_and_vector(draw: Draw) -> Values:
    problem = soft_problem(draw)
    return problem | {"v": draw.reals("v", -1, 1, len(problem["y"]))}


def points(draw: Draw, size: int) -> Values:
    """Points ``X`` in the unit cube of dimension ``d``."""
    d = draw.integer("d", 1, 3)
    as_count("the number of coordinates in a search", size * d, le=MOST_NODES)
    return {"X": draw.reals("X", 0, 1, (size, d)), "d": d}


def overflowing_stream(draw: Draw, most: int = 5) -> Values:
    """More points than centres, and a bandwidth for their weights."""
    k = draw.integer("k", 1, most)
    return points(draw, k + draw.integer("surplus", 1, 2 * most + 2)) | {
        "k": k,
        "bandwidth": draw.real("bandwidth", 0.1, 10, log=True),
    }


def stream_and_growth(draw: Draw) -> Values:
    return overflowing_stream(draw) | {"m": draw.real("m", 1.05, 4, log=True)}


def labelled_stream(draw: Draw) -> Values:
    """An overflowing stream, whose first point and some others come with their class."""
    stream = overflowing_stream(draw, most=3)
    size = len(stream["X"])
    classes = 2 * draw.integers("classes", 0, 1, size) - 1
    labelled = draw.reals("labelled", 0, 1, size) > 0.8
    labelled[0] = True
    return stream | constants(draw) | {"classes": classes, "y": classes * labelled}
