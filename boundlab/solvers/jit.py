"""The one way that solvers compile their hot loops."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

F = TypeVar("F", bound=Callable[..., Any])


def kernel(**options: Any) -> Callable[[F], F]:
    """``numba.njit``, cached on disk where there is somewhere to write."""

    def compile_lazily(function: F) -> F:
        try:
            return cast(F, numba.njit(cache=True, nogil=True, **options)(function))
        except RuntimeError:  # numba found no writable cache folder
            return cast(F, numba.njit(nogil=True, **options)(function))

    return compile_lazily
