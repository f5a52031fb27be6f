"""Compare positive expressions up to a constant, by arithmetic on their logarithms.

On a logarithmic scale a product is a sum, and a sum is within a constant of its largest term.
"""

import itertools

import sympy as sp
import z3

from boundlab.prover import smt
from boundlab.prover.exactly import Undecided
from boundlab.prover.regions import Region
from boundlab.prover.terms import compare, symbols

_EXPONENTS = (0, 1, 2, 3, 5, 8, 16, 64, 1024, 2**20)
_SLOPES = (1, 8, 1024)


class _Magnitudes:
    """Facts about the base-2 logarithm of each positive expression that is mentioned."""

    def __init__(self, region: Region) -> None:
        self.region = region
        self.names: dict[sp.Expr, z3.ArithRef] = {}
        self.facts: list[z3.BoolRef] = []
        self.values: dict[sp.Expr, z3.ArithRef] = {}
        self.is_linear = True
        self.vanishing: list[sp.Expr] = []  # taken to be positive, but only shown to be >= 0

    def is_positive(self, f: sp.Expr) -> bool:
        if self.region.shows(compare(sp.Gt, f)):
            return True
        is_product = f.is_Mul or (f.is_Pow and f.exp.is_Rational)
        if is_product and all(map(self.is_positive, f.args if f.is_Mul else f.args[:1])):
            return True
        if not symbols(f) or not self.region.shows(compare(sp.Ge, f)):
            return False
        if f.is_Add and all(map(self.is_positive, f.args)):
            return True
        self.vanishing.append(f)
        self.region = self.region.assuming(compare(sp.Gt, f))
        return True

    def of(self, f: sp.Expr) -> z3.ArithRef:
        if f not in self.names:
            self.region.budget.spend(1)
            self.names[f] = size = z3.Real(f"m{len(self.names)}", self.region.budget.context)
            low, high = self.region.range(8 * sp.log(f, evaluate=False) / sp.log(2))
            if abs(low) < 2**40:
                self.facts.append(8 * size >= int(low.floor().unique_fmpz()))
            if abs(high) < 2**40:
                self.facts.append(8 * size <= int(high.ceil().unique_fmpz()))
            self._describe(f, size)
        return self.names[f]

    def _describe(self, f: sp.Expr, size: z3.ArithRef) -> None:
        if f.is_Mul and all(map(self.is_positive, f.args)):
            self.facts.append(size == z3.Sum([self.of(factor) for factor in f.args]))
        elif f.is_Pow and f.exp.is_Rational and self.is_positive(f.base):
            self.facts.append(f.exp.q * size == f.exp.p * self.of(f.base))
        elif f.is_Pow and self.is_positive(f.base):
            self.is_linear = False
            self.facts.append(size == self._value(f.exp) * self.of(f.base))
        elif f.is_Add:
            self.balance(f, [f])
        elif isinstance(f, sp.Min | sp.Max) and all(map(self.is_positive, f.args)):
            sizes = [self.of(option) for option in f.args]
            self.facts.append(z3.Or([size == other for other in sizes]))
            self.facts += [size >= s if isinstance(f, sp.Max) else size <= s for s in sizes]
        elif isinstance(f, sp.ceiling | sp.floor) and self.is_positive(f.args[0]):
            inner = self.of(f.args[0])  # a positive integer that is within 1 of its argument
            self.facts += [size >= 0, size >= inner - 1, z3.Or(size <= inner + 1, size <= 0)]
        elif isinstance(f, sp.log):
            self._logarithm(f.args[0], size)
        elif isinstance(f, sp.exp):
            self._exponential(f.exp, size)

    def _value(self, f: sp.Expr) -> z3.ArithRef:
        """An exponent itself, not its logarithm: arithmetic on unknowns with their ranges."""
        context = self.region.budget.context
        if f.is_Rational:
            return z3.RatVal(f.p, f.q, context)
        if f.is_Add or f.is_Mul:
            return (z3.Sum if f.is_Add else z3.Product)([self._value(u) for u in f.args])
        if f.is_Pow and f.exp == -1:
            return 1 / self._value(f.base)
        if f not in self.values:
            self.values[f] = value = z3.Real(f"v{len(self.values)}", context)
            for end, side in zip(self.region.range(f), (1, -1), strict=True):
                if abs(end) < 2**40:
                    self.facts.append(
                        64 * side * value >= int((64 * side * end).lower().floor().unique_fmpz())
                    )
            if self.region.shows(compare(sp.Gt, f)):
                self.facts.append(value > 0)
        return self.values[f]

    def balance(self, f: sp.Expr, equal_to: list[sp.Expr] | None) -> None:
        """Record that ``f`` is the sum of ``equal_to``, or, given None, that ``f >= 0``."""
        terms = sp.Add.make_args(f)
        above = [term for term in terms if self.is_positive(term)]
        below = [-term for term in terms if term not in above and self.is_positive(-term)]
        if above and len(above) + len(below) == len(terms):
            self._at_most(below + (equal_to or []), above)
            if equal_to:
                self._at_most(above, below + equal_to)

    def _at_most(self, smaller: list[sp.Expr], larger: list[sp.Expr]) -> None:
        slack = (len(larger) - 1).bit_length()
        for term in smaller:
            self.facts.append(z3.Or([self.of(term) <= self.of(big) + slack for big in larger]))

    def _logarithm(self, u: sp.Expr, size: z3.ArithRef) -> None:
        """For u > 1: (u - 1)/u <= log(u) <= u - 1, and log(u) <= k*u^(1/k)."""
        inner = self.of(u)
        self.facts.append(inner >= 0)
        self.facts += [k * (size - (k - 1).bit_length()) <= inner for k in _SLOPES]
        self.facts.append(z3.Implies(inner >= 1, size >= -1))
        if self.is_positive(u - 1):
            self.facts += [size <= self.of(u - 1), size >= self.of(u - 1) - inner]

    def _exponential(self, u: sp.Expr, size: z3.ArithRef) -> None:
        """For u > 0: exp(u) >= (u/k)^k, and exp(u) <= 4 where u <= 1."""
        for sign in (1, -1):
            if self.is_positive(sign * u):
                inner = self.of(sign * u)
                self.facts += [sign * size >= k * (inner - (k - 1).bit_length()) for k in _SLOPES]
                self.facts += [sign * size >= 0, z3.Implies(inner <= 0, sign * size <= 2)]
                return

    def compare_logarithms(self) -> None:
        """If log(u) <= k*max(1, log(v)) in base 2, then nearly the same holds of natural ones."""
        logs = [f for f in self.names if isinstance(f, sp.log) and symbols(f)]
        for (a, b), k in itertools.product(itertools.permutations(logs, 2), _SLOPES):
            u, v, slack = self.of(a.args[0]), self.of(b.args[0]), (k - 1).bit_length()
            self.facts.append(z3.Implies(u <= k * v, self.of(a) <= self.of(b) + slack))
        for a in logs:
            self.facts.append(z3.Implies(self.of(a.args[0]) <= 1024, self.of(a) <= 10))


class Comparison(_Magnitudes):
    """What the logarithmic scale says of ``lhs/rhs``; Undecided unless both are shown positive."""

    def __init__(self, lhs: sp.Expr, rhs: sp.Expr, region: Region) -> None:
        super().__init__(region)
        if not (self.is_positive(lhs) and self.is_positive(rhs)):
            raise Undecided
        self.excess = self.of(lhs) - self.of(rhs)
        for fact in region.facts:
            if isinstance(fact, sp.Gt | sp.Ge | sp.Eq) and fact.lhs.is_Add:
                for sign in (1, -1) if isinstance(fact, sp.Eq) else (1,):
                    self.balance(sign * fact.lhs, None)
        self.compare_logarithms()

    def _check(self, *more: z3.BoolRef) -> tuple[z3.CheckSatResult, z3.Solver]:
        script = z3.Solver(ctx=self.region.budget.context)
        script.add(*self.facts, *more)
        return smt.run(script.sexpr(), "smt" if self.is_linear else "qfnra", self.region.budget, 50)

    def exponent(self) -> int | None:
        """A ``k`` with ``lhs <= 2^k*rhs`` wherever no part in ``vanishing`` is 0."""
        bounds = (k for k in _EXPONENTS if self._check(self.excess > k)[0] == z3.unsat)
        is_bounded = self._check(self.excess > _EXPONENTS[-1])[0] == z3.unsat
        return next(bounds, _EXPONENTS[-1]) if is_bounded else None

    def growth(self) -> dict[sp.Symbol, int]:
        """A guess at powers of T, one for each symbol, along which the ratio grows."""
        if not self.is_linear:
            return {}
        context, unit = self.region.budget.context, _EXPONENTS[-1]
        powers = {x: z3.Int(f"p{i}", context) for i, x in enumerate(self.names) if x.is_Symbol}
        ties = [z3.Abs(self.names[x] - unit * power) <= 64 for x, power in powers.items()]
        for most in (2, 6, 24, 200):
            limits = [z3.Abs(power) <= most for power in powers.values()]
            result, solver = self._check(self.excess > unit // 2, *ties, *limits)
            if result == z3.sat:
                return {x: solver.model().eval(p, True).as_long() for x, p in powers.items()}
        return {}
