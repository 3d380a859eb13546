"""A vector of numbers as a numba type, so that a kernel reads like the formula for one row and runs on many.

Left to itself the compiler keeps running sums in memory; written this way they stay in registers.
"""

import operator
from collections.abc import Callable
from functools import reduce
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.codegen import get_host_cpu_features
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

from neuropro.engine.kernels.layout import LANES, WIDEST

NARROW = WIDEST if "+avx512f" in get_host_cpu_features() else 4  # one register: the width of running sums
PART = 4 * NARROW  # the lanes that two neurons take at a time: eight registers of sums keep the multipliers busy
Lanes = Any  # for annotations: a Vector, or a number that stands for one
_FUSED = ("contract",)


class Vector(types.Type):
    def __init__(self, width: int) -> None:
        self.width = width
        super().__init__(f"Vector{width}")


@register_model(Vector)
class _Model(models.PrimitiveModel):
    def __init__(self, manager: Any, vector: Vector) -> None:
        super().__init__(manager, vector, ir.VectorType(ir.DoubleType(), vector.width))


def _pick(builder: Any, vector: Any, positions: list[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.Constant(ir.VectorType(ir.IntType(32), len(positions)), positions))


def _spread(context: Any, builder: Any, value: Any, kind: Any, width: int) -> Any:
    if isinstance(kind, Vector):
        return value
    single = ir.Constant(ir.VectorType(ir.DoubleType(), 1), None)
    value = context.cast(builder, value, kind, types.float64)
    return _pick(builder, builder.insert_element(single, value, ir.IntType(32)(0)), [0] * width)


def _binary(function: Callable[..., Any], build: Callable[[Any, Any, Any], Any]) -> None:
    @type_callable(function)
    def typing(context: Any) -> Any:
        return lambda left, right: next((kind for kind in (left, right) if isinstance(kind, Vector)), None)

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        width = signature.return_type.width
        left, right = (_spread(context, builder, *pair, width) for pair in zip(values, signature.args, strict=True))
        return build(builder, left, right)

    for pair in ((Vector, Vector), (Vector, types.Number), (types.Number, Vector)):
        lower_builtin(function, *pair)(lower)


def larger(left: Lanes, right: Lanes) -> Lanes:
    """The larger of the two, lane by lane. Compiled code only."""


def smaller(left: Lanes, right: Lanes) -> Lanes:
    """The smaller of the two, lane by lane. Compiled code only."""


for _function in (operator.add, operator.iadd):
    _binary(_function, lambda builder, a, b: builder.fadd(a, b, flags=_FUSED))
_binary(operator.sub, lambda builder, a, b: builder.fsub(a, b, flags=_FUSED))
_binary(operator.mul, lambda builder, a, b: builder.fmul(a, b, flags=_FUSED))
_binary(operator.truediv, lambda builder, a, b: builder.fdiv(a, b))
_binary(operator.gt, lambda builder, a, b: builder.uitofp(builder.fcmp_ordered(">", a, b), a.type))  # 1.0 or 0.0
_binary(larger, lambda builder, a, b: builder.select(builder.fcmp_ordered(">", a, b), a, b))
_binary(smaller, lambda builder, a, b: builder.select(builder.fcmp_ordered("<", a, b), a, b))


def _unary(name: str) -> Any:
    def define(typing: Any, vector: Any) -> Any:
        def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            kind = ir.FunctionType(values[0].type, [values[0].type])
            function = cgutils.get_or_insert_function(builder.module, kind, f"llvm.{name}.v{vector.width}f64")
            return builder.call(function, values)

        return vector(vector), lower

    return intrinsic(define)


def _address(context: Any, builder: Any, signature: Any, values: Any, width: int) -> Any:
    matrix = context.make_array(signature.args[0])(context, builder, values[0])
    line, column = (context.cast(builder, values[i], signature.args[i], types.intp) for i in (1, 2))
    offset = builder.add(builder.mul(line, builder.extract_value(matrix.shape, 1)), column)
    return builder.bitcast(builder.gep(matrix.data, [offset]), ir.VectorType(ir.DoubleType(), width).as_pointer())


def _is_matrix(kind: Any) -> bool:
    return (kind.dtype, kind.ndim, kind.layout) == (types.float64, 2, "C")


def _loader(width: int) -> Any:
    def define(typing: Any, matrix: Any, line: Any, column: Any) -> Any:
        def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            return builder.load(_address(context, builder, signature, values, width), align=8)

        return (Vector(width)(matrix, line, column), lower) if _is_matrix(matrix) else None

    return intrinsic(define)


def _zeros(width: int) -> Any:
    def define(typing: Any) -> Any:
        return Vector(width)(), lambda *_: ir.Constant(ir.VectorType(ir.DoubleType(), width), None)

    return intrinsic(define)


magnitude, root = _unary("fabs"), _unary("sqrt")
load, load_part, load_narrow = map(_loader, (LANES, PART, NARROW))  # (matrix, line, column)
zeros, zeros_part, zeros_narrow = map(_zeros, (LANES, PART, NARROW))


def _store(typing: Any, matrix: Any, line: Any, column: Any, vector: Any) -> Any:
    def lower(context: Any, builder: Any, signature: Any, values: Any) -> None:
        builder.store(values[3], _address(context, builder, signature, values, vector.width), align=8)

    return (types.void(matrix, line, column, vector), lower) if _is_matrix(matrix) else None


def _pieces(builder: Any, vector: Any, width: int) -> list[Any]:
    return [_pick(builder, vector, list(range(at, at + width))) for at in range(0, vector.type.count, width)]


def _sum(builder: Any, pieces: list[Any]) -> Any:
    return reduce(lambda left, right: builder.fadd(left, right, flags=_FUSED), pieces)


def _folded(typing: Any, sums: Any, vector: Any) -> Any:
    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return _sum(builder, [values[0], *_pieces(builder, values[1], NARROW)])

    return sums(sums, vector), lower


def _total(typing: Any, vector: Any) -> Any:
    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        folded = values[0]
        for width in (NARROW, 4, 2, 1):
            folded = _sum(builder, _pieces(builder, folded, width))
        return builder.extract_element(folded, ir.IntType(32)(0))

    return types.float64(vector), lower


store: Any = intrinsic(_store)  # (matrix, line, column, vector)
folded: Any = intrinsic(_folded)  # (sums, vector): NARROW running sums, with every piece of the vector added
total: Any = intrinsic(_total)
