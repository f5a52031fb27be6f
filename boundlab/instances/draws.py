"""``draw``: the named random choices from which a generator builds an instance.

Every choice is a point of [0, 1], scaled. That one form lets a search nudge an instance, and
Hypothesis shrink it, without knowing what the generator makes of it.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from boundlab.errors import InputError
from boundlab.montecarlo.grids import Point
from boundlab.variables import exact

T = TypeVar("T")
Shape = int | tuple[int, ...]
Units = NDArray[np.float64]
# (name, shape, the number of distinct values or None for a real) -> points of [0, 1]
Source = Callable[[str, tuple[int, ...], int | None], Units]


@dataclass
class Draw:
    """Passed to a generator. A scalar choice can be fixed by its name, with ``--set``."""

    source: Source
    fixed: Mapping[str, Sequence[Any]] = field(default_factory=dict)
    digits: int | None = None  # reals are rounded to this, to make a witness simple
    drawn: set[str] = field(default_factory=set)
    scalars: dict[str, Any] = field(default_factory=dict)

    def real(self, name: str, low: float, high: float, *, log: bool = False) -> float:
        """A number in ``[low, high]``; with ``log``, spread evenly over its orders of magnitude."""
        drawn = self._set(name) if name in self.fixed else self.reals(name, low, high, (), log=log)
        return float(self.scalars.setdefault(name, float(drawn)))

    def integer(self, name: str, low: int, high: int) -> int:
        """An integer from ``low`` to ``high``, both included. Smaller counts as simpler."""
        drawn = self._set(name) if name in self.fixed else self.integers(name, low, high, ())
        if drawn != int(drawn):
            raise InputError(f"{name} must be an integer, not {drawn}")
        return int(self.scalars.setdefault(name, int(drawn)))

    def choice(self, name: str, options: Sequence[T]) -> T:
        """One of some options. Earlier counts as simpler."""
        chosen: T = self._set(name) if name in self.fixed else self._one_of(name, options)
        if isinstance(options[0], str) and chosen not in options:
            raise InputError(f"{name} must be one of {', '.join(map(str, options))}, not {chosen}")
        self.scalars[name] = chosen
        return chosen

    def rng(self, name: str = "seed") -> np.random.Generator:
        """A stream for bulk data, which a search can redraw but not nudge."""
        return np.random.default_rng(self.integer(name, 0, 2**31 - 1))

    def reals(
        self, name: str, low: float, high: float, shape: Shape, *, log: bool = False
    ) -> NDArray[np.float64]:
        if not (low <= high and math.isfinite(high - low)) or (log and low <= 0):
            raise InputError(f"cannot draw {name} from [{low}, {high}]{' on a log scale' * log}")
        units = self._units(name, shape, None)
        values = low * (high / low) ** units if log else low + (high - low) * units
        if self.digits is not None:
            places = self.digits - math.ceil(math.log10(max(abs(low), abs(high)) or 1))
            significant = np.vectorize(lambda value: float(f"{value:.{self.digits}g}"), "d")
            values = significant(values) if log else np.round(values, places)
        return np.clip(values, low, high)

    def integers(self, name: str, low: int, high: int, shape: Shape) -> NDArray[np.int64]:
        if (count := high - low + 1) < 1:
            raise InputError(f"cannot draw {name} from {low} to {high}")
        steps = np.minimum(self._units(name, shape, count) * count, count - 1)
        return np.asarray(low + steps.astype(np.int64))

    def _one_of(self, name: str, options: Sequence[T]) -> T:
        return options[int(self.integers(name, 0, len(options) - 1, ()))]

    def _set(self, name: str) -> Any:
        """One of the user's values, which may be a formula in the choices made so far."""
        earlier = [(n, exact(v)) for n, v in self.scalars.items() if isinstance(v, int | float)]
        return Point((*earlier, (name, self._one_of(name, self.fixed[name])))).settings[name]

    def _units(self, name: str, shape: Shape, count: int | None) -> Units:
        if name in self.drawn:
            raise InputError(f"{name} is drawn twice; give each choice its own name")
        self.drawn.add(name)
        return self.source(name, shape if isinstance(shape, tuple) else (int(shape),), count)


@dataclass
class Choices:
    """A source that repeats some earlier choices, and makes up those that they lack."""

    rng: np.random.Generator
    earlier: Mapping[str, Units] = field(default_factory=dict)
    made: dict[str, Units] = field(default_factory=dict)
    discrete: set[str] = field(default_factory=set)

    def __call__(self, name: str, shape: tuple[int, ...], count: int | None) -> Units:
        units = self.earlier.get(name)
        if units is None or units.shape != shape:
            # Reals land on each end of their range one time in twenty, as bounds are tight there.
            overshoot = 0.055 if count is None else 0.0
            fresh = np.array(np.clip(self.rng.uniform(-overshoot, 1 + overshoot, shape), 0, 1))
            if units is not None and units.ndim == len(shape):
                shared = tuple(slice(min(a, b)) for a, b in zip(units.shape, shape, strict=True))
                fresh[shared] = units[shared]
            units = fresh
        self.made[name] = units
        if count is not None:
            self.discrete.add(name)
        return units
