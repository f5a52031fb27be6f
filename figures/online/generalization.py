"""Δ_T beside the gap that it bounds."""

from matplotlib.axes import Axes

from boundlab import ClaimResult, figure
from boundlab.report.plots import plot_output

from ...theory.online.generalization import transduction
from .styles import BOUND, TRIVIAL, legend, log_axes


@figure(
    transduction,
    "The printed bound Δ_T lies above the trivial bound 4/(γ+1), and the measured gap below both.",
)
def gap_and_bounds(result: ClaimResult, ax: Axes) -> None:
    [simulation] = result.simulations("random_labels")
    plot_output(simulation, "Delta_T", ax, marker="_", label=r"printed bound $\Delta_T$", **BOUND)
    plot_output(simulation, "trivial", ax, marker="_", label="trivial bound", **TRIVIAL)
    plot_output(simulation, "gap", ax, color="C0", label="measured gap")
    log_axes(ax, simulation, r"$R - \hat{R}$")
    legend(ax)
