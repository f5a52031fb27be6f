"""The lasso on the 300-dimensional mixture: its paths, and what each choice of λ recovers."""

from collections.abc import Sequence

from matplotlib.axes import Axes

from boundlab import ClaimResult, figure
from boundlab.report.axes import BOUND, TRIVIAL, legend, log_axis
from boundlab.report.tables import split

from ...theory.quantization.selection import INFORMATIVE, variable_selection

METHODS = {
    "kmeans": "k-means",
    "plain": "plain, λ = 5/√n",
    "adaptive": "adaptive, λ = 50/n",
    "tuned": "adaptive, held-out λ",
}


@figure(
    variable_selection,
    "Each coordinate's norm in the codebook, on one sample of 5,000 points: the 30 informative "
    "ones, and the five loudest of the 270 others. Plain weights shrink the signal before the "
    "noise is gone, so with them held-out distortion prefers to keep much of the noise.",
    panels=(1, 2),
)
def lasso_paths(result: ClaimResult, axes: Sequence[Axes]) -> None:
    for ax, (name, path) in zip(axes, split(result.table("lasso_paths"), "weights"), strict=True):
        for p, rows in split(path, "coordinate"):
            colour, label = ("C0", "informative") if p < INFORMATIVE else ("C1", "noise")
            ax.plot(rows["lam"], rows["norm"], colour, linewidth=0.8, label=label)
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


@figure(
    variable_selection,
    "Means over the samples, with two standard errors on the excess. Only the last method "
    "chooses λ without knowing the truth.",
    panels=(1, 2),
)
def recovery(result: ClaimResult, axes: Sequence[Axes]) -> None:
    excesses, mistakes = axes
    for cell in result.simulations()[0].cells[:1]:
        for row, name in enumerate(METHODS):
            excess = cell.outputs[name]
            excesses.barh(row, excess.mean, xerr=2 * excess.standard_error, color="0.6")
            if errors := cell.outputs.get(f"{name}_errors"):
                mistakes.barh(row, errors.mean, color="C1", label="noise kept")
                mistakes.barh(row, cell.outputs[f"{name}_missed"].mean, color="C0", label="missed")
        excesses.set_title(f"n = {cell.settings['n']}")
    rows, span = range(len(METHODS)), (len(METHODS) - 0.5, -0.5)
    excesses.set(yticks=rows, yticklabels=METHODS.values(), ylim=span, xlabel="excess distortion")
    mistakes.set(yticks=rows, yticklabels=[], ylim=span, xlabel="wrong coordinates per sample")
    mistakes.text(0, 0, " all the noise is kept", color="C1", verticalalignment="center")
    if mistakes.patches:
        legend(mistakes)
