"""The doubling algorithm's centres: their distortion, and what that does to the Laplacian."""

from bisect import bisect_left
from collections.abc import Iterator

import numpy as np
import sympy as sp

from boundlab import Values, experiment, family, search, table
from boundlab.solvers import gaussian_graph, laplacian, quantize_stream
from boundlab.solvers.inputs import Floats, Ints

from ...theory.online import quantization as q
from ...theory.online import symbols as s
from ..graphs.datasets import dataset
from .generators import stream_and_growth

GROWTH = 1.5
STEEPEST = sp.exp(-sp.S.Half)  # the slope of exp(-x²/2) at its steepest, x = 1


def quantized(X: Floats, k: int, m: float = GROWTH) -> tuple[Ints, Values]:
    """Each point's centre at the end of a stream, and the radius and distortion there."""
    [last] = quantize_stream(X, k, growth=m, times=[len(X)])
    moves = np.linalg.norm(X - X[last.representatives], axis=1)
    return last.representatives, {q.R: last.radius, q.epsilon: moves.max()}


def similarities(X: Floats, bandwidth: float) -> Floats:
    """Gaussian weights with a point's own weight of 1, which is also that of two merged points."""
    return gaussian_graph(X, bandwidth) + np.eye(len(X))


@search(q.doubling["distortion"], q.doubling["memory"], over=stream_and_growth, instances=200)
def short_streams(X: Floats, k: int, m: float) -> Values:
    held = max(len(state.centers) for state in quantize_stream(X, k, growth=m))
    return quantized(X, k, m)[1] | {q.centres: held}


def least_distortion(x: Floats, k: int) -> float:
    """Half the least width at which k intervals cover some points of a line."""

    def suffices(width: float) -> bool:
        start, used = -np.inf, 0
        for point in np.sort(x):
            if point - start > width:
                start, used = point, used + 1
        return used <= k

    widths = np.unique(abs(x[:, None] - x)).tolist()
    return float(widths[bisect_left(widths, True, key=suffices)] / 2)


@search(q.doubling["near the optimum"], over=stream_and_growth, instances=200)
def on_a_line(X: Floats, k: int, m: float) -> Values:
    return quantized(X[:, :1], k, m)[1] | {q.best: least_distortion(X[:, 0], k)}


@table(q.doubling)
def snapshots(k: int = 24, times: tuple[int, ...] = (24, 80, 400)) -> Iterator[Values]:
    """A stream of two moons at a few times, with the count that each point holds as a centre."""
    X = dataset("moons", max(times)).points
    for t, state in zip(times, quantize_stream(X, k, growth=GROWTH, times=times), strict=True):
        count = np.bincount(state.representatives, minlength=t)
        yield {"t": t, "R": state.radius, "x": X[:t, 0], "y": X[:t, 1], "count": count}


@experiment(
    q.distortion_rate,
    grid={s.k: [16, 32, 64, 128], s.d: [1, 2, 3], s.N: 2000},
    full={s.k: [16, 32, 64, 128, 256, 512], s.N: 20_000},
    trials=(40, 1280),
)
def uniform_stream(rng: np.random.Generator, N: int, d: int, k: int) -> Values:
    return quantized(rng.random((N, d)), k)[1] | {q.m: GROWTH}


@search(q.laplacian_rate["bound"], over=stream_and_growth, instances=200)
def moved_laplacian(X: Floats, k: int, bandwidth: float, m: float = GROWTH) -> Values:
    representatives, values = quantized(X, k, m)
    W = similarities(X, bandwidth)
    W_q = W[np.ix_(representatives, representatives)]
    L, L_q = (laplacian(weights, normalized=True) for weights in (W, W_q))
    return values | {
        q.Delta_L: np.linalg.norm(L_q - L),
        q.M: np.exp(-0.5) / bandwidth,
        q.c: min(W.mean(axis=1).min(), W_q.mean(axis=1).min()),
        q.w_max: W.max(),
    }


@experiment(
    q.laplacian_rate["rate"],
    grid={s.k: [8, 16, 32, 64], s.d: [1, 2], s.N: 400},
    full={s.k: [8, 16, 32, 64, 128], s.d: [1, 2, 3], s.N: 1000},
    trials=(40, 1280),
)
def uniform_graph(rng: np.random.Generator, N: int, d: int, k: int) -> Values:
    return {q.Delta_L: moved_laplacian(rng.random((N, d)), k, bandwidth=0.5)[q.Delta_L]}


@experiment(q.laplacian_rate_as_printed, grid={q.s: [1, 10, 100, 1000], s.k: 16})
def shrunk_moons(s: float, k: int) -> Values:
    return dict(moved_laplacian(dataset("moons", 4 * k).points / s, k, bandwidth=0.5 / s))


@family(q.laplacian_rate_as_printed)
def shrunk_pair(T: sp.Symbol) -> Values:
    """Two points one bandwidth, 1/T, apart. With k = 1 the second moves onto the first."""
    W, W_q = sp.Matrix([[1, STEEPEST], [STEEPEST, 1]]), sp.ones(2)
    degree, degree_q = sum(W.row(0)), sum(W_q.row(0))
    return {
        q.s: T,
        q.Delta_L: (W / degree - W_q / degree_q).norm(),
        q.R: sp.Rational(GROWTH) / T,
        q.M: STEEPEST * T,
        q.c: degree / 2,
    }
