"""Check one statement, typed or in sympy, within a time limit."""

import math
import pickle
import time
from collections.abc import Sequence
from numbers import Real
from typing import TYPE_CHECKING, Any

from boundlab import deadline, formula, prover
from boundlab.errors import InputError
from boundlab.evidence import Proof, Witness
from boundlab.results import ClaimResult
from boundlab.verdicts import statement_result

if TYPE_CHECKING:
    from boundlab.statements import Statement

_SECONDS_PER_EFFORT = 10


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
    deadline.start()  # the worker loads sympy while this process does
    read = formula.parse if isinstance(statement, str) else formula.from_sympy
    problem = read(statement, given, integer)
    evidence = _evidence(problem, float(timeout), time.monotonic() - began)
    return statement_result(problem.text, problem.latex, problem.assumptions, [evidence])


def _evidence(problem: "formula.Problem", timeout: float, spent: float) -> Proof | Witness:
    trees = formula.dumps((problem.statement, problem.given))
    try:
        return deadline.run_within(timeout - spent, _decide, trees, timeout / _SECONDS_PER_EFFORT)
    except InputError as error:
        raise InputError(*error.args) from None
    except TimeoutError:
        summary = f"Undecided at the time limit of {timeout:g} s. A longer timeout may help."
    except Exception as error:  # a statement may exhaust the worker's memory or stack
        summary = f"The prover stopped without an answer ({type(error).__name__}: {error})."
    return Proof(summary=summary, complete=False, steps=[])


def _decide(trees: bytes, effort: float) -> Proof | Witness:
    statement, given = pickle.loads(trees)
    return prover.decide(statement, given, effort=effort)
