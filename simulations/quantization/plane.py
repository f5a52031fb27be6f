"""Codebooks for the uniform law on the unit square, with their cells and exact distortions."""

from collections.abc import Iterator
from functools import cache

import numpy as np

from boundlab import Values, experiment, solvers, table
from boundlab.solvers.inputs import Floats, as_count

from ...theory.quantization import symbols as s
from ...theory.quantization.zador import zador
from .zador import MOST_CODEPOINTS, training_points


def square_cells(centers: Floats) -> list[Floats]:
    """Each Voronoi cell within the unit square, as its corners in order.

    Mirroring the centres in the four sides makes those sides cell boundaries.
    """
    from scipy.spatial import Voronoi

    mirrors = [([-1, 1], [0, 0]), ([1, -1], [0, 0]), ([-1, 1], [2, 0]), ([1, -1], [0, 2])]
    diagram = Voronoi(np.vstack([centers, *(centers * flip + shift for flip, shift in mirrors)]))
    cells = []
    for center, region in zip(centers, diagram.point_region, strict=False):
        corners = diagram.vertices[diagram.regions[region]]
        cells.append(corners[np.argsort(np.arctan2(*(corners - center).T))])
    return cells


def square_distortion(centers: Floats) -> float:
    """The exact distortion on the unit square, over triangles that fan out of each centre."""
    spokes = [cell - center for cell, center in zip(square_cells(centers), centers, strict=True)]
    a, b = np.vstack(spokes), np.vstack([np.roll(spoke, 1, axis=0) for spoke in spokes])
    areas = abs(a[:, 0] * b[:, 1] - a[:, 1] * b[:, 0]) / 2
    return float(areas @ (a * a + a * b + b * b).sum(axis=1) / 6)


def in_rows(k: int, rows: int) -> Floats:
    """k points spaced evenly along a line, which is cut into rows."""
    row, x = np.divmod((np.arange(k) + 0.5) * rows / k, 1)
    return np.column_stack([x, (row + 0.5) / rows])


def polished(start: Floats) -> Floats:
    X = training_points("cube", 128 * len(start), 2, 2)
    return solvers.kmeans(X, len(start), init=start).centers


@cache
def square_codebook(k: int) -> Floats:
    """The best of Lloyd's runs from several numbers of rows. A random start leaves defects."""
    middle = round(1.07 * as_count("k", k, le=MOST_CODEPOINTS) ** 0.5)
    counts = range(max(1, middle - 2), middle + 3)
    return min((polished(in_rows(k, rows)) for rows in counts), key=square_distortion)


@experiment(
    zador["in the plane"],
    grid={s.k: [8, 32, 128, 512], s.d: 2},
    full={s.k: [8, 32, 128, 512, 1024, 2048]},
)
def square(k: int) -> Values:
    return {s.R: square_distortion(square_codebook(k))}


@table(zador)
def voronoi_cells(rng: np.random.Generator) -> Iterator[Values]:
    k = 280
    start = rng.random((k, 2))
    codebooks = {
        "random points": start,
        "Lloyd from them": polished(start),
        "Lloyd from rows": square_codebook(k),
    }
    for name, centers in codebooks.items():
        scaled = round(k * square_distortion(centers), 4)
        for index, corners in enumerate(square_cells(centers)):
            x, y = corners.round(4).T
            inner = abs(corners - 0.5).max() < 0.5 - 1e-9
            shape = ("hexagon" if len(corners) == 6 else "other") if inner else "edge"
            yield {"codebook": name, "kR": scaled, "cell": index, "shape": shape, "x": x, "y": y}
