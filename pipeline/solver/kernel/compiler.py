"""numba's compiler, without the work that it would do twice.

numba optimises every function and makes machine code of it, and then does both again within each of its callers. A
piece is only ever run as part of a kernel, so here it is tidied and handed on, and the kernel is optimised once.
"""

from typing import Any, TypeVar

import llvmlite.binding as llvm
from numba import types
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.extending import models, register_model, typeof_impl

T = TypeVar("T", bound=type)


class _Tidied(JITCodeLibrary):  # type: ignore[misc]
    def _optimize_functions(self, module: Any) -> None:
        """Turn numba's many variables and branches into plain code, which is a fraction of the size."""
        module.data_layout = self._codegen._data_layout
        for function in module.functions:
            _, builder = self._codegen._function_pass_manager()
            passes = llvm.create_new_function_pass_manager()
            passes.add_sroa_pass()
            passes.add_instruction_combine_pass()
            passes.add_simplify_cfg_pass()
            passes.run(function, builder)


class _Kernel(_Tidied):
    def _optimize_final_module(self) -> None:
        """Optimise once. numba's first round is for reference counts, which kernels do not keep."""
        for function in self._final_module.functions:
            if function.linkage == llvm.Linkage.linkonce_odr:
                function.linkage = llvm.Linkage.internal
        passes, builder = self._codegen._module_pass_manager()
        passes.run(self._final_module, builder)


class _Piece(_Tidied):
    def _optimize_final_module(self) -> None:
        """Keep a copy for callers to link in, and have no machine code made of this one."""
        self._shared_module = self._final_module.clone()
        _set_linkage(self._shared_module, llvm.Linkage.linkonce_odr)
        _set_linkage(self._final_module, llvm.Linkage.available_externally)


def _set_linkage(module: Any, linkage: llvm.Linkage) -> None:
    for function in module.functions:
        if not function.is_declaration:
            function.linkage = linkage


class KernelCompiler(Compiler):  # type: ignore[misc]
    library: type[_Tidied] = _Kernel

    def compile_extra(self, function: Any) -> Any:
        self.state.library = self.library(self.state.targetctx.codegen(), function.__qualname__)
        self.state.library.enable_object_caching()
        return super().compile_extra(function)


class PieceCompiler(KernelCompiler):
    library = _Piece


class _WholeTuple(types.NamedTuple):  # type: ignore[misc]
    pass


@register_model(_WholeTuple)
class _WholeTupleModel(models.TupleModel):  # type: ignore[misc]
    def get_argument_type(self) -> Any:
        return self.get_value_type()

    def as_argument(self, builder: Any, value: Any) -> Any:
        return value

    def from_argument(self, builder: Any, value: Any) -> Any:
        return value


def passed_whole(named_tuple: T) -> T:
    """Mark a large NamedTuple. numba would take it apart for every call, with some seven values to each array."""

    def type_of(value: Any, context: Any) -> _WholeTuple:
        return _WholeTuple([typeof_impl(field, context) for field in value], named_tuple)

    typeof_impl.register(named_tuple, type_of)
    return named_tuple
