"""The three errors, each beside its bound, measured on the same streams."""

from functools import lru_cache
from typing import Any

import numpy as np
import sympy as sp

from boundlab import Values, experiment, family, search
from boundlab.solvers import online_harmonic, soft_harmonic
from boundlab.solvers.inputs import Floats

from ...theory.online import quantization as q
from ...theory.online import symbols as s
from ...theory.online.arrival import online_bound, online_error, sharp_online_bound
from ...theory.online.conclusion import (
    ceiling,
    error_floor,
    floor,
    mistakes,
    total_error_as_printed,
)
from ...theory.online.decomposition import decomposition
from ...theory.online.generalization import printed_gap
from ..common import at
from ..graphs.datasets import dataset
from .algebra import exact_solution
from .generalization import similarity_graph
from .generators import labelled_stream
from .perturbation import mean_change

DATA = ("moons", "roll", "digits")
ON_STREAMS = (decomposition, q.quantization_error["bound"])


def mean_square(differences: Floats) -> float:
    return float(np.mean(differences**2))


@lru_cache(maxsize=64)
def scores_on_arrival(data: str, n_l: int, n_u: int, k: int, gamma: float, c_u: float) -> Floats:
    """The online scores of a stream whose labelled points come first."""
    stream = dataset(data, n_l + n_u)
    y = stream.reveal(np.arange(n_l))
    return online_harmonic(stream.points, y, k, bandwidth=stream.bandwidth, gamma=gamma, c_u=c_u)


@lru_cache(maxsize=64)
def laplacian_change(data: str, n_l: int, n_u: int, k: int) -> float:
    stream = dataset(data, n_l + n_u)
    return mean_change(stream.points, stream.reveal(np.arange(n_l)), k, stream.bandwidth)


def three_errors(data: str, n_l: int, n_u: int, k: int, gamma: float, c_u: float) -> Values:
    stream, W, lambda_M = similarity_graph(data, n_l + n_u)
    offline = soft_harmonic(W, stream.reveal(np.arange(n_l)), gamma=gamma, c_u=c_u)
    online, quantized = (scores_on_arrival(data, n_l, n_u, most, gamma, c_u) for most in (n_u, k))
    errors = {
        s.transductive: mean_square(offline - stream.classes),
        s.online: mean_square(online - offline),
        s.quantization: mean_square(quantized - online),
        s.total: mean_square(quantized - stream.classes),
        q.mean_change: laplacian_change(data, n_l, n_u, k),
    }
    known = errors | {s.n_l: n_l, s.gamma: gamma, s.c_u: c_u, s.lambda_M: lambda_M, s.delta: 0.05}
    on_labels = mean_square((offline - stream.classes)[:n_l])
    return errors | {
        "transductive_bound": on_labels + at(printed_gap, known),
        "transductive_trivial": at(ceiling, known),
        "online_bound": at(online_bound, known),
        "online_trivial": at(sharp_online_bound, known),
        "quantization_bound": at(q.quantization_bound, known),
        "quantization_trivial": at(sharp_online_bound, known),
    }


STREAM: dict[Any, Any] = {"data": DATA, s.n_l: 16, "n_u": 84, s.c_u: 0.1}
LONG_STREAM = {s.n_l: 32, "n_u": 318}


@experiment(
    *ON_STREAMS,
    online_error["on streams"],
    grid={s.gamma: [0.01, 0.1, 1, 10, 100], s.k: 16} | STREAM,
    full=LONG_STREAM,
)
def against_gamma(data: str, n_l: int, n_u: int, k: int, gamma: float, c_u: float) -> Values:
    return three_errors(data, n_l, n_u, k, gamma, c_u)


@experiment(*ON_STREAMS, grid={s.k: [4, 8, 16, 32, 64], s.gamma: 1} | STREAM, full=LONG_STREAM)
def against_k(data: str, n_l: int, n_u: int, k: int, gamma: float, c_u: float) -> Values:
    return three_errors(data, n_l, n_u, k, gamma, c_u)


@search(q.quantization_error["bound"], over=labelled_stream, instances=100)
def quantized_scores(
    X: Floats, y: Floats, k: int, bandwidth: float, gamma: float, c_u: float
) -> Values:
    online, quantized = (
        online_harmonic(X, y, most, bandwidth=bandwidth, gamma=gamma, c_u=c_u)
        for most in (len(X), k)
    )
    return {
        s.quantization: mean_square(quantized - online),
        q.mean_change: mean_change(X, y, k, bandwidth),
        s.n_l: np.count_nonzero(y),
    }


@search(error_floor["floor"], error_floor["ceiling"], over=labelled_stream, instances=150)
def any_stream(
    X: Floats, y: Floats, classes: Floats, k: int, bandwidth: float, gamma: float, c_u: float
) -> Values:
    scores = online_harmonic(X, y, k, bandwidth=bandwidth, gamma=gamma, c_u=c_u)
    return {s.total: mean_square(scores - classes)}


@experiment(
    error_floor["floor"],
    error_floor["error tends to 1"],
    error_floor["signs survive"],
    total_error_as_printed,
    grid={
        s.n_l: [8, 16, 32, 64, 128, 256],
        s.gamma: [s.n_l ** sp.Rational(eighths, 8) for eighths in (3, 6, 12)],
        s.c_u: 0.1,
    },
    full={s.n_l: [8, 16, 32, 64, 128, 256, 512]},
)
def schedules(n_l: int, gamma: float, c_u: float, k: int = 32) -> Values:
    """Two moons, with as many unlabelled points as labels."""
    scores = scores_on_arrival("moons", n_l, n_l, k, gamma, c_u)
    classes = dataset("moons", 2 * n_l).classes
    return {
        s.total: mean_square(scores - classes),
        mistakes: np.mean(np.sign(scores[n_l:]) != classes[n_l:]),
        "floor": at(floor, {s.gamma: gamma}),
    }


@family(total_error_as_printed)
def one_class(T: sp.Symbol) -> Values:
    """T labels +1. On any graph they all score what one of them scores alone."""
    gamma = T ** sp.Rational(3, 8)
    [score] = exact_solution(np.zeros((1, 1), int), np.ones(1, int), gamma, sp.S.One)
    return {s.n_l: T, s.gamma: gamma, s.total: (1 - score) ** 2}
