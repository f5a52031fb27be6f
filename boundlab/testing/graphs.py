"""Hypothesis strategies for graphs and streams.

A failing example shrinks toward fewer nodes, then fewer edges and labels, then plain numbers.
"""

import numpy as np
from hypothesis import strategies as st

from boundlab.solvers.inputs import Floats, as_count

WEIGHTS = st.builds(lambda digit, power: digit * 10.0**power, st.floats(1, 10), st.integers(-3, 2))
COORDINATES = st.floats(-10, 10).map(lambda x: round(x, 6))
CLASSES = st.sampled_from([1.0, -1.0])


@st.composite
def weighted_graphs(
    draw: st.DrawFn,
    min_nodes: int = 2,
    max_nodes: int = 8,
    *,
    weights: st.SearchStrategy[float] = WEIGHTS,
    connected: bool = True,
) -> Floats:
    """Symmetric (n, n) weights with a zero diagonal.

    ``weights`` draws positive numbers: by default from 0.001 to 1000, shrinking to 1.
    """
    min_nodes = as_count("min_nodes", min_nodes)
    max_nodes = as_count("max_nodes", max_nodes, ge=min_nodes)
    # A node is a list of edges to earlier nodes, so deleting any one leaves a valid graph.
    edges = st.tuples(st.integers(0, max_nodes), weights)
    nodes = st.lists(edges, min_size=int(connected), max_size=max_nodes)
    later = draw(st.lists(nodes, min_size=min_nodes - 1, max_size=max_nodes - 1))
    W = np.zeros((len(later) + 1, len(later) + 1))
    for i, node in enumerate(later, start=1):
        for j, weight in node:
            W[i, j % i] = W[j % i, i] = weight
    return W


@st.composite
def labelled_graphs(
    draw: st.DrawFn,
    min_nodes: int = 2,
    max_nodes: int = 8,
    *,
    weights: st.SearchStrategy[float] = WEIGHTS,
    connected: bool = True,
) -> tuple[Floats, Floats]:
    """Pairs ``(W, y)``: a graph of `weighted_graphs`, and labels +1, -1 or 0, not all 0."""
    W = draw(weighted_graphs(min_nodes, max_nodes, weights=weights, connected=connected))
    y = np.zeros(len(W))
    # Indices wrap round, so the labels stay valid while the graph shrinks.
    labels = st.tuples(st.integers(0, max_nodes), CLASSES)
    for node, label in draw(st.lists(labels, min_size=1, max_size=max_nodes)):
        y[node % len(W)] = label
    return W, y


@st.composite
def streams(
    draw: st.DrawFn,
    min_points: int = 1,
    max_points: int = 30,
    *,
    max_dimension: int = 3,
    coordinates: st.SearchStrategy[float] = COORDINATES,
) -> tuple[Floats, Floats]:
    """Pairs ``(X, y)``: (n, d) points, which may repeat, and labels +1, -1 or 0."""
    d = draw(st.integers(1, as_count("max_dimension", max_dimension)))
    min_points = as_count("min_points", min_points)
    arrivals = st.tuples(st.just(0.0) | CLASSES, *[coordinates] * d)
    table = np.array(draw(st.lists(arrivals, min_size=min_points, max_size=max_points)))
    return table[:, 1:], table[:, 0]
