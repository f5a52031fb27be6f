"""Check the prover's verdicts: ``python -m tests.studies.prover_soundness [COUNT [SEED]]``.

Generated statements go through ``boundlab.check`` as text. mpmath then rechecks each witness, each
point that is called undefined, and each proof at some dozens of points, the tightest among them.
"""

import argparse
import os
import re
import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context

from mpmath import mp

import boundlab
from boundlab.errors import InputError
from boundlab.evidence import Proof
from boundlab.prover.findings import STOPPED

from . import prover_oracle as oracle
from .prover_statements import generate

TIMEOUT, GRACE = 4.0, 1.0
WRONG, CRASH, OVERRUN = FAULTS = "wrong verdict", "crash", "overrun"


def is_inside(case, point):
    return all(oracle.truth(condition, point, True) is True for condition in case.given)


def confirms(case, point, expected):
    """Whether the statement has that truth at a point of its domain; None if mpmath is unsure."""
    whole = [f"floor({n}) == {n}" for n in case.integer]
    found = [
        oracle.truth(condition, point, True) in (True, None) for condition in case.given + whole
    ]
    truth = oracle.truth(case.statement, point, expected)
    return all(found) and (None if truth is None else truth == expected)


def survives(case):
    """False if a point of the domain breaks a statement that was proved."""
    points = (point for point in case.points if is_inside(case, point))
    return all(oracle.truth(case.statement, point, True) in (True, None) for point in points)


def ratio(relation, point):
    lhs, rhs = (oracle.value(oracle.tree(s), point, False) for s in re.split("<~|[<>]=?", relation))
    return lhs / rhs


def is_far_inside(case, point):
    ratios = ((ratio(c, point), "<" in c) for c in case.given)
    return all((r - 1 if is_less else 1 - r) < 1e-30 for r, is_less in ratios)


@mp.workdps(100)
def confirms_order(case, evidence):
    """The constant bounds the ratio at every point, or the ratio keeps growing along the path."""
    if isinstance(evidence, Proof):
        constant = oracle.value(oracle.tree(evidence.summary.split("C = ")[1][:-1]), {}, False)
        points = (point for point in case.points if is_far_inside(case, point))
        return all(ratio(case.statement, point) / constant - 1 < 1e-30 for point in points)
    points = [evidence.inputs | {"T": f"10^{digits}"} for digits in (20, 40, 80)]
    early, middle, late = (ratio(case.statement, point) for point in points)
    return is_far_inside(case, points[-1]) and (late > 1.01 * middle > 1.02 * early or None)


def judged(case, result):
    """What the prover said, and whether mpmath agrees."""
    if str(result).startswith("nothing satisfies"):
        return "impossible", not any(is_inside(case, point) for point in case.points)
    if isinstance(result, InputError):
        where = re.search(r"is undefined(?: at (.*))?: it needs", str(result))
        point = dict(re.findall(r"(\w+) = (.*?)(?=, \w+ = |$)", where[1] or "")) if where else {}
        return "undefined", bool(where) and confirms(case, point, oracle.UNDEFINED)
    [evidence] = result.evidence
    if result.verdict == "inconclusive":
        return (CRASH if evidence.summary.startswith(STOPPED) else "inconclusive"), True
    if case.family == "order":
        return result.verdict, confirms_order(case, evidence)
    if result.verdict == "proved":
        return "proved", survives(case)
    return "refuted", confirms(case, evidence.inputs, False)


def outcome(seed, timeout, index):
    case, began = generate(seed, index), time.monotonic()
    try:
        result = boundlab.check(case.statement, case.given, case.integer, timeout)
    except InputError as error:
        result = error
    is_late = time.monotonic() - began > timeout + GRACE
    said, is_right = judged(case, result)
    kind = {True: said, False: WRONG, None: "beyond mpmath"}[is_right]
    summary = result if isinstance(result, InputError) else result.evidence[0].summary
    remark = f"{index}: {case.statement} given {case.given}, integer {case.integer}: {summary}"
    return OVERRUN if is_late and kind not in FAULTS else kind, remark


def study(count, seed, jobs=1, timeout=TIMEOUT):
    """The faults found, and the number of each outcome."""
    work = partial(outcome, seed, timeout)
    with ProcessPoolExecutor(jobs, get_context("spawn")) as pool:
        outcomes = list(
            pool.map(work, range(count), chunksize=25) if jobs > 1 else map(work, range(count))
        )
    faults = [f"{kind} at {remark}" for kind, remark in outcomes if kind in FAULTS]
    return faults, Counter(kind for kind, _ in outcomes)


if __name__ == "__main__":
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("count", type=int, nargs="?", default=10_000)
    arguments.add_argument("seed", type=int, nargs="?", default=0)
    arguments.add_argument("--jobs", type=int, default=os.cpu_count())
    arguments.add_argument("--timeout", type=float, default=TIMEOUT, help="seconds per statement")
    faults, tally = study(**vars(arguments.parse_args()))
    print(
        *faults, *(f"{kind}: {tally[kind]}" for kind in dict.fromkeys([*tally, *FAULTS])), sep="\n"
    )
    sys.exit(bool(faults))
