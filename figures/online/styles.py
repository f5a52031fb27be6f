"""How the lecture's pictures tell a bound from a measurement."""

from typing import Any

from matplotlib.axes import Axes

from boundlab.evidence import Simulation

BOUND: dict[str, Any] = {"color": "black", "linestyle": "--"}
TRIVIAL: dict[str, Any] = {"color": "0.45", "linestyle": ":"}


def legend(ax: Axes) -> None:
    """A legend that names each label once, however many series share it."""
    handles, labels = ax.get_legend_handles_labels()
    entries = dict(zip(labels, handles, strict=True))
    ax.legend(entries.values(), entries.keys())


def along(simulation: Simulation) -> str:
    """The label of the axis along which a simulation runs."""
    return f"${simulation.axis.latex}$" if simulation.axis else ""
