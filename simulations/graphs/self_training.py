"""Self-training on separated and on bridged classes, and a graph against the labels alone."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import cdist, pdist

from boundlab import Draw, Values, experiment, search, table
from boundlab.solvers import harmonic, knn_graph, nearest_self_training
from boundlab.solvers.inputs import Floats, as_count

from ...theory.graphs import self_training as st
from .datasets import Dataset, dataset
from .generators import MOST_NODES

NEIGHBOURS = 8
FAINT = 1e-6  # joins all pairs, so that a cluster with no label still gets a class


def two_clouds(draw: Draw) -> Values:
    """Two classes in the plane, from well mixed to well apart."""
    size = as_count("points_per_class", draw.integer("points_per_class", 2, 8), ge=2, le=MOST_NODES)
    first, second = draw.reals("points", 0, 1, (2, size, 2))
    return {"first": first, "second": second + np.array([draw.real("offset", 0, 1.5), 0])}


@search(st.separated, over=two_clouds, instances=400)
def one_label_each(first: Floats, second: Floats) -> Values:
    classes = np.repeat([1, -1], len(first))
    y = classes * (np.arange(len(classes)) % len(first) == 0)
    labels = nearest_self_training(np.concatenate([first, second]), y).labels
    return {
        st.errors: np.count_nonzero(labels != classes),
        # Single linkage merges along a minimum spanning tree, the longest edge last.
        st.link: max(linkage(pdist(cloud), "single")[-1, 2] for cloud in (first, second)),
        st.gap: cdist(first, second).min(),
    }


def flips(bridges: Floats) -> NDArray[np.bool_]:
    """For each row of bridge points, whether 7 takes the label of 0."""
    X = np.column_stack([np.tile([0, 10, 7, 1, 2], (len(bridges), 1)), bridges])
    X += 100 * np.arange(len(X))[:, None]  # too far apart to interact, so one run trains them all
    y = np.zeros_like(X)
    y[:, :2] = 1, -1
    return np.asarray(nearest_self_training(X.ravel(), y.ravel()).labels[2 :: X.shape[1]] == 1)


@experiment(st.propagates["one stray point"])
def stray_point() -> Values:
    return {st.flipped: flips(np.array([[4.5]])).sum()}


@experiment(st.propagates["without it"])
def no_bridge() -> Values:
    return {st.flipped: flips(np.empty((1, 0))).sum()}


@experiment(
    st.propagates["random bridge"],
    grid={st.b: [2, 3, 4, 6, 8]},
    full={st.b: range(1, 11)},
    trials=(2000, 512_000),
    batch=25,
)
def random_bridge(rng: np.random.Generator, trials: int, b: int) -> Values:
    return {st.flipped: flips(rng.uniform(2, 7, (trials, as_count("b", b, ge=0, le=200))))}


def _case(case: str, strays: Floats) -> Values:
    moons = dataset("moons", 200)
    X = np.concatenate([moons.points, strays])
    outer_tips = np.array([moons.points[:, 0].argmin(), moons.points[:, 0].argmax()])
    trained = nearest_self_training(X, np.pad(moons.reveal(outer_tips), (0, len(strays))))
    return {
        "case": case,
        "x": X[:, 0],
        "y": X[:, 1],
        "stray": np.arange(len(X)) >= len(moons.points),
        "label": trained.labels,
        "round": trained.rounds,
    }


@table(st.propagates)
def trained_moons() -> Iterator[Values]:
    yield _case("good", np.empty((0, 2)))
    yield _case("bad", np.linspace([-0.85, 0.4], [-0.08, 0.4], 14))


def _error_rates(rng: np.random.Generator, trials: int, sample: Dataset, n_l: int) -> Values:
    members = [np.flatnonzero(sample.classes == side) for side in (1, -1)]
    nodes = np.column_stack([rng.choice(members[i % 2], trials) for i in range(n_l)])
    y = sample.reveal(nodes)
    scores = harmonic(knn_graph(sample.points, NEIGHBOURS).toarray() + FAINT, y)
    nearest = cdist(sample.points, sample.points)[nodes].argmin(axis=1)
    copied = np.take_along_axis(sample.classes[nodes], nearest, axis=1)
    return {
        st.with_graph: np.mean(np.sign(scores) != sample.classes, axis=1, where=y == 0),
        st.labels_alone: np.mean(copied != sample.classes, axis=1, where=y == 0),
    }


@experiment(
    st.unlabelled_data_helps["helps"],
    grid={st.n_l: [4, 6, 8], "data": ["moons", "digits"]},
    trials=(200, 12_800),
)
def clustered_classes(rng: np.random.Generator, trials: int, data: str, n_l: int) -> Values:
    return _error_rates(rng, trials, dataset(data, 200), n_l)


@experiment(st.unlabelled_data_helps["can hurt"], grid={st.n_l: [4, 6, 8]}, trials=(200, 12_800))
def split_clusters(rng: np.random.Generator, trials: int, n_l: int) -> Values:
    moons = dataset("moons", 200)
    halves = np.where(moons.points[:, 0] < 0.5, 1.0, -1.0)
    return _error_rates(rng, trials, Dataset(moons.points, halves, moons.bandwidth), n_l)
