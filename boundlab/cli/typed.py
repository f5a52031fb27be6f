"""``check`` on a typed statement."""

import sys
from collections.abc import Sequence
from pathlib import Path

from boundlab import deadline


def check(
    statement: str,
    given: Sequence[str],
    integer: Sequence[str],
    timeout: float,
    out: Path | None,
    json: bool,
) -> int:
    deadline.start()  # the prover's process loads while this one does
    from boundlab import checking, report
    from boundlab.results import Results, Run

    if out:
        report.prepare(out)
    result = checking.check(statement, given, integer, timeout)
    results = Results(seed=0, run=Run(), claims=[result])
    if out:
        results = report.write(results, out)
    if json:
        sys.stdout.buffer.write(results.to_json())
    else:
        report.terminal.show(report.terminal.claim_page(result))
    return results.exit_status
