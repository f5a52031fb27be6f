"""The one-line assertion."""

from typing import Any

import boundlab
from boundlab.verdicts import MEETS


def assert_holds(claim: object, *checks: object, **options: Any) -> None:
    """Fail, showing the evidence, unless the verdict is ``proved`` or ``supported``.

    ``claim`` is a :class:`Claim` with its checks, or the ``Path`` of a file of them, with the
    options of :func:`boundlab.verify`; or a typed statement, with those of :func:`boundlab.check`.
    """
    __tracebackhide__ = True
    if isinstance(claim, str):
        results = [boundlab.check(claim, **options)]
    else:
        results = boundlab.verify(claim, *checks, **options).claims
    for result in results:
        if result.verdict not in MEETS["holds"]:
            raise AssertionError(f"the claim is {result.label}\n{result}")
