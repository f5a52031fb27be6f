"""How the lecture's pictures tell a bound from a measurement."""

from typing import Any

from matplotlib.axes import Axes

from boundlab.evidence import Simulation
from boundlab.report.axes import log_axis

BOUND: dict[str, Any] = {"color": "black", "linestyle": "--"}
TRIVIAL: dict[str, Any] = {"color": "0.45", "linestyle": ":"}


def legend(ax: Axes) -> None:
    """A legend that names each label once, however many series share it."""
    handles, labels = ax.get_legend_handles_labels()
    entries = dict(zip(labels, handles, strict=True))
    ax.legend(entries.values(), entries.keys())


def log_axes(ax: Axes, simulation: Simulation, ylabel: str) -> None:
    """Label a plot along a simulation's grid, and make both its axes logarithmic."""
    ax.set(xlabel=f"${simulation.axis.latex}$" if simulation.axis else "", ylabel=ylabel)
    log_axis(ax, "x")
    log_axis(ax, "y")
