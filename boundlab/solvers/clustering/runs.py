"""Compiled runs of Lloyd's algorithm.

The iterates are the textbook's. Three things make them cheap: a point is looked at again only when
the centres have moved enough to change its label, that look is in single precision where this
decides, and only points that change cell touch the sums.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from boundlab.solvers.inputs import Floats, Ints

from .compiling import entry, inline, inner
from .sketches import (
    BLOCK,
    CAUTION,
    Found,
    Sketch,
    assign,
    blank_found,
    blank_sketch,
    exact_square,
    sketch_centers,
    sketch_points,
)


class _State(NamedTuple):
    """The label of point ``i`` holds until its cell's drift reaches ``safe[i]``."""

    labels: Ints
    safe: Floats
    due: Ints  # the rows whose labels may no longer hold
    sums: Floats  # for each cell, the sum of its points and that sum's rounding error
    counts: Floats
    steps: Floats
    drift: Floats  # how much another centre can have gained on this one (Hamerly's bound)


def best_runs(samples: Floats, starts: Floats, max_iter: int) -> tuple[Floats, Ints, Floats]:
    """Each trial's centres, labels and distortion, from the best of its ``starts`` (R, S, k, d).

    ``samples`` is (R, n, d), or (1, n, d) if the trials share one.
    """
    (trials, _, k, d), n = starts.shape, samples.shape[1]
    points = np.empty(n, np.int64), np.empty(n), np.empty(n, np.int64)
    state = _State(*points, np.empty((k, 2, d)), np.empty(k), np.empty(k), np.empty(k))
    ends, winners = starts.copy(), np.empty(trials, np.int64)
    labels, distortions = np.empty((trials, n), np.int64), np.empty(trials)
    scratch = blank_sketch(n, d, k), blank_found(), state
    _run_all(samples, ends, max_iter, *scratch, winners, labels, distortions)
    return ends[np.arange(trials), winners], labels, distortions


@entry
def _run_all(
    samples: Floats,
    starts: Floats,
    max_iter: int,
    sketch: Sketch,
    found: Found,
    state: _State,
    winners: Ints,
    labels: Ints,
    distortions: Floats,
) -> None:
    for r in range(len(starts)):
        X = samples[r % len(samples)]
        if r < len(samples):
            sketch_points(sketch, X)
        for s in range(starts.shape[1]):
            _run(X, starts[r, s], max_iter, sketch, found, state)
            distortion = _distortion(X, starts[r, s], state.labels)
            if s == 0 or distortion < distortions[r]:
                winners[r], distortions[r] = s, distortion
                for i in range(len(X)):
                    labels[r, i] = state.labels[i]


@inline
def _run(
    X: Floats, centers: Floats, max_iter: int, sketch: Sketch, found: Found, state: _State
) -> None:
    """One run, which overwrites ``centers``."""
    labels, safe, due, drift, count = state.labels, state.safe, state.due, state.drift, len(X)
    _reset(state)
    for iteration in range(max_iter + 1):
        sketch_centers(sketch, X, centers)
        changed = False
        for start in range(0, count, BLOCK):
            block = due[start : min(start + BLOCK, count)]
            assign(sketch, X, block, centers, found)
            for b in range(len(block)):
                i, j = np.uint64(block[b]), found.nearest[b]  # unsigned: no test for wrapping
                safe[i] = CAUTION * drift[j] + found.gaps[b]
                if j != labels[i]:
                    if iteration < max_iter:
                        if iteration:
                            _add(state, np.uint32(labels[i]), X, i, -1.0)
                        _add(state, j, X, i, 1.0)
                        changed = True
                    labels[i] = j
        if not changed:
            break
        _move_centers(centers, state)
        count = 0
        for row in range(len(X)):
            due[np.uint64(count)] = row
            count += drift[np.uint64(labels[row])] >= safe[row]


@inner()
def _reset(state: _State) -> None:
    for i in range(len(state.labels)):
        state.labels[i], state.due[i] = -1, i
    for j in range(len(state.counts)):
        state.counts[j] = state.drift[j] = 0
        for p in range(state.sums.shape[2]):
            state.sums[j, 0, p] = state.sums[j, 1, p] = 0


@inner(forceinline=True)
def _add(state: _State, j: Any, X: Floats, i: Any, sign: float) -> None:
    """Add or remove a point. The sum keeps its rounding error, so an outlier leaves no trace."""
    state.counts[j] += sign
    for p in range(X.shape[1]):
        before, term = state.sums[j, 0, p], sign * X[i, p]
        after = before + term
        absorbed = after - before
        state.sums[j, 0, p] = after
        state.sums[j, 1, p] += (before - (after - absorbed)) + (term - absorbed)


@inner()
def _move_centers(centers: Floats, state: _State) -> None:
    """Move each centre to its cell's mean. Its drift grows by its step and the longest other."""
    sums, counts, steps = state.sums, state.counts, state.steps
    longest = runner_up = 0.0
    for j in range(len(centers)):
        square = 0.0
        for p in range(centers.shape[1] if counts[j] else 0):
            mean = _quotient(sums[j, 0, p], sums[j, 1, p], counts[j])
            square += (mean - centers[j, p]) * (mean - centers[j, p])
            centers[j, p] = mean
        steps[j] = math.sqrt(square)
        longest, runner_up = max(longest, steps[j]), max(runner_up, min(longest, steps[j]))
    for j in range(len(centers)):
        state.drift[j] += steps[j] + (runner_up if steps[j] == longest else longest)


@inline
def _quotient(high: float, low: float, count: float) -> float:
    """``(high + low) / count``, so closely that the mean of equal points is that point."""
    rough = (high + low) / count
    spread = rough * (2.0**27 + 1)
    rough = spread - (spread - rough)  # its leading 26 bits, whose product with count is exact
    return rough + ((high - rough * count) + low) / count


@inline
def _distortion(X: Floats, centers: Floats, labels: Ints) -> float:
    total = 0.0
    for i in range(len(X)):
        total += exact_square(X, i, centers, labels[i])
    return total / len(X)
