"""The one way that solvers compile their hot loops."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from llvmlite import ir

F = TypeVar("F", bound=Callable[..., Any])


def kernel(**options: Any) -> Callable[[F], F]:
    """``numba.njit``, cached on disk where there is somewhere to write."""

    def compile_lazily(function: F) -> F:
        try:
            return cast(F, numba.njit(cache=True, nogil=True, **options)(function))
        except RuntimeError:  # numba found no writable cache folder
            return cast(F, numba.njit(nogil=True, **options)(function))

    return compile_lazily


def emit_prefetch(builder: Any, pointer: Any) -> None:
    """Within an intrinsic, start to load an address into the cache. A bad one does no harm."""
    address, word = builder.bitcast(pointer, ir.IntType(8).as_pointer()), ir.IntType(32)
    kind = ir.FunctionType(ir.VoidType(), [address.type, word, word, word])
    function = builder.module.declare_intrinsic("llvm.prefetch", [address.type], kind)
    builder.call(function, [address, word(0), word(3), word(1)])  # read, keep, data
