"""The generic plots: a measurement against its bound, a rate, and slack over many cases."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from boundlab.evidence import Cell, Estimate, Fit, Search, Sides, Simulation
from boundlab.report.axes import BOUND, TRIVIAL, legend, log_axis
from boundlab.report.labels import plain, typeset

_MARKERS = "osD^vPX"
_MOST_ROWS = 16
_WIDE = 12  # values that span this factor get a log axis


def plot_simulation(simulation: Simulation, ax: Axes) -> None:
    """Draw what was measured, with its intervals, beside what is claimed."""
    series = series_of(simulation)
    if len(series) <= len(_MARKERS) and max(map(len, series.values())) > 1:
        _curves(simulation, series, ax)
    elif len(simulation.cells) <= _MOST_ROWS:
        _rows(simulation, ax)
    else:
        pairs = [(cell.lhs.value, cell.rhs.value) for cell in simulation.cells]
        _slack(pairs, simulation.sides, "cells of the grid", ax)
    legend(ax)


def plot_search(search: Search, ax: Axes) -> None:
    """Draw both sides of the statement on the instances that a search tried."""
    last = "the violation" if search.finding == "outside" else "the tightest"
    _slack(search.sample, search.sides, "instances tried", ax, last)
    legend(ax)


def plot_output(simulation: Simulation, output: str, ax: Axes, **style: Any) -> None:
    """Draw the mean of one output along the grid, with two standard errors, for each series."""
    for label, cells in series_of(simulation).items():
        spreads = [cell.outputs[output] for cell in cells]
        means, errors = [s.mean for s in spreads], [2 * s.standard_error for s in spreads]
        options: dict[str, Any] = {"marker": "o", "label": plain(label or output)} | style
        ax.errorbar(_sizes(simulation, cells), means, errors, **options)


def series_of(simulation: Simulation) -> dict[str, list[Cell]]:
    """A simulation's cells by series, each in order along the grid."""
    series: dict[str, list[Cell]] = {}
    for cell in simulation.cells:
        series.setdefault(cell.series, []).append(cell)
    along = simulation.along or ""
    return {s: sorted(cells, key=lambda c: c.settings.get(along, 0)) for s, cells in series.items()}


def _curves(simulation: Simulation, series: dict[str, list[Cell]], ax: Axes) -> None:
    sides, fits = simulation.sides, {fit.series: fit for fit in simulation.fits}
    is_rate = simulation.question == "rate"
    bounds = {(cell.settings[simulation.along or ""], cell.rhs.value) for cell in simulation.cells}
    one_bound = len(series) == 1 or (len(bounds) == len(dict(bounds)) and not is_rate)
    values = [v for c in simulation.cells for v in (c.lhs.value, c.rhs.value, c.trivial)]
    log = _is_wide(values, is_rate)
    for i, (label, cells) in enumerate(series.items()):
        x, colour = _sizes(simulation, cells), f"C{i}"
        name = plain(label, 44) or "measured"
        if label in fits:
            name += f": {_slope(fits[label])}"
            ax.plot(*_fitted_line(x, cells, fits[label]), color=colour, linewidth=0.8)
        line = "none" if len(series) == 1 or is_rate else "-"
        style = {"color": colour, "marker": _MARKERS[i], "linestyle": line, "linewidth": 0.8}
        _points(ax, x, [cell.lhs for cell in cells], log, label=name, **style)
        claimed = np.array([cell.rhs.value for cell in cells])
        if is_rate and claimed[-1] > 0 and cells[-1].lhs.value > 0:
            claimed *= cells[-1].lhs.value / claimed[-1]  # a rate leaves its constant free
        bound: dict[str, Any] = BOUND if one_bound else BOUND | {"color": colour}
        ax.plot(x, claimed, **bound)
        if cells[0].trivial is not None:
            ax.plot(x, np.array([cell.trivial for cell in cells]), **TRIVIAL)
    ax.plot([], [], label=_claimed(simulation), **BOUND)
    if simulation.cells[0].trivial is not None:
        ax.plot([], [], label="trivial bound", **TRIVIAL)
    sizes = _sizes(simulation, simulation.cells)
    if min(sizes) > 0 and _is_wide(sizes, is_rate):
        log_axis(ax, "x")
    if log:
        log_axis(ax, "y")
    if simulation.axis:
        ax.set_xlabel(typeset(simulation.axis))
    ax.set_ylabel(typeset(sides.lhs, "measured"))


def _points(ax: Axes, x: Sequence[float], y: Sequence[Estimate], log: bool, **style: Any) -> None:
    values, errors = _with_errors(y)
    unseen = log & (values <= 0)  # a log axis has no zero, so show how high the value could be
    ax.errorbar(x, np.where(unseen, np.nan, values), errors, **style)
    if unseen.any():
        tops = np.where(unseen, values + errors[1], np.nan)
        ax.plot(
            x, tops, "v", color=style["color"], fillstyle="none", label="none seen: upper limit"
        )


def _rows(simulation: Simulation, ax: Axes) -> None:
    cells = simulation.cells
    rows = np.arange(len(cells))
    values, errors = _with_errors([cell.lhs for cell in cells])
    claimed = [cell.rhs.value for cell in cells]
    ax.errorbar(values, rows, xerr=errors, fmt="o", label="measured")
    ax.plot(claimed, rows, "|", color="black", markersize=16, label=_claimed(simulation))
    if cells[0].trivial is not None:
        ax.plot(
            np.array([c.trivial for c in cells]), rows, "x", color="0.45", label="trivial bound"
        )
    shared = set.intersection(*({*cell.settings.items()} for cell in cells)) if cells[1:] else set()
    names = [", ".join(_setting(*s) for s in c.settings.items() if s not in shared) for c in cells]
    ax.set_yticks(rows, [plain(name or simulation.name.replace("_", " "), 36) for name in names])
    ax.set(ylim=(len(cells) - 0.5, -0.5), xlabel=typeset(simulation.sides.lhs, "measured"))
    if min(*values, *claimed) > 0 and _is_wide([*values, *claimed]):
        log_axis(ax, "x")
    else:
        ax.update_datalim([(0, 0)])  # or rounding error would look like a gap
        ax.autoscale_view(scaley=False)


def _slack(
    pairs: Sequence[tuple[float, float]], sides: Sides, what: str, ax: Axes, last: str = ""
) -> None:
    """The measured side against the claimed one; or, if that is constant, against its own rank."""
    lhs, rhs = np.array(pairs).T
    constant = np.ptp(rhs) == 0
    x = lhs.argsort(kind="stable").argsort() + 1.0 if constant else rhs
    shown = np.concatenate([lhs, rhs])
    # Below this lies rounding error, which a log axis magnifies.
    floor = 1e-12 * (min(abs(lhs).max(), abs(rhs).max()) or abs(shown).max())
    log = shown.min() >= -floor and np.mean(shown > floor) > 0.8 and _is_wide(shown[shown > floor])
    keep = (lhs > floor) & (rhs > floor) if log else np.full(len(lhs), True)
    ax.plot(x[keep], lhs[keep], ".", alpha=0.55, markeredgewidth=0, markersize=6, label=what)
    if last and keep[-1] and sides.relation != "==":
        ax.plot(x[-1], lhs[-1], "*", color="C1", markersize=11, label=last)
    ends = np.array([x[keep].min(), x[keep].max()])
    level = np.full(2, rhs[0]) if constant else ends
    where = {"<": "on or below", ">": "on or above", "=": "on"}[sides.relation[0]]
    ax.plot(ends, level, label=f"claimed: {where} this line", **BOUND)
    if log:
        log_axis(ax, "y")
    if log and not constant:
        log_axis(ax, "x")
    ax.set_xlabel(f"{what}, sorted" if constant else typeset(sides.rhs, "the claimed bound"))
    ax.set_ylabel(typeset(sides.lhs, "measured"))


def _claimed(simulation: Simulation) -> str:
    sides = simulation.sides
    words = {"<": "upper bound", ">": "lower bound", "=": "claimed value"}[sides.relation[0]]
    words = {"bound": words, "limit": "limit", "rate": "claimed order"}[simulation.question]
    return f"{words} {typeset(sides.rhs)}"


def _fitted_line(x: Sequence[float], cells: Sequence[Cell], fit: Fit) -> tuple[Any, Any]:
    """The stored slope, through the centre of the points to which it was fitted."""
    points = np.array([(a, c.lhs.value) for a, c in zip(x, cells, strict=True) if a >= fit.start])
    centre = np.exp(np.log(points).mean(axis=0))
    return points[:, 0], centre[1] * (points[:, 0] / centre[0]) ** fit.slope.value


def _slope(fit: Fit) -> str:
    slope = fit.slope
    if slope.low is None or slope.high is None or slope.high - slope.low < 0.005:
        return f"slope {slope.value:.2f}"
    return f"slope {slope.value:.2f} [{slope.low:.2f}, {slope.high:.2f}]"


def _sizes(simulation: Simulation, cells: Iterable[Cell]) -> list[float]:
    return [float(cell.settings.get(simulation.along or "", 0)) for cell in cells]


def _with_errors(estimates: Sequence[Estimate]) -> tuple[Any, Any]:
    value, low, high = np.array([(e.value, e.low, e.high) for e in estimates], dtype=float).T
    return value, np.nan_to_num([value - low, high - value]).clip(0)


def _is_wide(values: Iterable[float | None], anyway: bool = False) -> bool:
    known = [value for value in values if value is not None]
    positive = [value for value in known if value > 0]
    wide = bool(positive) and (anyway or max(positive) > _WIDE * min(positive))
    return wide and min(known) >= 0


def _setting(name: str, value: object) -> str:
    return value if isinstance(value, str) else f"{name}={value:g}"
