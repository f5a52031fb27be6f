"""Quick access to the rows of a sparse graph from compiled loops."""

from typing import Any

import numpy as np
from numba import types
from numba.extending import intrinsic
from numpy.typing import NDArray

from boundlab.solvers.jit import emit_prefetch

AHEAD = 6  # how many rows ahead to prefetch


def pattern(W: Any) -> tuple[NDArray[np.uint32], NDArray[np.uint32]]:
    """``indptr`` and ``indices``, unsigned: numba then skips its test for a negative index."""
    indptr, indices = (np.ascontiguousarray(part, np.int32) for part in (W.indptr, W.indices))
    return indptr.view(np.uint32), indices.view(np.uint32)


def _prefetch(_: Any, array: Any, index: Any) -> Any:
    """Start to load an entry into the cache. An index out of range does no harm."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        start = context.make_array(array)(context, builder, arguments[0]).data
        emit_prefetch(builder, builder.gep(start, [arguments[1]]))

    return types.void(array, types.intp), generate


prefetch = intrinsic(_prefetch)
