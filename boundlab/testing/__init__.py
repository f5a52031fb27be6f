"""Claims in your own tests: Hypothesis strategies, and a one-line assertion."""

from boundlab.testing.assertions import assert_holds
from boundlab.testing.strategies import instances, points

__all__ = ["assert_holds", "instances", "points"]
