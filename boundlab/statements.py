"""What a claim can say beyond sympy's own relations: means, probabilities, orders and limits."""

from dataclasses import KW_ONLY, dataclass
from typing import Any, ClassVar, TypeAlias

import sympy as sp

from boundlab.errors import InputError
from boundlab.variables import exact

# sympy may compare two sides in floating point, so its answer is no proof.
ALREADY_EVALUATED = (
    "sympy reduced the statement to {} as it was written, so nothing is left to check: "
    "write it as sympy.Le(a, b, evaluate=False), or with Lt, Ge, Gt or Eq"
)


class Average(sp.Expr):  # type: ignore[misc]
    """A number that Monte-Carlo estimates: the mean, over trials, of its one argument."""

    is_commutative = True
    is_real = True
    is_number = False

    def __new__(cls, argument: Any) -> "Average":
        average: Average = sp.Expr.__new__(cls, exact(argument))
        return average


class E(Average):
    """The expectation of an expression in measured symbols."""

    def _latex(self, printer: Any) -> str:
        return rf"\mathbb{{E}}\left[{printer._print(self.args[0])}\right]"


class P(Average):
    """The probability of an event, such as ``P(gap > t)``."""

    def _latex(self, printer: Any) -> str:
        return rf"\mathbb{{P}}\left({printer._print(self.args[0])}\right)"


@dataclass(frozen=True)
class Asymptotic:
    """What orders and limits share: two sides, and an allowance for simulating at finite sizes.

    ``tolerance`` is how far a finite simulation may stray from the claim, ``reason`` says why,
    and ``start`` is the least size at which that reason applies. Smaller sizes are not judged.
    """

    lhs: sp.Expr
    rhs: sp.Expr
    _: KW_ONLY
    along: sp.Symbol | None = None
    tolerance: float | None = None
    reason: str = ""
    start: float = 0

    def __post_init__(self) -> None:
        object.__setattr__(self, "lhs", exact(self.lhs))
        object.__setattr__(self, "rhs", exact(self.rhs))
        if self.tolerance is not None and not (self.tolerance >= 0 and self.reason):
            raise InputError("a finite-size tolerance must be at least 0, and needs its reason=")

    @property
    def free_symbols(self) -> set[sp.Symbol]:
        return {*self.lhs.free_symbols, *self.rhs.free_symbols, *filter(None, [self.along])}

    def atoms(self, kind: type) -> set[sp.Basic]:
        return {*self.lhs.atoms(kind), *self.rhs.atoms(kind)}


class Order(Asymptotic):
    """``lhs <~ rhs``: one constant C gives ``lhs <= C*rhs`` on the whole domain.

    With measured symbols, it is tested by the slope of ``lhs/rhs`` against ``along``.
    """

    two_sided: ClassVar[bool] = False


class Rate(Order):
    """``lhs <~ rhs`` and ``rhs <~ lhs``: both sides are of the same order."""

    two_sided = True


@dataclass(frozen=True, kw_only=True)
class Tends(Asymptotic):
    """``lhs`` tends to ``rhs`` as ``along`` tends to ``to``, for each value of the other symbols.

    A finite ``to`` is approached from within the domain. ``tolerance`` is relative, or absolute
    where the limit is 0.
    """

    to: sp.Expr = sp.oo

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "to", exact(self.to))
        if self.along is None:
            raise InputError("a limit needs along=, the symbol that moves")


Statement: TypeAlias = sp.Basic | Asymptotic
