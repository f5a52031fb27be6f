"""Eigenvalues, eigenfunctions, and what a truncated Mercer series misses."""

from collections.abc import Sequence

from matplotlib.axes import Axes

from boundlab import ClaimResult, figure
from boundlab.report.plots import series_of
from boundlab.report.tables import split

from ...theory.stability.mercer import series, spectrum


@figure(
    spectrum,
    "Nyström's eigenvalues (dots) on their closed forms (lines). The smoother the kernel, the "
    "faster they fall; the Gaussian's fall geometrically.",
)
def spectra(result: ClaimResult, ax: Axes) -> None:
    for kernel in ("Brownian", "Gaussian", "periodic Sobolev"):
        for simulation in result.simulations(part=kernel):
            for setting, cells in series_of(simulation).items():
                ranks, label = [c.settings["k"] for c in cells], f"{kernel} {setting}"
                [dots] = ax.plot(ranks, [c.lhs.value for c in cells], "o", label=label)
                ax.plot(ranks, [c.rhs.value for c in cells], color=dots.get_color(), linewidth=0.8)
    ax.set(xlabel="$k$", ylabel=r"$\sigma_k$", yscale="log")
    ax.legend(loc="upper left", bbox_to_anchor=(1, 1))


@figure(spectrum, "The first four eigenfunctions of each kernel.", panels=(1, 3))
def modes(result: ClaimResult, axes: Sequence[Axes]) -> None:
    for ax, (name, table) in zip(
        axes, split(result.table("eigenfunctions"), "kernel"), strict=True
    ):
        for rank, rows in split(table, "k"):
            ax.plot(rows["x"], rows["value"], label=f"$k$ = {rank}")
        ax.set(xlabel="$x$", ylabel=r"$\phi_k(x)$", title=name)
    axes[-1].legend(loc="upper left", bbox_to_anchor=(1, 1))


@figure(
    series,
    "What N terms miss of min(x, x′), on the diagonal. More terms help only where the inputs lie.",
    panels=(1, 2),
)
def truncation_error(result: ClaimResult, axes: Sequence[Axes]) -> None:
    for ax, (end, table) in zip(axes, split(result.table("diagonals"), "support"), strict=True):
        for terms, rows in split(table, "N"):
            ax.plot(rows["x"], rows["residual"], label=f"$N$ = {terms}")
        ax.set(xlabel="$x$", ylabel="$K(x, x)$, less its series", title=f"inputs on [0, {end:g}]")
        ax.legend(loc="upper left")
