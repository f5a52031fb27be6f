"""The cells of an experiment, and how they line up into series."""

import itertools
import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeAlias

import sympy as sp

from boundlab.errors import InputError
from boundlab.evidence import Setting
from boundlab.notation import text
from boundlab.variables import exact

Axes = Mapping[Any, Any]
Grid = Axes | Sequence[Axes]
Value: TypeAlias = sp.Expr | str

MOST_CELLS = 10_000


def plain(value: Value) -> Setting:
    """A value as a function receives it: text, an int if it is whole, and otherwise a float."""
    return value if isinstance(value, str) else int(value) if value.is_Integer else float(value)


@dataclass(frozen=True)
class Point:
    """One cell. A value may be written in terms of the cell's other values."""

    written: tuple[tuple[str, Value], ...]

    @cached_property
    def exact(self) -> dict[str, sp.Expr]:
        """The numbers among the settings."""
        numeric = {name: value for name, value in self.written if not isinstance(value, str)}
        for _ in numeric:
            numeric = {
                name: value.xreplace({s: numeric.get(s.name, s) for s in value.free_symbols})
                for name, value in numeric.items()
            }
        for name, value in numeric.items():
            if value.free_symbols or not (value.is_real and math.isfinite(value)):
                raise InputError(f"{name} = {text(value)} is not a finite number")
        return numeric

    @cached_property
    def settings(self) -> dict[str, Setting]:
        return {name: plain(self.exact.get(name, value)) for name, value in self.written}

    @cached_property
    def numbers(self) -> dict[str, float]:
        return {name: float(value) for name, value in self.exact.items()}

    @property
    def identity(self) -> list[tuple[str, Setting]]:
        """What seeds the cell: its values, not its place in the grid."""
        return sorted(self.settings.items())

    def __str__(self) -> str:
        return ", ".join(f"{name}={_short(value)}" for name, value in self.settings.items())


def points(grids: Iterable[Axes], replaced: Mapping[str, Sequence[Value]]) -> list[Point]:
    """The union of some product grids, with ``replaced`` in place of their own values."""
    found: list[Point] = []
    for grid in grids:
        axes = {str(key): replaced.get(str(key)) or axis(key, v) for key, v in grid.items()}
        if len(found) + math.prod(map(len, axes.values())) > MOST_CELLS:
            raise InputError(f"a grid may have at most {MOST_CELLS:,} cells")
        found += [
            Point(tuple(zip(axes, row, strict=True))) for row in itertools.product(*axes.values())
        ]
    return list(dict.fromkeys(found))


def axis(key: object, values: Any) -> list[Value]:
    many = isinstance(values, Iterable) and not isinstance(values, str)
    axis = [v if isinstance(v, str) else exact(v) for v in (values if many else [values])]
    if not axis:
        raise InputError(f"the grid has no values for {key}")
    return axis


def longest_axis(cells: Sequence[Point]) -> str | None:
    """The numeric setting with the most values, which a plot runs along."""
    columns: dict[str, set[Value]] = {}
    for name, value in itertools.chain.from_iterable(cell.written for cell in cells):
        columns.setdefault(name, set()).add(value)
    numeric = [name for name in columns if all(name in cell.exact for cell in cells)]
    return max(numeric, key=lambda name: len(columns[name]), default=None)


def series(cells: Sequence[Point], along: str | None) -> dict[str, list[Point]]:
    """The cells in order of ``along``, grouped under a label of the other settings that vary."""
    shared = set.intersection(*(set(cell.written) for cell in cells))
    groups: dict[tuple[tuple[str, Value], ...], list[Point]] = {}
    for cell in cells:
        others = tuple(item for item in cell.written if item[0] != along and item not in shared)
        groups.setdefault(others, []).append(cell)
    return {
        ", ".join(f"{name}={label(value)}" for name, value in others): sorted(
            group, key=lambda cell: cell.numbers[along] if along else 0
        )
        for others, group in groups.items()
    }


def label(value: Value) -> str:
    if isinstance(value, str) or value.is_Rational:
        return _short(plain(value), digits=15)
    return text(value)


def _short(value: Setting, digits: int = 6) -> str:
    return f"{value:.{digits}g}" if isinstance(value, float) else str(value)
