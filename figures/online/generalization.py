"""Δ_T beside the gap that it bounds."""

from matplotlib.axes import Axes

from boundlab import ClaimResult, figure
from boundlab.report.axes import BOUND, TRIVIAL, legend, log_axis
from boundlab.report.labels import typeset
from boundlab.report.plots import plot_output

from ...theory.online.generalization import transduction


@figure(
    transduction,
    "The printed bound Δ_T lies above the trivial bound 4/(γ+1), and the measured gap below both.",
)
def gap_and_bounds(result: ClaimResult, ax: Axes) -> None:
    [simulation] = result.simulations("random_labels")
    plot_output(simulation, "Delta_T", ax, marker="_", label=r"printed bound $\Delta_T$", **BOUND)
    plot_output(simulation, "trivial", ax, marker="_", label="trivial bound", **TRIVIAL)
    plot_output(simulation, "gap", ax, color="C0", label="measured gap")
    ax.set(xlabel=typeset(simulation.axis) if simulation.axis else "", ylabel=r"$R - \hat{R}$")
    log_axis(ax, "xy")
    legend(ax)
