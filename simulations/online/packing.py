"""Packings of the flat torus and the unit cube."""

import math

import numpy as np

from boundlab import Draw, Values, experiment, search
from boundlab.solvers.inputs import Floats, as_count

from ...theory.online import quantization as q
from ...theory.online import symbols as s
from ..graphs.generators import MOST_NODES
from .generators import points


def geometry(shape: str, d: int) -> Values:
    """The constants of a manifold. The cube's collar is within (1+2r)^d - 1 ≤ (3^d - 1)r."""
    flat = {s.d: d, q.V: 1, q.c_d: math.pi ** (d / 2) / math.gamma(d / 2 + 1)}
    if shape == "torus":
        return flat | {q.A: 0, q.c_M: 0, q.reach: 0.5}
    return flat | {q.A: 2 * d, q.c_M: (3**d - 1) / (2 * d), q.reach: 1}


def cloud(draw: Draw) -> Values:
    k = draw.integer("k", 2, 6)
    shape = draw.choice("shape", ("torus", "cube"))
    return points(draw, k + draw.integer("surplus", 0, 30)) | {"k": k, "shape": shape}


@search(q.packing_radius["radius"], q.packing_radius["covering"], over=cloud, instances=300)
def farthest_first(X: Floats, k: int, shape: str) -> Values:
    """Choose k centres, each as far as can be from those before. Their balls just touch."""
    nearest, spacing = np.full(len(X), np.inf), np.inf
    for _ in range(k):
        spacing, offsets = min(spacing, nearest.max()), abs(X - X[nearest.argmax()])
        if shape == "torus":
            offsets = np.minimum(offsets, 1 - offsets)
        nearest = np.minimum(nearest, np.linalg.norm(offsets, axis=1))
    return geometry(shape, X.shape[1]) | {q.r: spacing / 2, q.cover: nearest.max()}


@experiment(q.packing_radius["equality on a circle"], grid={s.k: [2, 3, 5, 8, 13, 21, 34]})
def equal_arcs(k: int) -> Values:
    X = np.arange(as_count("k", k, le=MOST_NODES))[:, None] / k
    return dict(farthest_first(X, k, "torus"))
