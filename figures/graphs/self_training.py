"""Self-training's good case and its bad case."""

from collections.abc import Sequence

from matplotlib.axes import Axes

from boundlab import ClaimResult, figure

from ...theory.graphs.self_training import propagates


@figure(
    propagates,
    "Nearest-neighbour self-training from one label on each moon (stars); colours are the labels "
    "that it gives. Across a clear gap it is exact. A line of stray points (crosses) lets one "
    "label into the other moon, and every later guess there builds on that error.",
    panels=(1, 2),
)
def good_and_bad_case(result: ClaimResult, axes: Sequence[Axes]) -> None:
    rows = result.table("trained_moons")
    stray, given = rows["stray"] == 1, rows["round"] == 0
    kinds = [(~stray & ~given, ".", 30), (stray, "x", 20), (given, "*", 250)]
    for case, ax in zip(("good", "bad"), axes, strict=True):
        for kind, marker, size in kinds:
            for label, colour in (-1, "C0"), (1, "C1"):
                shown = kind & (rows["case"] == case) & (rows["label"] == label)
                ax.scatter(rows["x"][shown], rows["y"][shown], size, colour, marker=marker)
        ax.set(title=f"the {case} case", xlabel="$x_1$", ylabel="$x_2$", aspect="equal")
