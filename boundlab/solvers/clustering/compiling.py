"""Kernels that compile quickly: they allocate nothing, and Python calls only the outermost."""

from collections.abc import Callable
from typing import Any, cast

from numba.extending import register_jitable

from boundlab.solvers.jit import F, kernel

_LEAN = {"_nrt": False, "no_cfunc_wrapper": True, "error_model": "numpy"}


def entry(function: F) -> F:
    """A kernel for Python to call, with all the arrays that it will need."""
    return kernel(**_LEAN)(function)


def inner(**options: Any) -> Callable[[F], F]:
    """A function for kernels to call."""
    return cast(Callable[[F], F], register_jitable(**_LEAN, **options))


def inline(function: F) -> F:
    """Part of a kernel. Apart, it would be optimised once for itself and again for its caller."""
    return kernel(inline="always")(function)
