"""Reading stored tables."""

from collections.abc import Iterator
from typing import Any

from numpy.typing import NDArray

Table = dict[str, NDArray[Any]]


def split(table: Table, column: str) -> Iterator[tuple[Any, Table]]:
    """Each value of a column, in stored order, with its rows."""
    for value in dict.fromkeys(table[column].tolist()):
        yield value, {name: values[table[column] == value] for name, values in table.items()}
