"""A simulation's finding in a sentence or two, with what would help if it is undecided."""

from collections.abc import Sequence

from boundlab.evidence import Cell, Estimate, Finding, Fit
from boundlab.montecarlo.questions import Question
from boundlab.montecarlo.readings import Method


def summarise(
    question: Question, finding: Finding, method: Method, cells: Sequence[Cell], fits: Sequence[Fit]
) -> str:
    if not cells:
        return "No cell of the grid meets the assumptions."
    random = method != "error bound"
    size = f"{len(cells)} cell{'s' * (len(cells) > 1)}"
    size += f", {sum(cell.trials for cell in cells):,} trials" if random else ", computed"
    telling = [cell for cell in cells if cell.finding == finding]
    found = "; ".join(_fit(fit) for fit in fits if fit.finding == finding)
    if telling:
        found = _cell(min(telling, key=lambda cell: cell.slack or float("inf")))
    if finding == "inside":
        return f"Inside the claim ({size}). {found}."
    if finding == "outside":
        return f"Outside the claim ({size}). {found}."
    advice = question.advice
    if any(cell.lhs.low is None or cell.lhs.high is None for cell in cells) and random:
        advice = "The trials are too few or all alike: declare their range with ranges=."
    more = " --effort full runs more trials." * random
    return f"Undecided ({size}). {found + '. ' if found else ''}{advice}{more}"


def _cell(cell: Cell) -> str:
    settings = ", ".join(
        f"{name}={value:g}" if isinstance(value, float) else f"{name}={value}"
        for name, value in cell.settings.items()
    )
    found = f"{_estimate(cell.lhs)} against {cell.rhs.value:.4g}"
    return f"At {settings}: {found}" if settings else f"Measured {found}"


def _fit(fit: Fit) -> str:
    where = f" at {fit.series}" if fit.series else ""
    return f"Slope {_estimate(fit.slope)} against {fit.claimed:.3g} ± {fit.tolerance:g}{where}"


def _estimate(estimate: Estimate) -> str:
    low = "-∞" if estimate.low is None else f"{estimate.low:.4g}"
    high = "∞" if estimate.high is None else f"{estimate.high:.4g}"
    return low if low == high else f"{estimate.value:.4g} in [{low}, {high}]"
