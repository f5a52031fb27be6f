"""Shannon's bound and product codes, for power-law spectra and for Brownian motion."""

import math
from collections.abc import Iterator

import numpy as np

from boundlab import Approx, Values, experiment, solvers, table
from boundlab.solvers.inputs import Floats, as_number

from ...theory.quantization import processes as theory
from ...theory.quantization.processes import gaussian_process, gaussian_process_as_printed
from ...theory.quantization.symbols import R_star

SIZES = {theory.log_k: [200, 1000, 10_000, 100_000]}
FULL = {theory.log_k: [200, 1000, 3000, 10_000, 30_000, 100_000, 1_000_000]}


def power_spectrum(b: float, count: int, first: float = 1.0) -> tuple[Floats, float]:
    """The numbers first^-b, (first + 1)^-b and so on, and the sum of all past ``count``."""
    from scipy.special import zeta

    return (first + np.arange(count)) ** -b, float(zeta(b, first + count))


def brownian_spectrum(count: int) -> tuple[Floats, float]:
    spectrum, tail = power_spectrum(2, count, first=0.5)
    return spectrum / np.pi**2, tail / np.pi**2


def coordinates(log_k: float) -> int:
    """More than either bound ever quantizes."""
    return 3 * math.ceil(as_number("log_k", log_k, le=3e6)) + 10


def bracket(spectrum: Floats, tail: float, log_k: float) -> Values:
    low = solvers.shannon_bound(spectrum, log_k, tail=tail)
    high = solvers.product_bound(spectrum, log_k, tail=tail)
    return {
        theory.shannon: Approx(low, 1e-7 * low),
        theory.product: Approx(high, 1e-7 * high),
        R_star: Approx((low + high) / 2, abs(high - low) / 2 + 1e-7 * high),
    }


@experiment(
    gaussian_process["from above"],
    gaussian_process["from below"],
    gaussian_process["bracket"],
    gaussian_process_as_printed,
    grid={**SIZES, theory.b: [1.5, 2, 3]},
    full=FULL,
)
def power_laws(log_k: float, b: float) -> Values:
    return bracket(*power_spectrum(as_number("b", b, le=20), coordinates(log_k)), log_k)


@experiment(
    gaussian_process["Brownian motion from above"],
    gaussian_process["Brownian motion from below"],
    grid=SIZES,
    full=FULL,
)
def brownian_motion(log_k: float) -> Values:
    return bracket(*brownian_spectrum(coordinates(log_k)), log_k)


@table(gaussian_process)
def brownian_paths() -> Iterator[Values]:
    """The codepoints of the best product quantizers, as functions on [0, 1]."""
    spectrum, tail = brownian_spectrum(10)
    times = np.linspace(0, 1, 26)
    for k in (10, 48):
        quantizer = solvers.product_quantizer(spectrum, k, tail=tail)
        frequencies = spectrum[: len(quantizer.factors)] ** -0.5
        paths = quantizer.codebook() @ (math.sqrt(2) * np.sin(np.outer(frequencies, times)))
        factors = " × ".join(map(str, quantizer.factors))
        for path in paths.round(4):
            yield {"factors": factors, "distortion": quantizer.distortion, "t": times, "x": path}
