"""The innermost loop of k-means, in LLVM's portable vector instructions.

numba vectorises only innermost loops, so it cannot hold a tile of running sums in registers, which
is several times faster. A tile is 8 points by 4 centres. One vector holds a 64-bit word of each
centre, and a word is one coordinate in double precision or two in single.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

POINTS, CENTERS = 8, 4

index = cgutils.intp_t
WORDS = ir.VectorType(ir.DoubleType(), CENTERS)


def _fill_tiles(_: Any, X: Any, rows: Any, start: Any, groups: Any, out: Any) -> Any:
    """``out[j, b]`` becomes the squared distance from centre ``j`` to ``X[rows[b]]``.

    That is done for every centre and for ``POINTS`` values of ``b`` from ``start`` on; past its
    end, ``rows`` repeats its last entry. ``groups[g, w]`` holds word ``w`` of ``CENTERS`` centres.
    The arrays are C-contiguous and of one precision, and a row of ``X`` is whole words.
    """
    single = X.dtype == types.float32

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> None:
        X, rows, groups, out = (_Array(context, builder, signature, args, a) for a in (0, 1, 3, 4))
        start, last = args[2], builder.sub(rows.shape[0], index(1))
        places = [builder.add(start, index(b)) for b in range(POINTS)]
        places = [builder.select(builder.icmp_signed("<", b, last), b, last) for b in places]
        points = [X.pointer(WORDS.element, builder.load(rows.pointer(index, b))) for b in places]
        with cgutils.for_range(builder, groups.shape[0]) as g:
            group = groups.pointer(WORDS, g.index)
            sums = _summed_squares(builder, points, group, groups.shape[1], single)
            for r, row in enumerate(_transposed(builder, sums)):
                j = builder.add(builder.mul(g.index, index(CENTERS)), index(r % CENTERS))
                b = builder.add(start, index(r - r % CENTERS))
                builder.store(row, out.pointer(WORDS, j, b), align=1)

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


def _summed_squares(builder: Any, points: list[Any], group: Any, words: Any, single: bool) -> Any:
    """Vectors whose word ``j`` holds the squared distance from centre ``j`` to a point, or two."""
    numbers = ir.VectorType(ir.FloatType(), 2 * CENTERS) if single else WORDS
    flags = ["contract"] if single else []  # doubles decide ties, so they round as NumPy's do
    totals = [cgutils.alloca_once_value(builder, numbers(None)) for _ in points]
    with cgutils.for_range(builder, words) as w:
        centers = builder.bitcast(builder.load(builder.gep(group, [w.index]), align=1), numbers)
        for point, total in zip(points, totals, strict=True):
            word = builder.load(builder.gep(point, [w.index]), align=1)
            vector = builder.insert_element(WORDS(None), word, index(0))
            x = builder.bitcast(_pick(builder, vector, vector, [0] * CENTERS), numbers)
            difference = builder.fsub(x, centers)
            square = builder.fmul(difference, difference, flags=flags)
            builder.store(builder.fadd(builder.load(total), square, flags=flags), total)
    sums = [builder.load(total) for total in totals]
    if single:  # add the halves of each word, which makes room for a second point
        pairs = zip(sums[::2], sums[1::2], strict=True)
        sums = [builder.bitcast(builder.fadd(*_swapped(builder, *p, 1)), WORDS) for p in pairs]
    return sums


def _transposed(builder: Any, rows: list[Any]) -> list[Any]:
    """Transpose each square of four vectors of words."""
    for size in (1, 2):
        for r in range(len(rows)):
            if not r & size:
                rows[r], rows[r + size] = _swapped(builder, rows[r], rows[r + size], size)
    return rows


def _swapped(builder: Any, a: Any, b: Any, size: int) -> tuple[Any, Any]:
    """Exchange the odd blocks of ``a`` with the even blocks of ``b``."""
    count = a.type.count
    lanes = [lane + (count - size if lane & size else 0) for lane in range(count)]
    return _pick(builder, a, b, lanes), _pick(builder, a, b, [lane + size for lane in lanes])


def _pick(builder: Any, a: Any, b: Any, lanes: list[int]) -> Any:
    """The given lanes of ``a`` followed by ``b``."""
    return builder.shuffle_vector(a, b, ir.VectorType(ir.IntType(32), len(lanes))(lanes))
