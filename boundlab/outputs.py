"""Calling a user's function, and reading the numbers that it returns."""

import inspect
import math
import numbers
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from boundlab.errors import CheckError

Interval = tuple[float, float]
Function = Callable[..., Any]
Values = dict[Any, Any]  # what a user's function returns, by symbol or by name

# The error assumed of a float that comes with no bound of its own.
RELATIVE_ROUNDING = 1e-9
ABSOLUTE_ROUNDING = 1e-12


@dataclass(frozen=True)
class Approx:
    """A computed value with a bound on its error: a residual, a duality gap, a quadrature error."""

    value: float
    error: float

    @property
    def interval(self) -> Interval:
        reach = self.error + 4 * math.ulp(self.value) if self.error or self.value % 1 else 0.0
        return self.value - reach, self.value + reach


@lru_cache(maxsize=256)
def parameters(function: Function) -> Mapping[str, inspect.Parameter]:
    return inspect.signature(function).parameters


def call(function: Function, offered: Mapping[str, Any]) -> Any:
    """Call a function with those of the offered arguments that it names; ``**`` takes them all."""
    wanted = parameters(function)
    if any(parameter.kind is parameter.VAR_KEYWORD for parameter in wanted.values()):
        return function(**offered)
    return function(**{name: value for name, value in offered.items() if name in wanted})


def by_name(outputs: object) -> dict[str, Any]:
    """A returned dict, whose keys are symbols, names, ``E(...)`` or ``P(...)``, keyed by text."""
    if not isinstance(outputs, Mapping):
        kind = type(outputs).__name__
        raise CheckError(f"it must return a dict such as {{risk: value}}, but returned a {kind}")
    return {_name(key): value for key, value in outputs.items()}


@lru_cache(maxsize=4096)
def _name(key: object) -> str:
    return str(key)  # sympy prints slowly, and this runs on every trial


def approximately(name: str, value: object) -> Approx:
    """One finite number with its error bound. Integers are exact."""
    if not isinstance(value, Approx):
        try:
            number = float(value)  # type: ignore[arg-type]
        except (TypeError, ValueError):
            raise CheckError(f"{name} must be one real number, not {value!r:.60}") from None
        rounding = RELATIVE_ROUNDING * abs(number) + ABSOLUTE_ROUNDING
        value = Approx(number, 0.0 if isinstance(value, numbers.Integral) else rounding)
    if not (math.isfinite(value.value) and 0 <= value.error < math.inf):
        raise CheckError(f"{name} must be finite, but is {value.value} ± {value.error}")
    return Approx(float(value.value), float(value.error))
