"""The lasso paths of the 300-dimensional mixture."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes

from boundlab import ClaimResult, figure
from boundlab.report.axes import BOUND, TRIVIAL, log_axis

from ...theory.quantization.selection import INFORMATIVE, variable_selection


@figure(
    variable_selection,
    "Each coordinate's norm in the codebook, on one sample of 5,000 points: the 30 informative "
    "ones, and the five loudest of the 270 others. Plain weights shrink the signal before the "
    "noise is gone, so held-out distortion prefers to keep some noise. Adaptive weights do not.",
    panels=(1, 2),
)
def lasso_paths(result: ClaimResult, axes: Sequence[Axes]) -> None:
    rows = result.table("lasso_paths")
    for adaptive, (name, ax) in enumerate(zip(("plain", "adaptive"), axes, strict=True)):
        path = {column: values[rows["adaptive"] == adaptive] for column, values in rows.items()}
        for p in np.unique(path["coordinate"]):
            mine = path["coordinate"] == p
            colour, label = ("C0", "informative") if p < INFORMATIVE else ("C1", "noise")
            ax.plot(path["lam"][mine], path["norm"][mine], colour, linewidth=0.8, label=label)
        ax.axvline(path["fixed"][0], label="λ chosen knowing the truth", **BOUND)
        ax.axvline(path["tuned"][0], label="λ of least held-out distortion", **TRIVIAL)
        log_axis(ax, "x")
        ax.set_yscale("symlog", linthresh=0.1)
        ax.set_yticks(ticks := [0, 0.1, 0.3, 1, 3], map(str, ticks))
        kept = path["tuned_kept"][0]
        ax.set(title=f"{name}: the held-out λ keeps {kept}", xlabel="λ", ylim=(-0.005, 6))
    axes[0].set_ylabel("norm of the coordinate")
    handles, labels = axes[0].get_legend_handles_labels()
    entries = dict(zip(labels, handles, strict=True))
    axes[0].figure.legend(entries.values(), entries, loc="outside lower center", ncols=4)
