"""Straight-line machine code, from a Python function that does arithmetic on rows."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

from llvmlite import ir
from numba import from_dtype, types
from numba.extending import intrinsic

from .arrays import VECTOR_BYTES, Precision
from .jit import address_of
from .simd import fenced, llvm_vector

WINDOW = 256  # rows that AVX-512 reaches from one address with an offset of a byte, which makes the code shorter
STORES_PER_STRETCH = 8  # LLVM may reorder only so much at a time. Over a whole pass it takes long, and gains nothing.


@dataclass(frozen=True)
class Vector:
    """A value in the code that is being written. Each operation on it adds an instruction."""

    builder: Any
    value: Any

    def __add__(self, other: "Vector") -> "Vector":
        return Vector(self.builder, self.builder.fadd(self.value, other.value))

    def __mul__(self, number: float) -> "Vector":
        return Vector(self.builder, self.builder.fmul(self.value, self.value.type(float(number))))

    def maximum(self, other: "Vector") -> "Vector":
        return self._if(">", other)

    def minimum(self, other: "Vector") -> "Vector":
        return self._if("<", other)

    def _if(self, comparison: str, other: "Vector") -> "Vector":
        holds = self.builder.fcmp_ordered(comparison, self.value, other.value)
        return Vector(self.builder, self.builder.select(holds, self.value, other.value))


class Vectors:
    """An array that the code works on. Reading a row adds a load, and setting one a store."""

    def __init__(self, builder: Any, address: Any, precision: Precision, in_windows: bool) -> None:
        self.precision, self._builder, self._in_windows, self._stores = precision, builder, in_windows, 0
        self._first = builder.bitcast(address, llvm_vector(from_dtype(precision)).as_pointer())
        self._window, self._address = cache(self._new_window), cache(self._new_address)

    def __getitem__(self, row: int) -> Vector:
        return Vector(self._builder, self._builder.load(self._address(row), align=VECTOR_BYTES))

    def __setitem__(self, row: int, vector: Vector) -> None:
        self._builder.store(fenced(self._builder, vector.value), self._address(row), align=VECTOR_BYTES)
        self._stores += 1
        if self._stores % STORES_PER_STRETCH == 0:  # a barrier to the compiler, and no instruction
            self._builder.asm(ir.FunctionType(ir.VoidType(), []), "", "~{memory}", [], side_effect=True)

    def _new_address(self, row: int) -> Any:
        if not self._in_windows:
            return self._builder.gep(self._first, [ir.IntType(64)(int(row))])
        window, place = divmod(int(row), WINDOW)
        return self._builder.gep(self._window(window), [ir.IntType(64)(place - WINDOW // 2)])

    def _new_window(self, window: int) -> Any:
        """Return the middle of a window. It passes through empty assembly, or LLVM would fold the offsets together."""
        middle = self._builder.gep(self._first, [ir.IntType(64)(window * WINDOW + WINDOW // 2)])
        return self._builder.asm(ir.FunctionType(middle.type, [middle.type]), "", "=r,0", [middle], side_effect=False)


def compile_pass(name: str, one_pass: Callable[[Vectors, Vectors], None], precision: Precision) -> int:
    """Return the address of machine code that does to two arrays what `one_pass` does. `simd.run` calls it.

    The code is cached on disk by its name, so no two passes may have the same.
    """

    def generate(context: Any, builder: Any, signature: Any, addresses: Any) -> Any:
        _, _, cpu_features = context.codegen().magic_tuple()
        in_windows = "+avx512f" in cpu_features.split(",")
        one_pass(*(Vectors(builder, address, precision, in_windows) for address in addresses))
        return context.get_dummy_value()

    emitted = intrinsic(lambda context, rows, gains: (types.none(rows, gains), generate))

    def function(rows: Any, gains: Any) -> None:
        emitted(rows, gains)

    return address_of(function, f"{name}_{precision.__name__}")
