"""A result's numbers as CSV."""

import csv
import io
from collections.abc import Iterator, Mapping, Sequence

from boundlab.evidence import Cell, Search, Simulation
from boundlab.results import ClaimResult

Row = Mapping[str, object]


def sheets(result: ClaimResult) -> Iterator[tuple[str, bytes]]:
    """A name and a CSV file for each simulation, search and table."""
    for item in result.evidence:
        if isinstance(item, Simulation) and item.cells:
            yield item.part or item.name, _csv([_row(cell) for cell in item.cells])
        elif isinstance(item, Search) and item.sample:
            yield item.part or item.name, _csv([{"lhs": a, "rhs": b} for a, b in item.sample])
    for name, columns in result.tables.items():
        rows = zip(*columns.values(), strict=True)
        yield name, _csv([dict(zip(columns, row, strict=True)) for row in rows])


def _row(cell: Cell) -> Row:
    fixed: dict[str, object] = {"cell": cell.index, "trials": cell.trials, "finding": cell.finding}
    for side, estimate in (("lhs", cell.lhs), ("rhs", cell.rhs)):
        fixed |= {side: estimate.value, f"{side} low": estimate.low, f"{side} high": estimate.high}
    fixed |= {"trivial": cell.trivial, "slack": cell.slack}
    for name, spread in cell.outputs.items():
        fixed |= {f"mean {name}": spread.mean, f"standard error {name}": spread.standard_error}
    return {
        f"set {name}" if name in fixed else name: v for name, v in cell.settings.items()
    } | fixed


def _csv(rows: Sequence[Row]) -> bytes:
    columns = list(dict.fromkeys(name for row in rows for name in row))
    writer = csv.writer(buffer := io.StringIO())
    writer.writerow(map(_inert, columns))
    writer.writerows([_inert(row.get(name)) for name in columns] for row in rows)
    return buffer.getvalue().encode()


def _inert(value: object) -> object:
    """Text that a spreadsheet would run as a formula gets a leading apostrophe."""
    runs = isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{value}" if runs else value
