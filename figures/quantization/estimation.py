"""The excess distortion of k-means beside its bounds, and the margin that makes it fast."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes

from boundlab import ClaimResult, figure
from boundlab.report.axes import BOUND, TRIVIAL, legend, log_axis
from boundlab.report.plots import series_of
from boundlab.report.tables import split

from ...theory.quantization.biau import biau
from ...theory.quantization.linder import linder
from ...theory.quantization.margin import fast_rate, quadratic_growth

LAWS = {"uniform": "uniform law: fast, 1/n", "drifting_atoms": "drifting atoms: slow, 1/√n"}


@figure(
    linder,
    "Exact k-means on two laws. On the fixed one the excess falls like 1/n, so the bound grows "
    "ever looser. On the one that moves with n, only the bound's constant is loose.",
    panels=(1, 2),
)
def slow_and_fast(result: ClaimResult, axes: Sequence[Axes]) -> None:
    rates, slacks = axes
    for i, (name, label) in enumerate(LAWS.items()):
        [simulation] = result.simulations(name, "bound")
        for cells in series_of(simulation).values():
            x = [cell.settings[simulation.along or "n"] for cell in cells]
            rates.plot(x, [cell.lhs.value for cell in cells], f"C{i}o-", label=label)
            rates.plot(x, [cell.rhs.value for cell in cells], label="Linder's bound", **BOUND)
            slacks.plot(x, np.array([cell.slack for cell in cells], float), f"C{i}o-", label=label)
        for ax in axes:
            ax.set_xlabel(simulation.along or "n")
    rates.set_ylabel("mean excess distortion")
    slacks.set_ylabel("slack: the bound over the excess")
    rates.set_ymargin(0.2)
    for ax in axes:
        log_axis(ax, "xy")
    legend(rates)


@figure(
    biau,
    "Two separated spheres. Linder's bound grows with the dimension and soon says nothing. "
    "Biau's does not depend on it, and neither does the excess.",
)
def linder_against_biau(result: ClaimResult, ax: Axes) -> None:
    [simulation] = result.simulations("two_spheres", "bound")
    for cells in series_of(simulation).values():
        x = [cell.settings[simulation.along or "d"] for cell in cells]
        ax.plot(x, [cell.outputs["linder"].mean for cell in cells], "C1", label="Linder's bound")
        ax.plot(x, np.array([cell.trivial for cell in cells]), label="trivial bound", **TRIVIAL)
        ax.plot(x, [cell.rhs.value for cell in cells], label="Biau's bound", **BOUND)
        ax.plot(x, [cell.lhs.value for cell in cells], "C0o-", label="k-means")
    log_axis(ax, "xy")
    ax.set(xlabel=simulation.along, ylabel="mean excess distortion")
    legend(ax)


@figure(
    fast_rate,
    "The margin condition for k = 2. The blobs leave a band round the boundary empty, so they "
    "meet it. The uniform law puts hundreds of times too much mass there.",
    panels=(1, 2),
)
def margin_condition(result: ClaimResult, axes: Sequence[Axes]) -> None:
    rows, (densities, collars) = result.table("collars"), axes
    for i, (name, law) in enumerate(split(rows, "law")):
        densities.fill_between(law["x"], law["density"], color=f"C{i}", alpha=0.5, linewidth=0)
        t, collar, allowed = (law[column][law["x"] > 0] for column in ("x", "collar", "allowed"))
        collars.plot(t, collar, color=f"C{i}", label=name)
        collars.plot(t, allowed, label="allowed for small t", **BOUND)
    densities.axvline(0, color="black", linewidth=1)
    densities.set(xlabel="x", ylabel="density", title="the boundary of the best cells is at 0")
    densities.set_ylim(bottom=0)
    collars.set_yscale("symlog", linthresh=1e-3, linscale=0.7)
    collars.set(xlabel="t", ylabel="mass within t of the boundary", ylim=(-1e-4, 1.3))
    legend(collars)


@figure(
    quadratic_growth,
    "Excess distortion over squared distance to the best codebook (the star), for the uniform "
    "law on [−1, 1]. It stays between two positive constants.",
)
def growth_over_distance(result: ClaimResult, ax: Axes) -> None:
    rows = result.table("growth_ratio")
    levels = np.linspace(rows["ratio"].min(), rows["ratio"].max() + 1e-6, 13)  # the top is open
    bands = ax.tricontourf(rows["c_1"], rows["c_2"], rows["ratio"], levels=levels)
    ax.figure.colorbar(bands, ax=ax, format="%.3f", label="excess over squared distance")
    ax.plot(-0.5, 0.5, "*", color="white", markeredgecolor="black", markersize=13)
    ax.set(xlabel="lower codepoint", ylabel="upper codepoint", aspect=1)
