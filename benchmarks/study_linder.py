"""The experiments behind Linder's bound, against loops over scikit-learn and NumPy."""

from collections.abc import Callable, Iterator

import numpy as np
from boundlab.simulations.quantization import samples
from boundlab.theory.quantization.symbols import excess
from sklearn.cluster import KMeans

from boundlab.solvers.inputs import Floats

from .harness import Comparison

# An eighth of the catalogue's least trials, on uniform data and on the three drifting atoms.
SIZES, TRIALS, BATCH = (64, 256, 1024, 4096), 250, 50
ATOM_SIZES, ATOM_TRIALS = [2**power for power in range(6, 22, 3)], 2000


def on_uniform() -> Floats:
    rng, batches = np.random.default_rng(0), range(TRIALS // BATCH)
    return np.array(
        [np.ravel([samples.uniform(rng, BATCH, n, 2, 1)[excess] for _ in batches]) for n in SIZES]
    )


def on_atoms() -> Floats:
    rng = np.random.default_rng(0)
    return np.array([samples.drifting_atoms(rng, ATOM_TRIALS, n, 1)[excess] for n in ATOM_SIZES])


def by_lloyd(x: Floats) -> Floats:
    """Its local optima only come near the minimiser that the bound is about."""
    model = KMeans(2, n_init=3, tol=0, random_state=0).fit(x[:, None])
    return np.sort(model.cluster_centers_[:, 0])


def by_scan(x: Floats) -> Floats:
    """Try every cut of the sorted sample. It is exact, but serves only k = 2 on the line."""
    sums, sizes = np.cumsum(x), np.arange(1, len(x))
    left, right = sums[:-1], sums[-1] - sums[:-1]
    cut = np.argmax(left**2 / sizes + right**2 / sizes[::-1])
    return np.array([left[cut] / sizes[cut], right[cut] / sizes[-1 - cut]])


def uniform_loop(fit: Callable[[Floats], Floats]) -> Floats:
    """Each trial's excess and its W2 to the law, as the catalogue's experiment measures both."""
    rng, results = np.random.default_rng(0), np.empty((2, len(SIZES), TRIALS))
    for row, n in enumerate(SIZES):
        middles = (2 * np.arange(n) + 1) / n - 1
        for trial in range(TRIALS):
            x = np.sort(rng.uniform(-1, 1, n))
            a, b = fit(x)
            risk = ((a + 1) ** 3 + (b - a) ** 3 / 4 + (1 - b) ** 3) / 6
            distance = np.sqrt(np.mean((x - middles) ** 2) + 1 / (3 * n**2))
            results[:, row, trial] = risk - 1 / 12, distance
    return results[0]


def atoms_loop() -> Floats:
    """The middle atom joins the end that the sample has less of."""
    rng, atoms = np.random.default_rng(0), np.array([-1, 0, 1])

    def risk(masses: Floats, counts: Floats) -> float:
        left, middle, right = counts
        centers = [-left / (left + middle), 1] if left < right else [-1, right / (right + middle)]
        return masses @ ((atoms[:, None] - centers) ** 2).min(axis=1)

    def excesses(n: int) -> Floats:
        masses = samples.drifting_law(n, 1).masses
        risks = [risk(masses, rng.multinomial(n, masses)) for _ in range(ATOM_TRIALS)]
        return np.array(risks) - risk(masses, masses)

    return np.array([excesses(n) for n in ATOM_SIZES])


def agree(ours: list[Floats], theirs: list[Floats]) -> bool:
    """The samples are the same, but ties between codebooks may be broken differently."""
    means = [np.concatenate([part.mean(axis=1) for part in study]) for study in (ours, theirs)]
    return np.allclose(*means, rtol=0.1, atol=0)


def comparisons() -> Iterator[Comparison]:
    trials = len(SIZES) * TRIALS + len(ATOM_SIZES) * ATOM_TRIALS
    yield Comparison(
        f"Linder's bound and its rate, {trials:,} trials",
        lambda: [on_uniform(), on_atoms()],
        {"scikit-learn and NumPy loop": lambda: [uniform_loop(by_lloyd), atoms_loop()]},
        agree,
        target=10,
    )
    yield Comparison(
        "The same, against code written for k = 2 on the line",
        lambda: [on_uniform(), on_atoms()],
        {"NumPy loop": lambda: [uniform_loop(by_scan), atoms_loop()]},
        agree,
    )
