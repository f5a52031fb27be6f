"""The fixed sets of points on which both graph lectures are measured."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from boundlab import InputError
from boundlab.solvers.inputs import Floats, as_count

MOST_POINTS = 3000  # the graphs are dense


@dataclass(frozen=True)
class Dataset:
    """Points in a random order, their classes, and a bandwidth that suits them."""

    points: Floats
    classes: Floats
    bandwidth: float

    def reveal(self, nodes: np.typing.NDArray[np.int64]) -> Floats:
        """The classes of some nodes, and 0 elsewhere: one labelling for each row of ``nodes``."""
        y = np.zeros((*nodes.shape[:-1], len(self.classes)))
        np.put_along_axis(y, nodes, self.classes[nodes], axis=-1)
        return y


@lru_cache(maxsize=16)
def dataset(name: str, size: int) -> Dataset:
    """Two moons, a Swiss roll cut in half, or scikit-learn's digits 3 and 8, repeated if few."""
    from sklearn import datasets  # slow to import

    size = as_count("the number of points", size, le=MOST_POINTS)
    match name:
        case "moons":
            points, moon = datasets.make_moons(size, noise=0.05, random_state=0)
            return Dataset(points, 2.0 * moon - 1, bandwidth=0.15)
        case "roll":
            points, angle = datasets.make_swiss_roll(size, random_state=0)
            return Dataset(points, np.where(angle > 3 * np.pi, 1.0, -1.0), bandwidth=2.5)
        case "digits":
            images, digit = datasets.load_digits(return_X_y=True)
            pair = np.flatnonzero(np.isin(digit, (3, 8)))
            chosen = np.resize(np.random.default_rng(0).permutation(pair), size)
            return Dataset(images[chosen], np.where(digit[chosen] == 3, 1.0, -1.0), bandwidth=12)
    raise InputError(f"data must be moons, roll or digits, not {name}")
