"""Small labelled graphs, for the searches of both graph lectures."""

import numpy as np

from boundlab import Draw, Values
from boundlab.solvers.inputs import Floats, as_count

MOST_NODES = 2000  # a search solves hundreds of dense graphs


def weights(draw: Draw, size: int, name: str = "W") -> Floats:
    """A complete graph. Its weights span six decades, so the lightest edges are all but absent."""
    size = as_count("the number of nodes in a search", size, le=MOST_NODES)
    upper = np.triu(draw.reals(name, 1e-3, 1e3, (size, size), log=True), 1)
    return np.asarray(upper + upper.T)


def labelled_graph(draw: Draw) -> Values:
    """Weights ``W`` and labels ``y``. The ``n_l`` labelled nodes come first."""
    n_l = draw.integer("n_l", 1, 4)
    n_u = as_count("n_u", draw.integer("n_u", 0, 5), ge=0)
    W = weights(draw, n_l + n_u)
    negative = round(n_l * draw.real("negative_share", 0, 1))
    return {"W": W, "y": np.repeat([1, -1, 0], [n_l - negative, negative, n_u]), "n_l": n_l}
