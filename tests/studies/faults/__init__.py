"""Faults to plant, one module for each lecture."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Fault:
    """One edit to the source, and the claims whose verdicts it must change."""

    what: str
    file: str
    old: str
    new: str
    claims: tuple[str, ...]
