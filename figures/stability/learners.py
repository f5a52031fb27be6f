"""Stability against sample size, and online learners against time."""

from collections.abc import Sequence

from matplotlib.axes import Axes

from boundlab import ClaimResult, figure
from boundlab.report.axes import BOUND, log_axis
from boundlab.report.tables import split

from ...theory.stability.definitions import generalisation
from ...theory.stability.online import conjecture_as_printed
from ...theory.stability.steps import noise_floor


@figure(
    generalisation,
    "The stability meter, with square loss on noisy labels. One example moves kernel ridge less "
    "and less, and its gap closes. It can always flip a nearest neighbour, whose gap stays. The "
    "largest change seen is only a lower bound on β. Bars are two standard errors.",
    panels=(1, 3),
)
def stable_and_unstable(result: ClaimResult, axes: Sequence[Axes]) -> None:
    replaced, left_out, gap = axes
    for name, rows in split(result.table("meter"), "learner"):
        replaced.plot(rows["n"], rows["replace_one"], "o-", label=name)
        left_out.plot(rows["n"], rows["cv_loo"], "o-")
        gap.errorbar(rows["n"], rows["gap"], 2 * rows["gap_error"], fmt="o-")
    labels = ("largest replace-one change seen", "mean leave-one-out change", "generalisation gap")
    for ax, label in zip(axes, labels, strict=True):
        ax.set(xlabel="$n$", ylabel=label)
        log_axis(ax, "xy")
    replaced.legend(loc="lower left")


@figure(
    conjecture_as_printed,
    "With either schedule, every step lowers the loss on its example by a positive amount that "
    "tends to 0. Only the steps with an infinite sum reach the best risk.",
    panels=(1, 2),
)
def small_steps(result: ClaimResult, axes: Sequence[Axes]) -> None:
    labels = {"decrease": "decrease of the loss on the new example", "excess": "excess risk"}
    for ax, (column, label) in zip(axes, labels.items(), strict=True):
        for name, rows in split(result.table("learners"), "schedule"):
            ax.plot(rows["n"], rows[column], label=f"step {name}")
        ax.set(xlabel="$n$", ylabel=label)
        log_axis(ax, "xy")
    axes[0].legend()


@figure(
    noise_floor,
    "Learning the number 1 from noisy examples. A constant step keeps jittering, and summable "
    "steps stop short. Steps that tend to 0 with an infinite sum converge.",
    panels=(1, 2),
)
def step_schedules(result: ClaimResult, axes: Sequence[Axes]) -> None:
    path, error = axes
    table = result.table("schedules")
    for name, rows in split(table, "schedule"):
        path.plot(rows["n"], rows["path"], linewidth=1)
        error.plot(rows["n"], rows["error"], label=f"step {name}")
    path.axhline(1, **BOUND)
    error.axhline(table["floor"][0], label="noise floor", **BOUND)
    log_axis(path, "x")
    log_axis(error, "xy")
    path.set(xlabel="$n$", ylabel="the estimate, in one run")
    error.set(xlabel="$n$", ylabel="mean squared error")
    error.legend(loc="lower left")
