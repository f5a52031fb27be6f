"""The six minimum cuts of a path, beside its harmonic solution."""

from collections.abc import Sequence

from matplotlib.axes import Axes

from boundlab import ClaimResult, figure

from ...theory.graphs.cuts import six_solutions


@figure(
    six_solutions,
    "Each row on the left is a minimum cut of the path, with +1 in red and -1 in blue. Their mean "
    "is the harmonic solution, which is least sure in the middle.",
    panels=(1, 2),
)
def cuts_and_harmonic(result: ClaimResult, axes: Sequence[Axes]) -> None:
    rows, (cuts, scores) = result.table("seven_nodes"), axes
    node, first = rows["node"], rows["cut"] == 1
    cuts.hlines(rows["cut"][node == 1], node.min(), node.max(), color="0.45", zorder=0)
    cuts.scatter(node, rows["cut"], s=130, c=rows["f"], cmap="RdBu_r", vmin=-1.4, vmax=1.4)
    cuts.set(xlabel="node", ylabel="minimum cut", xticks=node[first])
    scores.plot(node[first], rows["harmonic"][first], color="black", label="harmonic solution")
    scores.plot(node[first], rows["mean"][first], "o", color="C0", label="mean of the cuts")
    scores.set(xlabel="node", ylabel="score", xticks=node[first])
    scores.legend()
