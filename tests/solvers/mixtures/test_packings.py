import math

import numpy as np
import pytest
from scipy.spatial.distance import pdist

from boundlab import InputError
from boundlab.solvers import cap_packing, maximal_packing, random_directions, sphere_packing


def assert_packs(points, angle):
    np.testing.assert_allclose(np.linalg.norm(points, axis=1), 1)
    assert pdist(points).min() >= 2 * math.sin(angle / 2) - 1e-12


@pytest.mark.parametrize("d", range(1, 7))
@pytest.mark.parametrize("angle", [0.8, 1.2, math.pi / 2])
def test_a_maximal_packing_covers_the_sphere(d, angle):
    points = maximal_packing(d, angle, seed=d)
    assert_packs(points, angle)
    probes = random_directions(20_000, d, seed=1)
    assert (probes @ points.T).max(axis=1).min() >= math.cos(angle) - 1e-12


def test_no_gap_on_the_circle_has_room_for_a_point():
    angles = np.sort(np.arctan2(*maximal_packing(2, 0.1).T))
    assert np.diff(angles, append=angles[0] + 2 * np.pi).max() <= 0.2


@pytest.mark.parametrize(("d", "size"), [(1, 2), (30, 200)])
def test_a_greedy_packing_is_as_large_as_asked_where_there_is_room(d, size):
    points = sphere_packing(d, 1.0, 200)
    assert_packs(points, 1.0)
    assert len(points) == size


def test_the_cap_scales_distances_and_keeps_norms():
    directions = sphere_packing(4, 0.7, 20)
    means = cap_packing(directions, s=3, alpha=0.2)
    np.testing.assert_allclose(np.linalg.norm(means, axis=1), 3)
    np.testing.assert_allclose(pdist(means), 0.6 * pdist(directions))


@pytest.mark.parametrize(
    "call",
    [
        lambda: maximal_packing(7, 1),
        lambda: maximal_packing(6, 0.1),
        lambda: maximal_packing(3, 2),
        lambda: sphere_packing(0, 1, 5),
        lambda: sphere_packing(3, 0, 5),
        lambda: sphere_packing(3, 1, 10**6),
        lambda: random_directions(10**6, 10**6),
        lambda: cap_packing([[2, 0]], 1, 0.5),
        lambda: cap_packing([[1, 0]], 1, 1.5),
    ],
)
def test_bad_input(call):
    with pytest.raises(InputError):
        call()
