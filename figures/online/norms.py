"""Where the printed norm bound fails."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import BoundaryNorm

from boundlab import ClaimResult, figure
from boundlab.report.axes import BOUND

from ...theory.online.norms import norm_bound_as_printed


@figure(
    norm_bound_as_printed,
    "The solution's length on a heavy clique, over the printed bound. The ratio exceeds 1 only "
    "below the line γ = 1 - 2c_u, and grows without limit toward the corner.",
)
def failing_region(result: ClaimResult, ax: Axes) -> None:
    rows = result.table("overshoot")
    gamma, c_u = np.unique(rows["gamma"]), np.unique(rows["c_u"])
    ratio = rows["ratio"].reshape(len(gamma), len(c_u))
    levels = [1.0001, 1.01, 1.05, 1.1, 1.25, 1.5, 2]
    filled = ax.contourf(
        c_u,
        gamma,
        ratio,
        levels,
        cmap="viridis",
        norm=BoundaryNorm(levels, 256, extend="max"),
        extend="max",
    )
    ax.figure.colorbar(filled, label=r"$\|\ell\|_2$ over the printed bound", format="%.3g")
    ax.plot([0, 0.5], [1, 0], label=r"$\gamma_g = 1 - 2c_u$", **BOUND)
    ax.text(0.42, 0.7, "the printed bound holds", ha="center")
    ax.set(xlabel="$c_u$", ylabel=r"$\gamma_g$", xlim=c_u[[0, -1]], ylim=gamma[[0, -1]])
    ax.legend()
