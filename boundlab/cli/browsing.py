"""``list``, ``show`` and ``eval``: reading the catalogue."""

import re
from collections.abc import Sequence

import msgspec

import boundlab
from boundlab import catalogue, report
from boundlab.errors import InputError
from boundlab.notation import describe
from boundlab.report import terminal
from boundlab.results import ClaimResult


def list_claims(patterns: Sequence[str], json: bool) -> None:
    claims = catalogue.claims(*patterns)
    if json:
        fields = ("id", "title", "source", "explanation", "expect")
        print(msgspec.json.encode([{f: getattr(c, f) for f in fields} for c in claims]).decode())
    else:
        headings = (ClaimResult(id=c.id, title=c.title, source=c.source) for c in claims)
        terminal.show(terminal.listing(headings))


def show(id: str, latex: bool) -> None:
    claim = catalogue.claim(id)
    if latex:
        print(report.latex.theorem(describe(claim)))
    else:
        result = boundlab.verify(claim.id)[claim.id] if claim.walkthrough else describe(claim)
        terminal.show(terminal.claim_page(result, background=True))


def evaluate(id: str, words: Sequence[str]) -> None:
    from boundlab.cli import values

    claim = catalogue.claim(id)
    joined = re.sub(r"\s*=\s*", "=", "\n".join(words)).splitlines()  # "n = 5" is three words
    numbers = {name: values.number(name, text) for name, text in values.assignments(joined).items()}
    for name, number in numbers.items():
        if number.free_symbols or not number.is_real:
            raise InputError(f"{name} must be a real number, not {number}")
    for name, sides in boundlab.evaluate(claim, numbers).items():
        print(f"{name or claim.id}:")
        for side, value in sides.items():
            print(f"  {side} = {value}")
