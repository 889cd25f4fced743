"""Vectors of LANES doubles for numba.

These are LLVM's portable vectors: one AVX-512 register, two AVX registers, four of SSE2 or NEON. No
operation is fused or reordered, so every CPU computes the same bits.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model

from .arrays import LANES

_DOUBLES = ir.VectorType(ir.DoubleType(), LANES)
_INT = ir.IntType(32)


class VectorType(types.Type):  # type: ignore[misc]
    pass


VECTOR = VectorType("Vector")
register_model(VectorType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _DOUBLES))


def _primitive(emit: Callable[..., Any], result: Any = VECTOR) -> Any:
    """Make a numba intrinsic of `emit(builder, *values)`. An array arrives as the address of its data."""

    def lower(context: Any, builder: Any, kind: Any, value: Any) -> Any:
        if isinstance(kind, types.Array):
            return context.make_array(kind)(context, builder, value).data
        return context.cast(builder, value, kind, types.intp) if isinstance(kind, types.Integer) else value

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        pairs = zip(signature.args[0], cgutils.unpack_tuple(builder, arguments[0]), strict=True)
        emitted = emit(builder, *(lower(context, builder, kind, value) for kind, value in pairs))
        return context.get_dummy_value() if result is types.none else emitted

    def typer(context: Any, *kinds: Any) -> Any:
        return result(types.StarArgTuple.from_types(kinds)), generate

    return intrinsic(typer)


def _row(builder: Any, data: Any, row: Any) -> Any:
    return builder.gep(builder.bitcast(data, _DOUBLES.as_pointer()), [row])


def _load(builder: Any, data: Any, row: Any) -> Any:
    return builder.load(_row(builder, data, row), align=8)


def _store(builder: Any, data: Any, row: Any, vector: Any) -> None:
    builder.store(vector, _row(builder, data, row), align=8)


def _load_at(builder: Any, data: Any, start: Any) -> Any:
    return builder.load(builder.bitcast(builder.gep(data, [start]), _DOUBLES.as_pointer()), align=8)


def _splat(builder: Any, number: Any) -> Any:
    double = number if number.type == ir.DoubleType() else builder.sitofp(number, ir.DoubleType())
    first = builder.insert_element(_DOUBLES(ir.Undefined), double, _INT(0))
    return builder.shuffle_vector(first, first, ir.VectorType(_INT, LANES)(None))


def _where(comparison: str) -> Callable[..., Any]:
    def emit(builder: Any, a: Any, b: Any, then: Any, other: Any) -> Any:
        # The fence is no instruction. Without it LLVM turns load, select and store into a masked store,
        # which makes the whole solver twice as slow on AMD's AVX2 cores.
        name, kind = f"llvm.arithmetic.fence.v{LANES}f64", ir.FunctionType(_DOUBLES, [_DOUBLES])
        chosen = builder.select(builder.fcmp_ordered(comparison, a, b), then, other)
        return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), [chosen])

    return emit


load = _primitive(_load)  # (rows, row): that row
store = _primitive(_store, types.none)  # (rows, row, vector)
load_at = _primitive(_load_at)  # (flat array, start): LANES neighbours
splat = _primitive(_splat)  # (number): it, in every lane
add = _primitive(lambda builder, a, b: builder.fadd(a, b))
multiply = _primitive(lambda builder, a, b: builder.fmul(a, b))
maximum = _primitive(lambda builder, a, b: _where(">")(builder, a, b, a, b))
if_at_least = _primitive(_where(">="))  # (a, b, then, other), lane by lane
if_equal = _primitive(_where("=="))
