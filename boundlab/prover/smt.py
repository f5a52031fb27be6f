"""Ask z3 whether conditions can hold together, with each kernel as an unknown of its own.

Nothing is divided, and roots are defined only where they exist, so z3 never invents a value.
"unsat" is a proof. A model is only a candidate, to be rechecked.
"""

import math
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

import sympy as sp
import z3

from boundlab.prover import axioms
from boundlab.prover.budget import Budget
from boundlab.prover.definedness import requirements
from boundlab.prover.exactly import Undecided
from boundlab.prover.intervals import Interval
from boundlab.prover.logic import all_of, any_of, conjuncts, negation
from boundlab.prover.polynomials import Polynomial, Ring
from boundlab.prover.terms import BRANCHING, ROUNDING, is_real, parts, symbols

RLIMIT_PER_STEP = 4000
HIGHEST_DEGREE = 40
_FUNCTIONS = (sp.Function, sp.Min, sp.Max, sp.Pow)
_RELATIONS = {sp.Gt: ">", sp.Ge: ">=", sp.Lt: "<", sp.Le: "<=", sp.Eq: "=", sp.Ne: "distinct"}


@dataclass(frozen=True)
class Answer:
    impossible: bool = False
    model: dict[sp.Symbol, sp.Expr] | None = field(default=None)


def is_algebraic(node: sp.Basic) -> bool:
    """Whether z3 knows all that there is to know about the functions in ``node``."""
    return all(
        part.exp.is_Rational and max(abs(part.exp.p), part.exp.q) <= 24
        if part.is_Pow
        else isinstance(part, BRANCHING + ROUNDING) or not part.free_symbols
        for part in parts(node, *_FUNCTIONS)
    )


def solve(
    conditions: Sequence[sp.Basic],
    integers: Collection[sp.Symbol],
    range_of: Callable[[sp.Expr], Interval],
    budget: Budget,
    steps: float,
    *,
    shapes: bool = False,
) -> Answer:
    """``range_of`` encloses a kernel; with ``shapes``, z3 is also told of tangents and order."""
    try:
        script = _Script([part for c in conditions for part in conjuncts(c)], range_of, shapes)
    except Undecided:
        return Answer()
    budget.spend(2 + len(script.assertions) / 400)
    whole_numbers = [k for k in script.names if k in integers or isinstance(k, ROUNDING)]
    answer = script.check("qfnra-nlsat", [], budget, steps)
    if whole_numbers and not answer.impossible:
        return script.check("smt", whole_numbers, budget, steps)
    return answer


def run(
    script: str, tactic: str, budget: Budget, steps: float
) -> tuple[z3.CheckSatResult, z3.Solver]:
    """Check an SMT-LIB script, and charge the budget for the work that z3 counted."""
    solver = z3.Tactic(tactic, budget.context).solver()
    solver.set("rlimit", max(1, int(steps * RLIMIT_PER_STEP)))
    solver.from_string(script)
    before = _work_done(solver)
    result = solver.check()
    budget.spend(2 + min(steps, (_work_done(solver) - before) / RLIMIT_PER_STEP))
    return result, solver


def _work_done(solver: z3.Solver) -> int:
    statistics = solver.statistics()
    names = statistics.keys()
    return int(statistics.get_key_value("rlimit count")) if "rlimit count" in names else 0


def number(value: Fraction | sp.Rational) -> str:
    text = f"(/ {abs(value.numerator)}.0 {value.denominator}.0)"
    return f"(- {text})" if value < 0 else text


def _surely_defined(node: sp.Basic) -> set[sp.Basic]:
    """The parts of a condition that have values wherever it is true."""
    inner = () if isinstance(node, sp.Or | sp.Piecewise) else node.args
    return {node}.union(*map(_surely_defined, inner))


class _Script:
    """Conditions in SMT-LIB, with what is known of each function wherever it is defined."""

    def __init__(
        self, conditions: list[sp.Basic], range_of: Callable[[sp.Expr], Interval], shapes: bool
    ) -> None:
        functions = parts(all_of(conditions), *_FUNCTIONS)
        sure = _surely_defined(all_of(conditions))
        excuses = {y: [] if y in sure else list(map(negation, requirements(y))) for y in functions}
        known = [
            any_of([*excuses[y], fact])
            for y in functions
            if symbols(y) or isinstance(y, BRANCHING + ROUNDING)
            for fact in axioms.definition(y)
        ]
        known += axioms.shape([y for y in functions if shapes and y in sure])
        roots = [y for y in functions if y.is_Pow and y.exp.is_Rational and y.exp.q > 1]
        relations = parts(all_of([*conditions, *known]), sp.Rel)
        sides = [r.lhs - r.rhs for r in relations] + [y.base for y in roots]
        self.ring = Ring(filter(is_real, sides), apart=True)
        self.names = {kernel: f"k{index}" for index, kernel in enumerate(self.ring.kernels)}
        lines = [self.condition(condition) for condition in conditions + known]
        for (base, unit), kernel in zip(self.ring.powers, self.ring.kernels, strict=True):
            if of_base := [y for y in roots if y.base == base and unit < 1 and unit.p == 1]:
                lines.append(self.root(kernel, base, unit.q, any(y in sure for y in of_base)))
            elif kernel.is_Symbol or (symbols(kernel) and is_algebraic(kernel)):
                continue
            if kernel in sure or not requirements(kernel):
                lines += self.range(self.names[kernel], range_of(kernel), not symbols(kernel))
        self.assertions = "".join(f"(assert {line})" for line in lines)

    def polynomial(self, polynomial: Polynomial) -> str:
        if polynomial.total_degree() > HIGHEST_DEGREE:
            raise Undecided
        terms = []
        for degrees, coefficient in polynomial.terms():
            if coefficient.height_bits() > 2000:
                raise Undecided
            powers = "".join(
                f" {self.names[kernel]}" * int(degree)
                for kernel, degree in zip(self.ring.kernels, degrees, strict=False)
            )
            terms.append(
                f"(* 1.0 {number(Fraction(int(coefficient.p), int(coefficient.q)))}{powers})"
            )
        return f"(+ 0.0 0.0 {' '.join(terms)})"

    def condition(self, condition: sp.Basic) -> str:
        if isinstance(condition, sp.And | sp.Or):
            joined = " ".join(map(self.condition, condition.args))
            return f"({'and' if isinstance(condition, sp.And) else 'or'} {joined})"
        if not condition.is_Relational or not is_real(condition):
            return "false" if condition is sp.false else "true"
        top, bottom = self.ring.fraction(condition.lhs - condition.rhs)
        signed = top if isinstance(condition, sp.Eq | sp.Ne) else top * bottom
        return f"({_RELATIONS[type(condition)]} {self.polynomial(signed)} 0.0)"

    def root(self, kernel: sp.Expr, base: sp.Expr, index: int, is_defined: bool) -> str:
        if index > HIGHEST_DEGREE or not is_real(base):
            return "true"
        name, (top, bottom) = self.names[kernel], map(self.polynomial, self.ring.fraction(base))
        equation = f"(and (>= {name} 0.0) (= (* {bottom} {f'{name} ' * index}) {top}))"
        exists = f"(and (distinct {bottom} 0.0) (>= (* {top} {bottom}) 0.0))"
        return equation if is_defined else f"(=> {exists} {equation})"

    def range(self, name: str, interval: Interval, is_constant: bool) -> list[str]:
        """Bounds rounded outward to short numbers, on which z3 is much faster."""
        scale, lines = 2**40 if is_constant else 64, []
        for end, outward, order in zip(
            interval, (math.floor, math.ceil), (">=", "<="), strict=True
        ):
            if abs(end) < 2**40 and (end.is_zero() or abs(end) > 2.0**-200):
                mantissa, exponent = map(int, end.man_exp())
                rounded = Fraction(outward(mantissa * Fraction(2) ** exponent * scale), scale)
                lines.append(f"({order} {name} {number(rounded)})")
        return lines

    def check(self, tactic: str, integers: list[sp.Expr], budget: Budget, steps: float) -> Answer:
        declarations = "".join(
            f"(declare-const i{name} Int)(define-fun {name} () Real (to_real i{name}))"
            if kernel in integers
            else f"(declare-const {name} Real)"
            for kernel, name in self.names.items()
        )
        result, solver = run(declarations + self.assertions, tactic, budget, steps)
        if result != z3.sat:
            return Answer(impossible=result == z3.unsat)
        model = solver.model()
        values = {unknown.name(): model[unknown] for unknown in model.decls()}
        names = {k: "i" * (k in integers) + name for k, name in self.names.items() if k.is_Symbol}
        found = {symbol: values.get(name) for symbol, name in names.items()}
        return Answer(model={symbol: _exact(value) for symbol, value in found.items()})


def _exact(value: z3.ExprRef) -> sp.Expr:
    """A model's value: exactly if it is a quadratic irrational or a root, and otherwise nearly."""
    if z3.is_int_value(value) or z3.is_rational_value(value):
        return sp.Rational(value.as_string())
    if not z3.is_algebraic_value(value):
        return sp.S.Zero
    near = sp.Rational(value.approx(30).as_string())
    first, *middle, last = (sp.Rational(c.as_string()) for c in value.poly())
    if not any(middle):
        return sp.sign(near) * sp.root(abs(first / last), len(middle) + 1)
    if len(middle) == 1:
        centre = -middle[0] / (2 * last)
        return centre + sp.sign(near - centre) * sp.sqrt(centre**2 - first / last)
    return near
