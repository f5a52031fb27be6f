"""The risks of real estimators, and the three regimes of the rate."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.patches import Patch

from boundlab import ClaimResult, figure
from boundlab.evidence import Simulation
from boundlab.report.axes import BOUND, legend, log_axis
from boundlab.report.plots import plot_output, series_of

from ...theory.minimax import theorem, tightness


@figure(
    theorem.lower_bound,
    "Each estimator's risk under the proof's prior, with two standard errors. The one called "
    "centre knows the prior: it ignores the data and answers the centre of the rim.",
)
def risks_and_bound(result: ClaimResult, ax: Axes) -> None:
    [simulation] = result.simulations(part="Theorem 1")
    plot_output(simulation, "error", ax)
    _bound(simulation, ax, "Theorem 1")
    _finish(simulation, ax)


@figure(
    tightness.rate_attained,
    "Each simple estimator is best in one regime, and the switch follows the best to within a "
    "constant. Bars are two standard errors.",
)
def three_regimes(result: ClaimResult, ax: Axes) -> None:
    [simulation] = result.simulations(part="the switch")
    for i, name in enumerate(tightness.alone):
        plot_output(simulation, name, ax, color=f"C{i}", marker="", label=name)
    plot_output(simulation, "error", ax, color="C3", linestyle="none", label="the switch")
    _bound(simulation, ax, "twice the rate")
    _finish(simulation, ax)


@figure(
    tightness.no_rate_gain,
    "The estimator with the least measured risk, for d = 8 and 1,000 labels. The lines are where "
    "the three rates cross.",
)
def regime_map(result: ClaimResult, ax: Axes) -> None:
    rows, names = result.table("regimes"), list(tightness.alone)
    norms, ratios = np.unique(rows["s"]), np.unique(rows["ratio"])
    shape, colours = (len(norms), len(ratios)), ["C0", "C1", "C2"]
    best = np.reshape([names.index(name) for name in rows["best"]], shape).T
    ax.pcolormesh(norms, ratios, best, cmap=ListedColormap(colours), vmin=0, vmax=2, alpha=0.55)
    borders = result.table("borders")
    ax.plot(borders["s"], borders["ratio"], color="black")
    ax.vlines(borders["s"][0], ratios[0], borders["ratio"][0], color="black")
    log_axis(ax, "xy")
    ax.set(xlabel="$s$", ylabel="$n_u / n_l$", xlim=norms[[0, -1]], ylim=ratios[[0, -1]])
    keys = [Patch(color=c, alpha=0.55, label=name) for name, c in zip(names, colours, strict=True)]
    ax.legend(handles=keys, loc="lower center", bbox_to_anchor=(0.5, 1), ncols=3)


@figure(
    tightness.constant_gain,
    "The four estimators on the same data, with d = 10, s = 0.5 and 200 labels. Bars are two "
    "standard errors.",
)
def four_estimators(result: ClaimResult, ax: Axes) -> None:
    simulation = result.simulations()[0]
    for name, symbol in tightness.errors.items():
        plot_output(simulation, symbol.name, ax, label=name)
    ax.set_ylim(bottom=0)
    _finish(simulation, ax)


@figure(
    tightness.sign_bound,
    "Five hundred simulations of 400 trials each, at d = 2, s = 1, n_l = 10 and n_u = 10⁷. Most "
    "see no wrong sign, and so fall below a bound that is true.",
)
def short_runs(result: ClaimResult, ax: Axes) -> None:
    rows = result.table("short_runs")
    means = rows["mean of 400 trials"]
    ax.hist(means, bins=40, range=(0, means.max()), label="simulations")
    ax.axvline(rows["bound"][0], label="the lower bound", **BOUND)
    ax.set(xlabel="mean error over 400 trials", ylabel="number of simulations")
    ax.legend()


def _bound(simulation: Simulation, ax: Axes, label: str) -> None:
    for cells in series_of(simulation).values():
        sizes = [float(cell.settings[simulation.along or "s"]) for cell in cells]
        ax.plot(sizes, [cell.rhs.value for cell in cells], label=label, **BOUND)
    if min(ax.dataLim.min) > 0:
        log_axis(ax, "xy")


def _finish(simulation: Simulation, ax: Axes) -> None:
    for bars in ax.containers:
        bars.set_label(str(bars.get_label()).replace("estimator=", ""))
    ax.set(xlabel=f"${simulation.along}$", ylabel="risk")
    legend(ax)
