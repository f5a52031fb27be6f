"""What the generic plots and the lectures' pictures share: lines, log axes and legends."""

from typing import Any, Literal

from matplotlib import ticker
from matplotlib.axes import Axes

from boundlab.report.labels import tick

BOUND: dict[str, Any] = {"color": "black", "linestyle": "--", "linewidth": 1.3}
TRIVIAL: dict[str, Any] = {"color": "0.45", "linestyle": ":"}


def log_axis(ax: Axes, which: Literal["x", "y", "xy"]) -> None:
    """Make axes logarithmic, with ticks that stay readable over any span. Draw the data first."""
    for name in which:
        ax.set(**{f"{name}scale": "log"})
        axis = ax.xaxis if name == "x" else ax.yaxis
        low, high = sorted(axis.get_view_interval())
        if high / low < 3:
            axis.set_major_locator(ticker.MaxNLocator(5))
        else:
            axis.set_major_locator(ticker.LogLocator(subs=(1, 2, 5) if high / low < 300 else (1,)))
        axis.set_major_formatter(tick)
        axis.set_minor_locator(ticker.NullLocator())


def legend(ax: Axes) -> None:
    """Name each label once; below the plot, clear of the data, if it has the figure to itself."""
    handles, labels = ax.get_legend_handles_labels()
    entries = dict(zip(labels, handles, strict=True))
    figure = ax.figure
    if figure.axes == [ax] and figure.get_constrained_layout():
        columns = 1 if max(map(len, entries)) > 44 and len(entries) > 2 else 2
        figure.legend(entries.values(), entries, loc="outside lower center", ncols=columns)
    else:
        ax.legend(entries.values(), entries)
