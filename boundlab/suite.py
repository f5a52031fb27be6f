"""A suite: the claims to be run, with the checks, tables and pictures declared for them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from types import ModuleType
from typing import TypeVar

from boundlab.checks import Check
from boundlab.claims import Claim
from boundlab.errors import InputError
from boundlab.exhibits import Picture, Table

T = TypeVar("T")


@dataclass(frozen=True)
class Suite:
    claims: tuple[Claim, ...]
    checks: tuple[Check, ...] = ()
    tables: tuple[Table, ...] = ()
    pictures: tuple[Picture, ...] = ()

    @classmethod
    def of(cls, declarations: Iterable[object]) -> "Suite":
        """Sort declarations by kind. A module stands for its names, and a list for its items."""
        found = list(_unpacked(declarations))

        def every(kind: type[T]) -> tuple[T, ...]:
            return tuple(dict.fromkeys(item for item in found if isinstance(item, kind)))

        ids = [claim.id.lower() for claim in every(Claim)]  # some file systems ignore case
        if twice := {id for id in ids if ids.count(id) > 1}:
            raise InputError(f"two claims have the id {min(twice)}")
        checks = every(Check)  # type: ignore[type-abstract]
        return cls(every(Claim), checks, every(Table), every(Picture))

    def checks_of(self, claim: Claim) -> list[Check]:
        parts = set(claim.parts.values())
        return [check for check in self.checks if parts.intersection(check.parts)]


def _unpacked(declarations: Iterable[object]) -> Iterator[object]:
    for declaration in declarations:
        is_module = isinstance(declaration, ModuleType)
        for item in vars(declaration).values() if is_module else [declaration]:
            yield from item if isinstance(item, list | tuple) else [item]
