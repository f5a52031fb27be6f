from functools import partial

import numpy as np
import pytest
from scipy import stats
from sklearn.metrics.pairwise import rbf_kernel

from boundlab.solvers import (
    gaussian_kernel,
    linear_kernel,
    min_kernel,
    nystrom,
    quantile_rule,
    sobolev_kernel,
)


@pytest.mark.parametrize(
    ("kernel", "law", "eigenvalues"),
    [
        (min_kernel, stats.uniform(), [0.405284734569351, 0.0450316371743723, 0.016211389382774]),
        (gaussian_kernel, stats.norm(), [0.618033988749895, 0.23606797749979, 0.0901699437494742]),
        (partial(gaussian_kernel, length=0.9), stats.norm(0, 2), [0.36, 0.2304, 0.147456]),
        (sobolev_kernel, stats.uniform(), [1, 0.0253302959105844, 0.0253302959105844]),
        (
            partial(sobolev_kernel, order=2),
            stats.uniform(),
            [1, 6.41623890918e-4, 6.41623890918e-4],
        ),
    ],
)
def test_known_spectra(kernel, law, eigenvalues):
    found = nystrom(kernel, *quantile_rule(law, 400))
    np.testing.assert_allclose(found.eigenvalues[:3], eigenvalues, rtol=1e-4)


def test_brownian_eigenfunctions_are_sines_between_the_nodes():
    found, x = nystrom(min_kernel, *quantile_rule(stats.uniform(), 300)), np.linspace(0, 1, 17)
    sines = np.sqrt(2) * np.sin(np.pi * np.outer(x, [0.5, 1.5, 2.5]))
    np.testing.assert_allclose(abs(found.eigenfunctions(x)[:, :3]), abs(sines), atol=1e-3)
    assert found.eigenvalues.sum() == pytest.approx(0.5)


def test_a_weighted_sample_gives_the_second_moments_and_no_more():
    rng = np.random.default_rng(0)
    X, counts = rng.normal(size=(30, 3)), rng.integers(4, size=30)
    found, repeated = nystrom(linear_kernel, X, counts), X.repeat(counts, axis=0)
    moments = np.linalg.eigvalsh(repeated.T @ repeated / len(repeated))
    np.testing.assert_allclose(found.eigenvalues, moments[::-1])
    modes = found.eigenfunctions(repeated)
    np.testing.assert_allclose(modes.T @ modes / len(repeated), np.eye(3), atol=1e-12)
    np.testing.assert_allclose(found.features(X) @ found.features(X).T, X @ X.T)


def test_the_gaussian_kernel_does_not_cancel_far_from_the_origin():
    x = np.array([[0.0], [1], [4]])
    np.testing.assert_allclose(gaussian_kernel(x + 1.7e9, x + 1.7e9), rbf_kernel(x, gamma=0.5))
