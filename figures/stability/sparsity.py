"""The shapes of the penalties, and what they do to coefficients."""

from collections.abc import Sequence

from matplotlib.axes import Axes

from boundlab import ClaimResult, figure
from boundlab.report.axes import BOUND, log_axis
from boundlab.report.plots import series_of
from boundlab.report.tables import split

from ...theory.stability.elastic_net import grouping, refit
from ...theory.stability.penalties import convexity, limit


@figure(
    convexity,
    "Unit balls. Corners on the axes make solutions sparse, and curved sides make them unique. "
    "The elastic net has both.",
    panels=(1, 2),
)
def unit_balls(result: ClaimResult, axes: Sequence[Axes]) -> None:
    names = {"q": (r"$\ell_q$", "$q$"), "alpha": ("elastic net", r"$\alpha$")}
    for ax, (family, table) in zip(axes, split(result.table("balls"), "family"), strict=True):
        title, symbol = names[family]
        for value, rows in split(table, "value"):
            ax.plot(rows["a"], rows["b"], label=f"{symbol} = {value:g}")
        ax.set(xlabel=r"$\beta_1$", ylabel=r"$\beta_2$", title=title, aspect="equal")
        ax.legend(loc="upper left", bbox_to_anchor=(1, 1))


@figure(limit, "β = (2, 0, −0.5, 0.1). As q falls, the power counts to 3 and the norm explodes.")
def counting(result: ClaimResult, ax: Axes) -> None:
    rows = result.table("shrinking_exponent")
    ax.plot(rows["q"], rows["power"], label=r"$\|\beta\|_q^q$")
    ax.plot(rows["q"], rows["norm"], label=r"$\|\beta\|_q$")
    ax.plot(rows["q"], rows["support"], label=r"$\|\beta\|_0$", **BOUND)
    ax.set(xlabel="$q$", ylabel="value", ylim=(0, 10))
    log_axis(ax, "x")
    ax.legend()


@figure(
    grouping,
    "Paths for two groups of three columns with correlation near 0.99, and two columns of noise. "
    "The lasso shares a group's weight unevenly; the elastic net moves each group together.",
    panels=(1, 2),
)
def correlated_groups(result: ClaimResult, axes: Sequence[Axes]) -> None:
    groups = [("first group", "C0"), ("second group", "C1"), ("noise", "0.6")]
    for ax, (alpha, table) in zip(axes, split(result.table("paths"), "alpha"), strict=True):
        for _, rows in split(table, "column"):
            ax.plot(rows["lam"], rows["beta"], color=groups[rows["group"][0]][1])
        title = "lasso" if alpha == 1 else rf"elastic net, $\alpha$ = {alpha:g}"
        ax.set(xlabel=r"$\lambda$", ylabel="coefficient", title=title)
        log_axis(ax, "x")
    axes[1].sharey(axes[0])
    for name, colour in groups:
        axes[1].plot([], [], color=colour, label=name)
    axes[1].legend()


@figure(
    refit,
    "Left: on a random design the lasso shrinks what it keeps, and the refit undoes that. Right: "
    "in an orthonormal design, the refit pays for it at small coefficients.",
    panels=(1, 2),
)
def before_and_after(result: ClaimResult, axes: Sequence[Axes]) -> None:
    estimates, risks = axes
    rows = result.table("shrinkage")
    estimates.axline((0, 0), slope=1, **BOUND)
    for name, marker in {"lasso": "o", "refit": "s"}.items():
        [dots] = estimates.plot(rows["truth"], rows[name], marker, label=name)
        for simulation in result.simulations(part=f"the {name}'s risk"):
            for cells in series_of(simulation).values():
                sizes, values = [c.settings["theta"] for c in cells], [c.lhs.value for c in cells]
                risks.plot(sizes, values, marker=marker, color=dots.get_color())
    estimates.set(xlabel="true coefficient", ylabel="estimate")
    risks.set(xlabel="true coefficient", ylabel="mean squared error")
    estimates.legend()
