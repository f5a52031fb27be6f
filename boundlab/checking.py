"""Check one statement, typed or in sympy, within a time limit."""

import math
import pickle
import sys
import time
from collections.abc import Callable, Sequence
from numbers import Real
from typing import TYPE_CHECKING, Any, TypeVar

from boundlab import deadline, formula, prover
from boundlab.errors import InputError
from boundlab.evidence import Formula, Proof, Witness
from boundlab.results import ClaimResult
from boundlab.verdicts import statement_result

if TYPE_CHECKING:
    from boundlab.statements import Statement

T = TypeVar("T")

_SECONDS_PER_EFFORT = 10
_SECONDS_TO_READ = 60  # the parser's own limits keep it far below this


def check(
    statement: "str | Statement",
    given: Sequence[Any] = (),
    integer: Sequence[str] = (),
    timeout: float = 10,
) -> ClaimResult:
    """Prove a statement about real numbers, or find exact numbers that break it.

    Parameters
    ----------
    statement : str or sympy relation
        Plain text, Unicode or LaTeX; or a sympy relation, an ``Order`` or a ``Rate``.
    given : sequence
        The assumptions, as text or in sympy, like the statement.
    integer : sequence of str
        The variables of a typed statement that are integers.
    timeout : float
        Seconds after which the verdict is ``inconclusive``.

    Returns
    -------
    ClaimResult
        Its ``verdict`` is ``proved``, ``refuted`` or ``inconclusive``, and its ``evidence``
        holds the proof, the witness, or what was tried.

    Raises
    ------
    InputError
        For bad syntax, a statement that is undefined somewhere, or impossible assumptions.

    Examples
    --------
    >>> check("n(n-1) >= 0", integer="n").verdict
    'proved'
    >>> check("log(1+x) <= x/2", given="x > -1").verdict
    'refuted'
    """
    if not (isinstance(timeout, Real) and 0 < timeout < math.inf):
        raise InputError(f"the timeout must be a positive number of seconds, not {timeout!r}")
    began = time.monotonic()
    deadline.start()
    request = statement, given, integer
    if "sympy" not in sys.modules and all(isinstance(item, Sequence) for item in request):
        echo, trees = _in_worker(_SECONDS_TO_READ, _read, *request)  # so sympy is loaded only once
    else:
        echo, trees = _read(*request)
    return statement_result(*echo, [_evidence(trees, float(timeout), time.monotonic() - began)])


def _in_worker(seconds: float, function: Callable[..., T], *arguments: Any) -> T:
    try:
        return deadline.run_within(seconds, function, *arguments)
    except InputError as error:  # without the worker's traceback
        raise InputError(*error.args) from None


def _read(
    statement: "str | Statement", given: Sequence[Any], integer: Sequence[str]
) -> tuple[tuple[str, str, list[Formula]], bytes]:
    if isinstance(statement, str):
        problem = formula.parse(statement, given, integer)
    else:
        problem = formula.from_sympy(statement, given, integer)
    echo = problem.text, problem.latex, problem.assumptions
    return echo, formula.dumps((problem.statement, problem.given))


def _evidence(trees: bytes, timeout: float, spent: float) -> Proof | Witness:
    try:
        return _in_worker(timeout - spent, _decide, trees, timeout / _SECONDS_PER_EFFORT)
    except InputError:
        raise
    except TimeoutError:
        summary = f"Undecided at the time limit of {timeout:g} s. A longer timeout may help."
    except Exception as error:  # a statement may exhaust the worker's memory or stack
        summary = f"The prover stopped without an answer ({type(error).__name__}: {error})."
    return Proof(summary=summary, complete=False, steps=[])


def _decide(trees: bytes, effort: float) -> Proof | Witness:
    statement, given = pickle.loads(trees)
    return prover.decide(statement, given, effort=effort)
