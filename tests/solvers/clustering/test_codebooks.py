import numpy as np
import pytest

from boundlab.errors import InputError
from boundlab.solvers import distortion, nearest_centers


@pytest.mark.parametrize("points", [(531, 3), (4, 9, 3)])
@pytest.mark.parametrize("codebook", [(1, 3), (13, 3), (4, 6, 3)])
def test_matches_brute_force_with_either_side_batched(points, codebook):
    rng = np.random.default_rng(0)
    X, centers = rng.random(points) + 1e9, rng.random(codebook) + 1e9
    squares = ((X[..., :, None, :] - centers[..., None, :, :]) ** 2).sum(axis=-1)
    result = nearest_centers(X, centers)
    np.testing.assert_array_equal(result.labels, squares.argmin(axis=-1), strict=True)
    np.testing.assert_allclose(result.distortion, squares.min(axis=-1).mean(axis=-1), rtol=1e-13)


@pytest.mark.parametrize("scale", [2.0**-900, 1, 2.0**900])
def test_a_tie_goes_to_the_first_centre_at_any_scale(scale):
    X, centers = scale * np.array([[1], [2], [3]]), scale * np.array([[3], [1], [1]])
    assert nearest_centers(X, centers).labels.tolist() == [1, 0, 0]


@pytest.mark.parametrize("shapes", [((5, 2), (3, 3)), ((2, 5, 2), (3, 4, 2)), ((5, 2), (0, 2))])
def test_shapes_must_fit(shapes):
    with pytest.raises(InputError):
        distortion(*map(np.zeros, shapes))
