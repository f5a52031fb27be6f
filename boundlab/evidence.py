"""The four kinds of evidence, as they are stored in ``results.json``.

Evidence records what was found. Only :mod:`boundlab.verdicts` says what it amounts to.
"""

from typing import Any, Literal

from msgspec import Struct

Setting = int | float | str
Finding = Literal["inside", "outside", "undecided"]


class Record(Struct, frozen=True, kw_only=True):
    """An immutable value that is stored as a JSON object."""


class Formula(Record, frozen=True, kw_only=True):
    text: str
    latex: str


class Sides(Record, frozen=True, kw_only=True):
    """A measured statement as it is plotted, with the measured side on the left."""

    lhs: Formula
    relation: Literal["<", "<=", "==", ">=", ">"]
    rhs: Formula


class _Evidence(Record, frozen=True, kw_only=True, tag_field="kind", tag=str.lower):
    summary: str
    part: str = ""
    slack: float | None = None


class Proof(_Evidence, frozen=True, kw_only=True):
    """A machine argument over the whole domain; if not ``complete``, the steps that were tried."""

    complete: bool
    steps: list[str]


class Witness(_Evidence, frozen=True, kw_only=True):
    """A violation rechecked in exact or ball arithmetic, or a path with a symbolic limit.

    ``inputs`` holds exact numbers as text (nested lists for arrays); on a path they are
    expressions in ``T``, which tends to infinity. ``values`` holds what follows from them.
    """

    inputs: dict[str, Any]
    values: dict[str, str]
    origin: Literal["search", "stored", "limit"] = "search"


class Search(_Evidence, frozen=True, kw_only=True):
    """A climb over solver instances, with the tightest one that it reached."""

    name: str
    finding: Finding
    instances: int
    cell: int = 0
    trial: int = 0
    inputs: dict[str, Any] = {}
    values: dict[str, float] = {}
    sides: Sides
    sample: list[tuple[float, float]] = []  # both sides, on some instances; the tightest is last
    vacuous: bool = False


class Estimate(Record, frozen=True, kw_only=True):
    """A value with its interval. An end that is ``None`` is unbounded."""

    value: float
    low: float | None
    high: float | None


class Spread(Record, frozen=True, kw_only=True):
    """One output of an experiment, over the trials of a cell."""

    mean: float
    standard_error: float
    least: float
    most: float


class Cell(Record, frozen=True, kw_only=True):
    """One point of a grid: the statement's two sides there, and every output of the experiment."""

    index: int
    settings: dict[str, Setting]
    series: str
    trials: int
    finding: Finding | None  # None where the cell is drawn but not judged by itself
    lhs: Estimate
    rhs: Estimate
    trivial: float | None
    slack: float | None
    outputs: dict[str, Spread]


class Fit(Record, frozen=True, kw_only=True):
    """The log-log slope of the measured side along one series of cells."""

    series: str
    start: float  # the least size that was fitted
    slope: Estimate
    claimed: float
    tolerance: float
    two_sided: bool
    finding: Finding


class Simulation(_Evidence, frozen=True, kw_only=True):
    """An experiment over a grid. ``along`` names the setting that varies within a series."""

    name: str
    finding: Finding
    intervals: Literal["finite-sample", "approximate", "error bound"]
    budget: float
    margin: float
    along: str | None
    axis: Formula | None
    question: Literal["bound", "limit", "rate"]
    sides: Sides
    cells: list[Cell]
    fits: list[Fit]
    vacuous: bool = False


Evidence = Proof | Witness | Search | Simulation
