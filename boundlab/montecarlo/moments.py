"""A fixed-size summary of any number of trials."""

import math

import numpy as np
from numpy.typing import NDArray

from boundlab.errors import CheckError
from boundlab.evidence import Record, Spread


class Moments(Record, frozen=True, kw_only=True):
    count: int
    mean: float
    squares: float  # summed squared deviations from the mean
    least: float
    most: float

    def __post_init__(self) -> None:
        if not math.isfinite(self.squares):
            raise CheckError("the values are too large to square; rescale them")

    @classmethod
    def of(cls, values: NDArray[np.float64]) -> "Moments":
        least, most = float(values.min()), float(values.max())
        mean = least if least == most else float(values.mean())
        squares = float(np.square(values - mean).sum())
        return cls(count=len(values), mean=mean, squares=squares, least=least, most=most)

    def __add__(self, other: "Moments") -> "Moments":
        count, shift = self.count + other.count, other.mean - self.mean
        return Moments(
            count=count,
            mean=self.mean + shift * other.count / count,
            squares=self.squares + other.squares + shift * shift * self.count * other.count / count,
            least=min(self.least, other.least),
            most=max(self.most, other.most),
        )

    @property
    def standard_error(self) -> float:
        return math.sqrt(self.squares / max(self.count - 1, 1) / self.count)

    @property
    def spread(self) -> Spread:
        return Spread(
            mean=self.mean, standard_error=self.standard_error, least=self.least, most=self.most
        )
