import pytest
import sympy as sp
from hypothesis import find, given

from boundlab import Claim, variable
from boundlab.testing import assert_holds, instances, points

n, delta, t = variable("n", integer=True, ge=1), variable("delta", gt=0, lt=1), variable("t")
radius = sp.sqrt(sp.log(2 / delta) / (2 * n))
tail = Claim("tail", "", 2 * sp.exp(-2 * n * t**2) <= delta, given=[t >= radius])


@given(points(tail))
def test_points_meet_assumptions_that_link_the_symbols(point):
    assert point["n"].is_Integer
    assert 0 < point["delta"] < 1
    assert point["t"] >= radius.subs({n: point["n"], delta: point["delta"]})


@given(points(Claim("tied", "", t <= n, given=[sp.Eq(t, sp.sqrt(n))])))
def test_points_meet_an_equation(point):
    assert point["t"] ** 2 == point["n"]


def test_instances_shrink_to_the_smallest():
    def vector(draw):
        return {"v": draw.integers("v", 0, 9, draw.integer("size", 1, 8))}

    smallest = find(instances(vector), lambda instance: len(instance["v"]) > 2)
    assert smallest["v"].tolist() == [0, 0, 0]


def test_assert_holds_shows_the_counterexample():
    assert_holds(Claim("true", "", delta**2 <= delta))
    assert_holds("x^2 <= x", given=["0 <= x <= 1"])
    with pytest.raises(AssertionError, match=r"(?s)refuted.*n = 2"):
        assert_holds(Claim("false", "", n**2 <= n))
