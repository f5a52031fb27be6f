"""The three errors beside their bounds, and what the schedules do to the total."""

from collections.abc import Sequence

from matplotlib.axes import Axes

from boundlab import ClaimResult, figure
from boundlab.evidence import Simulation
from boundlab.report.axes import BOUND, TRIVIAL, legend, log_axis
from boundlab.report.labels import typeset
from boundlab.report.plots import plot_output

from ...theory.online.conclusion import error_floor
from ...theory.online.decomposition import decomposition

ERRORS = ("transductive", "online", "quantization")


def three_errors(simulation: Simulation, axes: Sequence[Axes]) -> None:
    for error, ax in zip(ERRORS, axes, strict=True):
        plot_output(simulation, error, ax)
        ax.set_prop_cycle(None)  # a bound takes the colour of its own stream
        plot_output(simulation, f"{error}_bound", ax, marker="", linestyle="--", label="_bound")
        plot_output(simulation, f"{error}_trivial", ax, marker="", label="trivial bound", **TRIVIAL)
        ax.plot([], [], label="printed bound", **BOUND)
        ax.set(xlabel=typeset(simulation.axis) if simulation.axis else "", ylabel=f"{error} error")
        log_axis(ax, "xy")
    legend(axes[0])


@figure(
    decomposition,
    "The three errors against γ, on the same streams. The online and quantization errors fall "
    "with γ, while the transductive error rises to 1.",
    panels=(1, 3),
)
def errors_against_gamma(result: ClaimResult, axes: Sequence[Axes]) -> None:
    three_errors(result.simulations("against_gamma")[0], axes)


@figure(
    decomposition,
    "The three errors against the number of centres. Only the quantization error depends on it.",
    panels=(1, 3),
)
def errors_against_k(result: ClaimResult, axes: Sequence[Axes]) -> None:
    three_errors(result.simulations("against_k")[0], axes)


@figure(
    error_floor,
    "Two moons under three schedules. The squared error follows its floor (dashed) up to 1, "
    "while almost every sign is right.",
    panels=(1, 2),
)
def error_and_signs(result: ClaimResult, axes: Sequence[Axes]) -> None:
    [simulation] = result.simulations("schedules", part="floor")
    error, signs = axes
    plot_output(simulation, "total", error)
    error.set_prop_cycle(None)
    plot_output(simulation, "floor", error, marker="", linestyle="--")
    plot_output(simulation, "mistakes", signs)
    for ax, label in (error, "mean squared error"), (signs, "share of wrong signs"):
        ax.set(xlabel="$n_l$", ylabel=label)
        log_axis(ax, "x")
    signs.set_ylim(-0.02, 0.5)  # up to a coin's share
    legend(signs)
