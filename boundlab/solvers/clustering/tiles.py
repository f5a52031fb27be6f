"""The innermost loop of k-means, in LLVM's portable vector instructions.

numba vectorises only innermost loops, so it cannot hold a tile of running sums in registers, which
is several times faster. A tile is 8 points by 4 centres, in single precision. One vector holds a
chunk of each centre: as many coordinates as fill the machine's registers.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.registry import cpu_target
from numba.extending import intrinsic

from boundlab.solvers.jit import emit_prefetch

POINTS, CENTERS = 8, 4
FEATURES = cpu_target.target_context.codegen().magic_tuple()[2]  # these key numba's cache too
DEPTH = 4 if "+avx512f" in FEATURES else 2  # coordinates in a chunk

index = cgutils.intp_t
CHUNK = ir.VectorType(ir.FloatType(), DEPTH)
CHUNKS = ir.VectorType(ir.FloatType(), CENTERS * DEPTH)
ROW = ir.VectorType(ir.FloatType(), POINTS)


def _fill_tiles(_: Any, X: Any, rows: Any, start: Any, groups: Any, out: Any) -> Any:
    """``out[j, b]`` becomes the squared distance from centre ``j`` to ``X[rows[b]]``.

    That is done for every centre and for ``POINTS`` values of ``b`` from ``start`` on; past its
    end, ``rows`` repeats its last entry. ``groups[g, c]`` holds chunk ``c`` of ``CENTERS`` centres.
    The arrays are C-contiguous, and a row of ``X`` is whole chunks.
    """

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> None:
        X, rows, groups, out = (_Array(context, builder, signature, args, a) for a in (0, 1, 3, 4))
        start = args[2]
        points = _addresses(builder, X, rows, start)
        upcoming = _addresses(builder, X, rows, builder.add(start, index(POINTS)))
        _prefetch(builder, upcoming, groups.shape[1])
        with cgutils.for_range(builder, groups.shape[0]) as g:
            group = groups.pointer(CHUNKS, g.index)
            sums = _summed_squares(builder, points, group, groups.shape[1])
            for c, row in enumerate(_by_center(builder, sums)):
                j = builder.add(builder.mul(g.index, index(CENTERS)), index(c))
                builder.store(row, out.pointer(ROW, j, start), align=1)

    return types.void(X, rows, types.intp, groups, out), generate


fill_tiles = intrinsic(_fill_tiles)


class _Array:
    """An array argument of the generated code."""

    def __init__(self, context: Any, builder: Any, signature: Any, args: Any, position: int):
        self.context, self.builder, self.kind = context, builder, signature.args[position]
        self.array = context.make_array(self.kind)(context, builder, args[position])
        self.shape = cgutils.unpack_tuple(builder, self.array.shape)

    def pointer(self, target: Any, *leading: Any) -> Any:
        """The address of ``array[leading]``, as a pointer to ``target``."""
        indices = [*leading] + [index(0)] * (self.kind.ndim - len(leading))
        item = cgutils.get_item_pointer(self.context, self.builder, self.kind, self.array, indices)
        return self.builder.bitcast(item, target.as_pointer())


def _addresses(builder: Any, X: _Array, rows: _Array, start: Any) -> list[Any]:
    last = builder.sub(rows.shape[0], index(1))
    places = [builder.add(start, index(b)) for b in range(POINTS)]
    places = [builder.select(builder.icmp_signed("<", b, last), b, last) for b in places]
    return [X.pointer(CHUNK, builder.load(rows.pointer(index, b))) for b in places]


def _prefetch(builder: Any, points: list[Any], chunks: Any) -> None:
    """Ask for the next tile's rows, a cache line at a time. The processor cannot foresee them."""
    with cgutils.for_range_slice(builder, index(0), chunks, index(16 // DEPTH)) as (c, _):
        for point in points:
            emit_prefetch(builder, builder.gep(point, [c]))


def _summed_squares(builder: Any, points: list[Any], group: Any, chunks: Any) -> list[Any]:
    """For each point, a vector whose chunk ``j`` adds up to its squared distance from centre j."""
    totals = [cgutils.alloca_once_value(builder, CHUNKS(None)) for _ in points]
    with cgutils.for_range(builder, chunks) as c:
        centers = builder.load(builder.gep(group, [c.index]), align=1)
        for point, total in zip(points, totals, strict=True):
            chunk = builder.load(builder.gep(point, [c.index]), align=1)
            x = _pick(builder, chunk, chunk, [*range(DEPTH)] * CENTERS)
            difference = builder.fsub(x, centers)
            square = builder.fmul(difference, difference, flags=["contract"])
            builder.store(builder.fadd(builder.load(total), square, flags=["contract"]), total)
    return [builder.load(total) for total in totals]


def _by_center(builder: Any, sums: list[Any]) -> list[Any]:
    """Finish the sums, and regroup them as one row of ``POINTS`` for each centre."""
    while len(sums) > POINTS // DEPTH:  # adding lanes in pairs makes room for a second vector
        size, pairs = POINTS // len(sums), zip(sums[::2], sums[1::2], strict=True)
        sums = [builder.fadd(*_swapped(builder, a, b, size)) for a, b in pairs]
    while len(sums) > 1:
        pairs = zip(sums[::2], sums[1::2], strict=True)
        sums = [_pick(builder, a, b, [*range(2 * a.type.count)]) for a, b in pairs]
    lanes = [b // DEPTH * CHUNKS.count + b % DEPTH for b in range(POINTS)]
    return [
        _pick(builder, sums[0], sums[0], [lane + j * DEPTH for lane in lanes])
        for j in range(CENTERS)
    ]


def _swapped(builder: Any, a: Any, b: Any, size: int) -> tuple[Any, Any]:
    """Exchange the odd blocks of ``a`` with the even blocks of ``b``."""
    count = a.type.count
    lanes = [lane + (count - size if lane & size else 0) for lane in range(count)]
    return _pick(builder, a, b, lanes), _pick(builder, a, b, [lane + size for lane in lanes])


def _pick(builder: Any, a: Any, b: Any, lanes: list[int]) -> Any:
    """The given lanes of ``a`` followed by ``b``."""
    return builder.shuffle_vector(a, b, ir.VectorType(ir.IntType(32), len(lanes))(lanes))
