"""``--set``: the user's own values, checked against the claims before any work is done."""

import itertools
from collections.abc import Iterable, Mapping
from typing import Any

from boundlab.assumptions import unmet
from boundlab.checks import Options
from boundlab.claims import Claim, Part
from boundlab.errors import InputError
from boundlab.montecarlo import grids
from boundlab.montecarlo.experiments import Experiment
from boundlab.suite import Suite
from boundlab.variables import symbols_in


def as_settings(settings: Mapping[Any, Any]) -> dict[str, list[grids.Value]]:
    return {str(name): grids.axis(name, values) for name, values in settings.items()}


def defaults(suite: Suite, options: Options) -> list[tuple[str, object]]:
    """Each name that can be set for the suite's claims, with one of its usual values."""
    checks = dict.fromkeys(check for claim in suite.claims for check in suite.checks_of(claim))
    return [item for check in checks for item in check.settable(options).items()]


def require_valid(suite: Suite, options: Options) -> None:
    """Each name must be one that some check varies, and each value within the assumptions."""
    if not options.settings:
        return
    settable = {claim: _settable(claim, suite, options) for claim in suite.claims}
    known = set[str]().union(*settable.values())
    for name, values in options.settings.items():
        for claim, value in itertools.product(suite.claims, values):
            if name in settable[claim] or name not in known:
                _require_admissible(claim, name, value, _cells(claim, suite, options, name, value))
        if name not in known:
            others = f"it can set {', '.join(sorted(known))}" if known else "nothing is simulated"
            raise InputError(f"--set has no {name} to set here: {others}")


def _settable(claim: Claim, suite: Suite, options: Options) -> set[str]:
    return {name for check in suite.checks_of(claim) for name in check.settable(options)}


def _cells(
    claim: Claim, suite: Suite, options: Options, name: str, value: grids.Value
) -> list[grids.Point]:
    """The cells in which a value is used. A search has none, so there it stands alone."""
    experiments = [check for check in suite.checks_of(claim) if isinstance(check, Experiment)]
    cells = [point for experiment in experiments for point in experiment.points(options)]
    alone = [] if getattr(value, "free_symbols", None) else [grids.Point(((name, value),))]
    return [cell for cell in cells if (name, value) in cell.written] or alone


def _names(part: Part) -> set[str]:
    return {symbol.name for symbol in symbols_in([*part.symbols, *part.context])}


def _require_admissible(
    claim: Claim, name: str, value: grids.Value, cells: Iterable[grids.Point]
) -> None:
    parts = [part for part in claim.parts.values() if name in _names(part)]
    parts = [part for part in parts if part.is_measured] or parts
    if parts and isinstance(value, str):
        raise InputError(f"{name} must be a number, not {value!r}")
    broken = [unmet(p.symbols, [*p.given, *p.context], cell.exact) for cell in cells for p in parts]
    if broken and all(broken):
        raise InputError(
            f"{name} = {grids.label(value)} is outside an assumption of {claim.id}: {broken[0]}"
        )
