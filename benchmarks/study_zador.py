"""The experiments behind Zador's theorem, against loops over scikit-learn and SciPy."""

import itertools
from collections.abc import Iterator

import numpy as np
from boundlab.simulations.quantization import plane, zador
from boundlab.theory.quantization import symbols as s
from boundlab.theory.quantization.zador import loss
from scipy import stats
from sklearn.cluster import KMeans

from boundlab.solvers.inputs import Floats

from .harness import Comparison
from .quantizers import by_root_finding

LAWS = {"uniform": stats.uniform(), "Gaussian": stats.norm(), "Laplace": stats.laplace(0, 0.5**0.5)}
LINE = list(itertools.product([2, 4, 16, 64, 256], LAWS))  # k, law
SQUARE = [8, 32, 128, 512]  # k
CUBE = list(itertools.product([8, 16, 32, 64, 128], [2, 3, 5]))  # k, d
TRIALS = 8000


def ours() -> tuple[Floats, Floats]:
    """The exact distortions on the line, and those of Lloyd's codebooks above it."""
    zador.codebook.cache_clear()
    plane.square_codebook.cache_clear()
    rng = np.random.default_rng(0)
    line = [zador.scalar_quantizers(k, law)[s.R_star] for k, law in LINE]
    square = [plane.square(k)[s.R] for k in SQUARE]
    cube = [zador.cube(rng, TRIALS, k, d)[loss].mean() for k, d in CUBE]
    return np.array(line), np.array(square + cube)


def on_square(k: int) -> float:
    """From the same starts, and on as many evenly spread points, as in the catalogue."""
    X, middle = stats.qmc.Sobol(2, rng=0).random(128 * k), round(1.07 * k**0.5)
    starts = (plane.in_rows(k, rows) for rows in range(middle - 2, middle + 3))
    models = (KMeans(k, init=start, tol=0).fit(X) for start in starts)
    return min(plane.square_distortion(model.cluster_centers_) for model in models)


def on_cube(rng: np.random.Generator, k: int, d: int) -> float:
    model = KMeans(k, n_init=max(1, 64 // k), tol=0, random_state=0)
    model.fit(stats.qmc.Sobol(d, rng=0).random(64 * k))
    return -model.score(rng.random((TRIALS, d))) / TRIALS


def plain_loop() -> tuple[Floats, Floats]:
    rng = np.random.default_rng(0)
    line = [by_root_finding(LAWS[law], k) for k, law in LINE]
    above = [*map(on_square, SQUARE), *(on_cube(rng, k, d) for k, d in CUBE)]
    return np.array(line), np.array(above)


def agree(a: tuple[Floats, Floats], b: tuple[Floats, Floats]) -> bool:
    """Laplace's kink costs the loop digits. Above the line, the local optima differ."""
    line, above = np.log(a[0] / b[0]), np.log(a[1] / b[1])
    return abs(line).max() < 1e-7 and abs(above).max() < 0.05 and abs(above.mean()) < 0.01


def comparisons() -> Iterator[Comparison]:
    work = f"Zador's constant and rate, {len(LINE) + len(SQUARE) + len(CUBE)} codebooks"
    yield Comparison(work, ours, {"scikit-learn and SciPy loop": plain_loop}, agree, target=10)
