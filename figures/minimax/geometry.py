"""The mixture, the packing, and the divergences that Fano's method trades against each other."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from boundlab import ClaimResult, figure
from boundlab.report.axes import TRIVIAL, log_axis
from boundlab.report.tables import split

from ...theory.minimax import divergences, packing, theorem


@figure(
    divergences.kl_joint,
    "Labelled samples of the mixture, with the two means marked. For s ≤ 1, as in Theorem 1, the "
    "classes overlap so much that the unlabelled points look like one cloud.",
    panels=(1, 3),
)
def mixtures(result: ClaimResult, axes: Sequence[Axes]) -> None:
    for ax, (s, rows) in zip(axes, split(result.table("clouds"), "s"), strict=True):
        for label, colour, marker in (1, "C0", "o"), (-1, "C1", "^"):
            own = rows["y"] == label
            style: dict[str, Any] = {"color": colour, "alpha": 0.6, "markeredgewidth": 0}
            ax.plot(rows["x1"][own], rows["x2"][own], marker, label=f"$y = {label:+}$", **style)
        ax.plot([s, -s], [0, 0], "X", color="black", markersize=8, label=r"$\pm\theta^*$")
        ax.set(title=f"$s = {s:g}$", xlabel="$x_1$", ylabel="$x_2$", aspect="equal")
        ax.set(xlim=(-5.5, 5.5), ylim=(-4.5, 4.5))
    axes[0].legend(loc="upper left", handletextpad=0)


@figure(
    packing.packing_geometry,
    "A maximal packing for d = 3, s = 1 and α = 0.6. Its points lie on the rim of a cap around "
    "the pole, so a smaller α draws them together without losing any.",
    projection="3d",
)
def cap(result: ClaimResult, ax: Any) -> None:
    rows = result.table("rim")
    height = rows["height"][0]
    ax.computed_zorder = False
    ax.plot_wireframe(*_sphere(np.pi / 2, 7), color="0.85", linewidth=0.6, cstride=3)
    ax.plot_surface(*_sphere(np.arccos(height), 10), color="C0", alpha=0.2, linewidth=0)
    ax.plot(rows["across"], rows["along"], rows["height"], "o", label=r"the packing $\theta_i$")
    ax.plot(0, 0, 1, "*", color="C1", markersize=12, label=r"the pole $\theta_0$")
    ax.plot(0, 0, height, "D", color="C2", label="the centre of the rim")
    rim = rows["across"][0], rows["along"][0], height
    ax.plot(*np.transpose([(0, 0, height), rim]), color="C2", label=r"its radius $s\alpha$")
    ax.plot(*np.transpose([(0, 0, 0), rim]), ":", color="black", label="the norm $s$")
    ax.set(xticks=[-1, 0, 1], yticks=[-1, 0, 1], zticks=[0, 1], aspect="equal")
    ax.set(xlabel="$x_2$", ylabel="$x_3$", zlabel="$x_1$")
    ax.grid(False)
    ax.view_init(elev=22, azim=-55)
    ax.legend(loc="upper center", ncols=3)


def _sphere(angle: float, rings: int) -> tuple[Any, Any, Any]:
    """A mesh of the unit sphere, from the pole down to an angle."""
    turn, tilt = np.meshgrid(np.linspace(0, 2 * np.pi, 49), np.linspace(0, angle, rings))
    return np.sin(tilt) * np.cos(turn), np.sin(tilt) * np.sin(turn), np.cos(tilt)


@figure(
    divergences.kl_marginal,
    "Both divergences against their bounds, at α = 0.6. For small s an unlabelled point carries "
    "about s² times the information of a labelled one; for large s the label adds nothing.",
)
def divergences_and_bounds(result: ClaimResult, ax: Axes) -> None:
    rows = result.table("curves")
    for kind, colour, equation in ("labelled", "C0", 2), ("unlabelled", "C1", 3):
        ax.plot(rows["s"], rows[kind], color=colour, label=f"one {kind} point")
        ax.plot(rows["s"], rows[f"{kind} bound"], "--", color=colour, label=f"bound ({equation})")
    log_axis(ax, "xy")
    ax.set(xlabel="$s$", ylabel="KL divergence from the pole")
    ax.legend()


@figure(
    theorem.cap_beats_sphere,
    "Fano's bracket for 64 means of norm 1/2 in six dimensions, with labelled data only. Below "
    "zero the bound says nothing.",
)
def brackets(result: ClaimResult, ax: Axes) -> None:
    rows = result.table("brackets")
    for name, label in ("cap", "on the best cap"), ("sphere", "on the whole sphere"):
        own = rows["packing"] == name
        ax.plot(rows["n_l"][own], rows["bracket"][own], "o-", label=label)
    ax.axhline(0, **TRIVIAL)
    log_axis(ax, "x")
    ax.set(xlabel="$n_l$", ylabel="Fano's bracket", ylim=(-1.2, 1))
    ax.legend(loc="lower left")
