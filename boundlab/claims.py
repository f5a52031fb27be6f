"""A claim: one statement, or several named parts, with its assumptions and its source."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Any, get_args

import sympy as sp

from boundlab.errors import InputError
from boundlab.results import ErratumKind, Expectation, Source
from boundlab.statements import ALREADY_EVALUATED, Asymptotic, Average, Statement
from boundlab.variables import Measured, domain, exact, symbols_in

_ID = re.compile(r"[A-Za-z0-9][A-Za-z0-9._-]{0,99}")  # an id names files, so it is kept plain


@dataclass(frozen=True, eq=False)
class Part:
    """One statement of a claim.

    Parameters
    ----------
    statement
        A sympy relation, or an ``Order``, ``Rate`` or ``Tends``.
    note
        A sentence on what the part says, or on the set-up that it speaks of.
    given
        Assumptions of this part alone.
    trivial
        A bound that is known anyway: another right-hand side, or a whole relation such as
        ``gap <= 4`` for a bound inside ``P(...)``. A part that never beats it is vacuous.
    cites
        The theorem on which the part rests. It is then assumed, and the claim is at best supported.
    cross_check
        A measurement of what another part proves. It can fail the claim, but not weaken it.
    """

    statement: Statement
    note: str = ""
    _: KW_ONLY
    given: Sequence[sp.Basic] = ()
    trivial: sp.Basic | None = None
    cites: str = ""
    cross_check: bool = False
    # The claim fills these in: its id, and its assumptions on symbols that this part lacks.
    owner: str = ""
    context: Sequence[sp.Basic] = ()

    def __post_init__(self) -> None:
        if not isinstance(self.statement, Asymptotic):
            object.__setattr__(self, "statement", _condition(self.statement))
        if isinstance(self.statement, sp.logic.boolalg.BooleanAtom):
            raise InputError(ALREADY_EVALUATED.format(self.statement))
        object.__setattr__(self, "given", _conditions(self.given))
        if self.trivial is not None:
            object.__setattr__(self, "trivial", self._trivial_relation(exact(self.trivial)))
        names = [symbol.name for symbol in self.symbols]
        if twice := {name for name in names if names.count(name) > 1}:
            raise InputError(f"two different symbols are named {min(twice)}")

    def _trivial_relation(self, trivial: sp.Basic) -> sp.Basic:
        statement = self.statement
        if not (isinstance(statement, sp.Lt | sp.Le | sp.Gt | sp.Ge) and self.is_measured):
            raise InputError("trivial= belongs to an inequality about measured quantities")
        if trivial.is_Relational:
            return trivial
        return statement.func(statement.lhs, trivial, evaluate=False)

    @property
    def symbols(self) -> list[sp.Symbol]:
        return symbols_in([self.statement, *self.given])

    @property
    def assumptions(self) -> list[sp.Basic]:
        """What the parameters must satisfy: their domains, and all that is given."""
        parameters = [symbol for symbol in self.symbols if not isinstance(symbol, Measured)]
        return [condition for symbol in parameters for condition in domain(symbol)] + [*self.given]

    @property
    def is_random(self) -> bool:
        return bool(self.statement.atoms(Average))

    @property
    def is_measured(self) -> bool:
        """Whether it needs an experiment or a search, as opposed to the prover."""
        return self.is_random or any(isinstance(symbol, Measured) for symbol in self.symbols)


@dataclass(frozen=True)
class Erratum:
    """Marks a claim as wrong as printed, and links it to its correction."""

    kind: ErratumKind
    corrected: "Claim"

    def __post_init__(self) -> None:
        _require_one_of("an erratum's kind", self.kind, ErratumKind)


@dataclass(frozen=True, eq=False)
class Claim:
    """A result to be checked.

    Parameters
    ----------
    id, title
        The public name, and a line for people.
    statement
        One statement or :class:`Part`, or a dict of named ones, the main one first. A value may
        be another claim, whose parts and checks are then included.
    given, trivial
        As for :class:`Part`. An assumption applies to the parts whose symbols it bears on, and
        to every cell or instance that gives its symbols a value.
    expect
        What counts as expected: by default ``"holds"``, or ``"fails"`` for an erratum.
        It sets the exit status and has no effect on the verdict.
    budget
        The chance allowed for a false ``contradicted``, and for a false ``supported``.
    margin
        The relative amount by which a simulated claim is widened before it is supported.
    walkthrough
        The parts are the steps of a derivation, and ``boundlab show`` checks each.

    Examples
    --------
    >>> x = sp.Symbol("x", real=True)
    >>> Claim("log", "The tangent at 0", sp.log(1 + x) <= x, given=[x > -1])[""].assumptions
    [x > -1]
    """

    id: str
    title: str
    statement: Statement | Part | Mapping[str, "Statement | Part | Claim"]
    _: KW_ONLY
    given: Sequence[sp.Basic] = ()
    explanation: str = ""
    source: Source | None = None
    trivial: sp.Basic | None = None
    erratum: Erratum | None = None
    expect: Expectation | None = None
    budget: float = 1e-4
    margin: float = 0.04
    walkthrough: bool = False
    parts: Mapping[str, Part] = field(init=False, repr=False)

    def __post_init__(self) -> None:
        if not (isinstance(self.id, str) and _ID.fullmatch(self.id)):
            raise InputError(
                f"an id is up to 100 letters, digits, '.', '_' or '-': not {self.id!r}"
            )
        if not (0 < self.budget < 1 and 0 <= self.margin < 1):
            raise InputError(f"{self.id}: the budget must lie in (0, 1), and the margin in [0, 1)")
        object.__setattr__(self, "given", _conditions(self.given))
        object.__setattr__(self, "expect", self.expect or ("fails" if self.erratum else "holds"))
        object.__setattr__(self, "parts", self._parts())
        _require_one_of("expect", self.expect, Expectation)
        if not self.parts:
            raise InputError(f"{self.id} has no statement")

    def _parts(self) -> dict[str, Part]:
        named = self.statement if isinstance(self.statement, Mapping) else {"": self.statement}
        parts: dict[str, Part] = {}
        for name, item in named.items():
            if isinstance(item, Claim):
                parts |= {f"{name}: {sub}" if sub else name: p for sub, p in item.parts.items()}
                continue
            part = item if isinstance(item, Part) else Part(item)
            trivial = self.trivial if part.trivial is None and not parts else part.trivial
            given = (*_bearing_on(part, self.given), *part.given)
            context = tuple(condition for condition in self.given if condition not in given)
            parts[name] = replace(
                part, given=given, trivial=trivial, owner=self.id, context=context
            )
        return parts

    @property
    def symbols(self) -> list[sp.Symbol]:
        return symbols_in(symbol for part in self.parts.values() for symbol in part.symbols)

    def _repr_html_(self) -> str:
        from boundlab import notation, report  # they import this module

        return report.html.fragment(notation.describe(self))

    def __getitem__(self, name: str) -> Part:
        if name not in self.parts:
            raise InputError(f"{self.id} has no part {name!r}; it has {list(self.parts)}")
        return self.parts[name]


def _bearing_on(part: Part, given: Sequence[sp.Basic]) -> list[sp.Basic]:
    """The assumptions linked to a part by a chain of shared symbols."""
    symbols = set(part.symbols)
    for _ in given:
        symbols.update(symbols_in(c for c in given if c.free_symbols & symbols))
    return [c for c in given if c.free_symbols <= symbols]


def _condition(value: Any) -> sp.Basic:
    if isinstance(value, bool):
        raise InputError("Python's == compares at once and gave a bool: write sympy.Eq(a, b)")
    condition = exact(value)
    if not isinstance(condition, sp.logic.boolalg.Boolean) or condition.is_Symbol:
        raise InputError(f"expected a relation such as a <= b, not {value}")
    return condition


def _conditions(given: Any) -> tuple[sp.Basic, ...]:
    return tuple(map(_condition, given if isinstance(given, list | tuple) else [given]))


def _require_one_of(what: str, value: object, allowed: Any) -> None:
    if value not in get_args(allowed):
        raise InputError(f"{what} must be one of {get_args(allowed)}, not {value!r}")
