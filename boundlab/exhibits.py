"""``@table`` and ``@figure``: data computed for a picture, and the picture drawn from it."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

import numpy as np

from boundlab.claims import Claim
from boundlab.errors import CheckError
from boundlab.outputs import Function, by_name, call
from boundlab.results import Columns
from boundlab.tasks import stream


@dataclass(frozen=True, eq=False)
class Table:
    function: Function
    claim_id: str

    @property
    def name(self) -> str:
        return self.function.__name__

    def compute(self, seed: int) -> Columns:
        returned = call(self.function, {"rng": stream(seed, self.name)})
        pieces: Iterable[object] = [returned] if isinstance(returned, Mapping) else returned
        columns: Columns = {}
        for piece in map(by_name, pieces):
            if columns and piece.keys() != columns.keys():
                raise CheckError(f"the rows of {self.name} have different columns")
            for name, array in zip(piece, np.broadcast_arrays(*piece.values()), strict=True):
                if array.dtype.kind != "U" and not np.isfinite(array).all():
                    raise CheckError(f"column {name} of {self.name} is not finite")
                values = array.astype(int) if array.dtype == bool else array
                columns.setdefault(name, []).extend(values.ravel().tolist())
        return columns


@dataclass(frozen=True, eq=False)
class Picture:
    function: Function
    claim_id: str
    caption: str
    panels: tuple[int, int]
    projection: str | None

    @property
    def name(self) -> str:
        return self.function.__name__


def table(claim: Claim) -> Callable[[Function], Table]:
    """Declare data to be stored with a claim's result, under the function's name.

    The function may take ``rng``. It returns ``{column: values}``, or yields several such dicts
    to be stacked; a single value fills its column.
    """
    return lambda function: Table(function, claim.id)


def figure(
    claim: Claim, caption: str, *, panels: tuple[int, int] = (1, 1), projection: str | None = None
) -> Callable[[Function], Picture]:
    """Declare ``draw(result, ax)``, which draws a claim's stored result and computes nothing.

    With several ``panels`` (rows, columns), ``ax`` is a flat array of axes.
    """
    return lambda function: Picture(function, claim.id, caption, panels, projection)
