"""Quick access to the rows of a sparse graph from compiled loops."""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic
from numpy.typing import NDArray

AHEAD = 6  # how many rows ahead to prefetch


def pattern(W: Any) -> tuple[NDArray[np.uint32], NDArray[np.uint32]]:
    """``indptr`` and ``indices``, unsigned: numba then skips its test for a negative index."""
    indptr, indices = (np.ascontiguousarray(part, np.int32) for part in (W.indptr, W.indices))
    return indptr.view(np.uint32), indices.view(np.uint32)


def _prefetch(_: Any, array: Any, index: Any) -> Any:
    """Start to load an entry into the cache. An index out of range does no harm."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        start = context.make_array(array)(context, builder, arguments[0]).data
        address = builder.bitcast(builder.gep(start, [arguments[1]]), ir.IntType(8).as_pointer())
        word = ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [address.type, word, word, word])
        function = builder.module.declare_intrinsic("llvm.prefetch", [address.type], kind)
        builder.call(function, [address, word(0), word(3), word(1)])  # read, keep, data

    return types.void(array, types.intp), generate


prefetch = intrinsic(_prefetch)
