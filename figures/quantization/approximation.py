"""Good codebooks, and how their distortion falls with k."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection

from boundlab import ClaimResult, figure
from boundlab.report.axes import BOUND, legend, log_axis
from boundlab.report.plots import series_of
from boundlab.report.tables import split

from ...theory.quantization.processes import gaussian_process
from ...theory.quantization.zador import zador

FACES = {"edge": "0.93", "hexagon": "C5", "other": "C4"}


@figure(
    zador,
    "280 cells on the unit square. As the distortion falls, hexagons (blue) displace other inner "
    "cells (orange). Zador's limit of kR is 0.1604, and a square grid gives 0.1667.",
    panels=(1, 3),
)
def hexagons(result: ClaimResult, axes: Sequence[Axes]) -> None:
    codebooks = split(result.table("voronoi_cells"), "codebook")
    for ax, (name, rows) in zip(axes, codebooks, strict=True):
        faces = [FACES[cell["shape"][0]] for _, cell in split(rows, "cell")]
        cells = [np.column_stack([cell["x"], cell["y"]]) for _, cell in split(rows, "cell")]
        ax.add_collection(PolyCollection(cells, facecolors=faces, edgecolors="0.2", linewidths=0.6))
        ax.set(title=f"{name}: kR = {rows['kR'][0]:.4f}", aspect=1, xlim=(0, 1), ylim=(0, 1))
        ax.set_axis_off()


@figure(
    zador,
    "Lloyd's distortion on the unit cube, measured on fresh points. The least distortion lies in "
    "the shaded band, whose lower edge is what balls would give if they could tile.",
)
def distortion_by_dimension(result: ClaimResult, ax: Axes) -> None:
    [simulation] = result.simulations(part="bracket on the cube")
    for label, cells in series_of(simulation).items():
        k = [cell.settings["k"] for cell in cells]
        lloyd = np.array([cell.outputs["loss"].mean for cell in cells])
        shares = np.array([cell.rhs.value / cell.lhs.value for cell in cells])
        name = label or f"d={cells[0].settings['d']}"
        [line] = ax.plot(k, lloyd, "o-", label=name)
        ax.fill_between(k, shares * lloyd, lloyd, color=line.get_color(), alpha=0.25, linewidth=0)
        ax.plot(k, shares * lloyd, label="balls: slope −2/d", **BOUND)
    log_axis(ax, "xy")
    ax.set(xlabel="codepoints k", ylabel="distortion")
    legend(ax)


@figure(
    gaussian_process,
    "The codepoints of the best product quantizers of Brownian motion, whose variance is 1/2. "
    "The factors are the numbers of levels in its leading Karhunen–Loève coordinates.",
    panels=(1, 2),
)
def brownian_codebooks(result: ClaimResult, axes: Sequence[Axes]) -> None:
    rows = result.table("brownian_paths")
    times = np.unique(rows["t"])
    for ax, (factors, codebook) in zip(axes, split(rows, "factors"), strict=True):
        paths = codebook["x"].reshape(-1, len(times))
        ax.plot(times, paths.T, color="C0", linewidth=0.8)
        title = f"k = {factors} = {len(paths)}, R = {codebook['distortion'][0]:.3f}"
        ax.set(title=title, xlabel="time", ylim=1.05 * abs(rows["x"]).max() * np.array([-1, 1]))
