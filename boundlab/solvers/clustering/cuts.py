"""The optimal partition of weighted points on the line into k intervals, in O(n) memory.

All the work is one step, of O(n log(n/k)) time: find the best partition that has one cut in each
(closed) cell of a given one. The cost of an interval has the Monge property, and two facts follow.

- From an optimal partition, the step gives an optimal one with a cell more.
- If no moves of the cuts by up to a cell, all to the left or all to the right, lower a partition's
  cost, then it is optimal. The step finds the best such moves once an outer cut is removed.

Every new cell straddles an old cut. Its cost is built outward from that cut out of non-negative
terms alone, so that nothing cancels, whatever the offsets and outliers.
"""

import numpy as np

from boundlab.solvers.inputs import Floats, Ints

from .compiling import inline, inner

SCATTER, REACH, LIGHTNESS = range(3)  # the rows of a table of summaries
FEW = 8  # up to this many cells, adding them one by one takes fewer steps than improving a guess


def blank_tables(n: int, k: int) -> tuple[Ints, Floats, Ints]:
    """The last three arguments of `optimal_cuts`."""
    return np.empty(k + 1, np.int64), np.empty((2, 3, n + 1)), np.empty(n + k, np.int64)


@inline
def optimal_cuts(x: Floats, w: Floats, k: int, cuts: Ints, tables: Floats, choices: Ints) -> None:
    """Fill in ``cuts``: cell ``m`` holds the points ``x[cuts[m] : cuts[m + 1]]``.

    There must be at least ``k`` points, in increasing order and of positive weight.
    """
    cuts[0], cuts[1] = 0, len(x)
    for count in range(_guess(x, w, k, cuts, tables[0, 0]) if k > FEW else 1, k):
        _add_cell(x, w, count, cuts, tables, choices)
    cost, improving = np.inf, k > FEW
    while improving:
        previous = cost
        for outer in (1, k - 1):
            for m in range(outer, k):
                cuts[m] = cuts[m + 1]
            cost = _add_cell(x, w, k - 1, cuts, tables, choices)
        improving = cost < previous


@inner()
def _guess(x: Floats, w: Floats, k: int, cuts: Ints, shares: Floats) -> int:
    """Cut up to ``k`` cells as optimal ones are in the limit, by the density's cube root."""
    total, count = 0.0, 1
    for i in range(1, len(x)):
        gap = x[i] - x[i - 1]
        total += (min(w[i - 1], w[i]) * gap * gap) ** (1 / 3)
        shares[i] = total
    for i in range(1, len(x)):
        if count < k and shares[i] * k > total * count:
            cuts[count] = i
            count += 1
    cuts[count] = len(x)
    return count


@inner()
def _add_cell(x: Floats, w: Floats, k: int, cuts: Ints, tables: Floats, choices: Ints) -> float:
    """Turn ``k`` cells into the best partition with one new cut in each, and return its cost.

    Step ``m`` considers the new cell that takes ``a`` points before old cut ``m`` and ``b`` after
    it. ``left[SCATTER, a]`` includes the least cost of everything before that cell.
    """
    left, right = tables[0], tables[1]
    _summarise(x, w, 0, cuts[1], 1, right)
    right[SCATTER, 0] = np.inf  # no cell may be empty
    for m in range(1, k + 1):
        cut, before = cuts[m], cuts[m] - cuts[m - 1]
        after = cuts[m + 1] - cut if m < k else 0
        _summarise(x, w, cut - 1, before, -1, left)
        for a in range(before + 1):
            left[SCATTER, a] += right[SCATTER, before - a]
        _summarise(x, w, cut, after, 1, right)
        gap = x[cut] - x[cut - 1] if after else 0.0
        _join(left, before, right, after, gap, choices[cut + m - 1 :])
    cuts[k + 1], b = len(x), 0
    for m in range(k, 0, -1):
        cuts[m] -= choices[cuts[m] + m - 1 + b]
        b = cuts[m] - cuts[m - 1]
    return float(right[SCATTER, 0])


@inner()
def _summarise(x: Floats, w: Floats, start: int, count: int, step: int, out: Floats) -> None:
    """Describe the runs of 0 to ``count`` points from ``start``, in the direction ``step``.

    A run has a scatter (its summed cost), a reach (from ``x[start]`` to its mean) and a lightness
    (one over its weight). ``lag`` is the distance from the mean to the latest point.
    """
    scatter = reach = lag = weight = 0.0
    latest = x[start] if count else 0.0
    out[SCATTER, 0], out[REACH, 0], out[LIGHTNESS, 0] = 0.0, 0.0, np.inf
    for size in range(1, count + 1):
        i = np.uint64(start + (size - 1) * step)  # unsigned: no test for wrapping
        distance, latest = lag + abs(x[i] - latest), x[i]
        lightness = 1 / (weight + w[i])
        lag = distance * (weight * lightness)
        reach += distance * (w[i] * lightness)
        scatter += w[i] * distance * lag
        weight += w[i]
        out[SCATTER, size], out[REACH, size], out[LIGHTNESS, size] = scatter, reach, lightness


@inner()
def _join(left: Floats, before: int, right: Floats, after: int, gap: float, choices: Ints) -> None:
    """Give each run on the right its best run on the left, and add that cost to its scatter.

    A longer right run never takes a longer left one. So runs are settled on ever finer grids,
    each searching only between the choices of its two settled neighbours.
    """
    stride = 1
    while 2 * stride <= after + 1:
        stride *= 2
    while stride:
        for b in range(stride - 1, after + 1, 2 * stride):
            least = choices[b + stride] if b + stride <= after else 0
            most = choices[b - stride] if b >= stride else before
            reach, lightness = gap + right[REACH, b], right[LIGHTNESS, b]
            best, choice = np.inf, least
            for a in range(least if b else max(least, 1), most + 1):
                run = np.uint64(a)
                apart = left[REACH, run] + reach
                cost = left[SCATTER, run] + apart * apart / (left[LIGHTNESS, run] + lightness)
                if cost < best:
                    best, choice = cost, a
            choices[b] = choice
            right[SCATTER, b] += best
        stride //= 2
