"""The doubling algorithm at work."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Circle

from boundlab import ClaimResult, figure
from boundlab.report.tables import split

from ...theory.online.quantization import doubling


@figure(
    doubling,
    "Centres along a stream of two moons. A centre's area shows its count, and its disc has "
    "radius R. Whenever the budget overflows, R grows and nearby centres merge.",
    panels=(1, 3),
)
def centres_along_a_stream(result: ClaimResult, axes: Sequence[Axes]) -> None:
    for ax, (t, rows) in zip(axes, split(result.table("snapshots"), "t"), strict=True):
        x, y, count, R = (rows[column] for column in ("x", "y", "count", "R"))
        centres = np.flatnonzero(count)
        for i in centres:
            ax.add_patch(Circle((x[i], y[i]), R[i], color="C0", alpha=0.08, linewidth=0))
        ax.scatter(x, y, s=4, color="0.45", linewidths=0)
        ax.scatter(x[centres], y[centres], s=8 + 3 * count[centres], color="C1")
        ax.set(xlim=(-1.5, 2.5), ylim=(-1.1, 1.6), aspect="equal", xlabel="$x_1$", ylabel="$x_2$")
        ax.set_title(f"{t} points, {len(centres)} centres, R = {R[0]:.2f}")
