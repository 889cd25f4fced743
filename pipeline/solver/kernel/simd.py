"""Vectors for numba: of 8 doubles, or of 16 floats.

These are LLVM's portable vectors: one AVX-512 register, two AVX registers, four of SSE2 or NEON. No
operation is fused or reordered, so every CPU computes the same bits.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model

from .arrays import VECTOR_BYTES

_INT = ir.IntType(32)
_ADDRESS = ir.IntType(8).as_pointer()


def llvm_vector(lane: Any) -> Any:
    """Return LLVM's type for a vector of numba's float64 or float32."""
    element = ir.DoubleType() if lane == types.float64 else ir.FloatType()
    return ir.VectorType(element, 8 * VECTOR_BYTES // lane.bitwidth)


class VectorType(types.Type):  # type: ignore[misc]
    def __init__(self, lane: Any) -> None:
        super().__init__(f"Vector({lane})")
        self.dtype = lane


register_model(VectorType)(lambda manager, kind: models.PrimitiveModel(manager, kind, llvm_vector(kind.dtype)))


def _primitive(emit: Callable[..., Any], has_result: bool = True, is_a_number: bool = False) -> Any:
    """Make a numba intrinsic of `emit(builder, vector type, *values)`. An array arrives as the address of its data.

    The lanes are those of the first array or vector among the values, or else doubles.
    """

    def lower(context: Any, builder: Any, kind: Any, value: Any) -> Any:
        if isinstance(kind, types.Array):
            return context.make_array(kind)(context, builder, value).data
        return context.cast(builder, value, kind, types.intp) if isinstance(kind, types.Integer) else value

    def typer(context: Any, *kinds: Any) -> Any:
        lane = next((kind.dtype for kind in kinds if isinstance(kind, types.Array | VectorType)), types.float64)

        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            pairs = zip(kinds, cgutils.unpack_tuple(builder, arguments[0]), strict=True)
            values = [lower(context, builder, kind, value) for kind, value in pairs]
            emitted = emit(builder, llvm_vector(lane), *values)
            return emitted if has_result else context.get_dummy_value()

        result = (lane if is_a_number else VectorType(lane)) if has_result else types.none
        return result(types.StarArgTuple.from_types(kinds)), generate

    return intrinsic(typer)


def _call(builder: Any, name: str, vector: Any, *values: Any) -> Any:
    """Call one of LLVM's own functions, in its form for that type of vector."""
    kind = ir.FunctionType(vector, [value.type for value in values])
    full_name = f"llvm.{name}.v{vector.count}{vector.element.intrinsic_name}"
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, full_name), values)


def _at(builder: Any, vector: Any, data: Any, start: Any) -> Any:
    return builder.bitcast(builder.gep(data, [start]), vector.as_pointer())


def _row(builder: Any, vector: Any, data: Any, row: Any) -> Any:
    return builder.gep(builder.bitcast(data, vector.as_pointer()), [row])


def _load(builder: Any, vector: Any, data: Any, row: Any) -> Any:
    return builder.load(_row(builder, vector, data, row), align=4)


def _store(builder: Any, vector: Any, data: Any, row: Any, value: Any) -> None:
    builder.store(value, _row(builder, vector, data, row), align=4)


def _fill(builder: Any, vector: Any, data: Any, row: Any, number: Any) -> None:
    _store(builder, vector, data, row, _splat(builder, vector, number))


def _load_at(builder: Any, vector: Any, data: Any, start: Any) -> Any:
    return builder.load(_at(builder, vector, data, start), align=4)


def _look_up(builder: Any, vector: Any, data: Any, start: Any, places: Any, shift: Any, keys: Any) -> Any:
    def item(array: Any, offset: Any, index: Any) -> Any:
        return builder.load(builder.gep(builder.gep(array, [offset]), [index]))

    found = vector(ir.Undefined)
    for lane in map(_INT, range(vector.count)):
        key = builder.load(builder.gep(keys, [lane]))
        found = builder.insert_element(found, item(data, start, item(places, shift, key)), lane)
    return found


def _load_between(
    builder: Any, vector: Any, data: Any, start: Any, first: Any, end: Any, before: Any, after: Any
) -> Any:
    lanes = ir.VectorType(_INT, vector.count)(list(range(vector.count)))

    def lanes_from(index: Any) -> Any:
        lane = builder.trunc(builder.sub(index, start), _INT)
        return builder.icmp_signed(">=", lanes, _broadcast(builder, lanes.type, lane))

    begun, ended = lanes_from(first), lanes_from(end)
    outside = builder.select(begun, _splat(builder, vector, after), _splat(builder, vector, before))
    inside = builder.and_(begun, builder.not_(ended))
    return _call(builder, "masked.load", vector, _at(builder, vector, data, start), _INT(4), inside, outside)


def _splat(builder: Any, vector: Any, number: Any) -> Any:
    convert = builder.sitofp if isinstance(number.type, ir.IntType) else builder.fptrunc
    return _broadcast(builder, vector, convert(number, vector.element))


def _broadcast(builder: Any, vector: Any, value: Any) -> Any:
    first = builder.insert_element(vector(ir.Undefined), value, _INT(0))
    return builder.shuffle_vector(first, first, ir.VectorType(_INT, vector.count)(None))


def fenced(builder: Any, value: Any) -> Any:
    """Keep LLVM from turning a load, a select and a store into a masked store, which is slow on AMD's AVX2 cores."""
    return _call(builder, "arithmetic.fence", value.type, value)  # this is no instruction


def _where(comparison: str) -> Callable[..., Any]:
    def emit(builder: Any, vector: Any, a: Any, b: Any, then: Any, other: Any) -> Any:
        return fenced(builder, builder.select(builder.fcmp_ordered(comparison, a, b), then, other))

    return emit


def _rectify(builder: Any, vector: Any, value: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", value, vector(None)), value, vector(None))


def _total(builder: Any, vector: Any, value: Any) -> Any:
    """Add the upper half of the lanes to the lower, until one is left."""
    while (half := value.type.count // 2) > 0:
        halves = (ir.VectorType(_INT, half)(list(range(start, start + half))) for start in (0, half))
        value = builder.fadd(*(builder.shuffle_vector(value, value, lanes) for lanes in halves))
    return builder.extract_element(value, _INT(0))


def _run(builder: Any, vector: Any, address: Any, *arrays: Any) -> None:
    function = builder.inttoptr(address, ir.FunctionType(_ADDRESS, [_ADDRESS] * len(arrays)).as_pointer())
    builder.call(function, [builder.bitcast(data, _ADDRESS) for data in arrays])


load = _primitive(_load)  # (rows, row): that row
store = _primitive(_store, has_result=False)  # (rows, row, vector)
fill = _primitive(_fill, has_result=False)  # (rows, row, number): set every lane to it
load_at = _primitive(_load_at)  # (flat array, start): a vector of neighbours
look_up = _primitive(_look_up)  # (array, start, places, shift, keys): `array[start + places[shift + key]]` for each key
# (flat array, start, first, end, before, after): the same, but only of `array[first:end]`, with numbers for the rest
load_between = _primitive(_load_between)
splat = _primitive(_splat)  # (number): it, in every lane of doubles
add = _primitive(lambda builder, vector, a, b: builder.fadd(a, b))
subtract = _primitive(lambda builder, vector, a, b: builder.fsub(a, b))
rectify = _primitive(_rectify)  # (vector): with 0 for whatever is less
total = _primitive(_total, is_a_number=True)  # (vector): the sum of its lanes
multiply = _primitive(lambda builder, vector, a, b: builder.fmul(a, b))
maximum = _primitive(lambda builder, vector, a, b: _where(">")(builder, vector, a, b, a, b))
minimum = _primitive(lambda builder, vector, a, b: _where("<")(builder, vector, a, b, a, b))
if_at_least = _primitive(_where(">="))  # (a, b, then, other), lane by lane
if_equal = _primitive(_where("=="))
run = _primitive(_run, has_result=False)  # (address of a pass, rows, gains)
