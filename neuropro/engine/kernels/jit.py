"""How kernels are compiled.

Numba makes machine code of every function, with all that it calls, so an inner loop would be optimized once for each
level above it. Here only a function that Python calls gets machine code; the others are kept as LLVM's text for it.
"""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any, TypeVar, cast

import numba
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.extending import overload

from neuropro.engine.kernels import compiling
from neuropro.engine.kernels.cache import KernelCache

F = TypeVar("F", bound=Callable[..., Any])


class _LinkedOnly(JITCodeLibrary):
    """Its optimizing is left to the kernel that links it in."""

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def _optimize_final_module(self) -> None:
        compiling.functions += 1

    def _finalize_final_module(self) -> None:
        self._finalized = True
        self._get_module_for_linking()  # makes the copy that callers get
        for function in self.get_defined_functions():
            function.linkage = "available_externally"
        super()._finalize_final_module()


class _PartCompiler(Compiler):
    def define_pipelines(self) -> Any:
        self.state.library = _LinkedOnly(self.state.targetctx.codegen(), self.state.func_id.func_qualname)
        return super().define_pipelines()


# Kernels allocate nothing, so they need no reference counts, which threads would fight over.
_OPTIONS: Any = {"error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}
_REORDERED = {"reassoc", "contract"}
LINKED: Any = _OPTIONS | {"no_cpython_wrapper": True, "pipeline_class": _PartCompiler}  # of one that only kernels call


@contextmanager
def _at_work() -> Iterator[None]:
    """The compiler makes millions of objects that stay, and sweeping among them would take a tenth of its time."""
    collecting, compiling.now = gc.isenabled(), True
    gc.disable()
    try:
        yield
    finally:
        compiling.now, compiling.functions = False, compiling.functions + 1
        if collecting:
            gc.enable()


def kernel(function: F) -> F:
    """Compile a function that Python may call. Sums may be reordered, but infinities and NaN keep their meaning."""
    compiled: Any = numba.njit(nogil=True, fastmath=_REORDERED, **_OPTIONS)(function)
    compiled._cache = KernelCache(function)
    compiled._compiler.compile = _at_work()(compiled._compiler.compile)

    @wraps(function)
    def from_python(*arguments: Any) -> Any:
        return compiled(*arguments)

    overload(from_python, jit_options=LINKED | {"fastmath": _REORDERED}, strict=False)(lambda *_: function)
    return cast(F, from_python)


def shared(function: F) -> F:
    """A function that Python runs as it stands, and kernels compile."""
    overload(function, jit_options=LINKED, strict=False)(lambda *_: function)
    return function


def inline(function: F) -> F:
    """Compile a part of a kernel, to be merged into its callers."""
    return cast(F, numba.njit(forceinline=True, **LINKED)(function))


def merged(function: F) -> F:
    """For a line or two, which are copied into the caller before anything is compiled."""
    return cast(F, numba.njit(inline="always", **_OPTIONS)(function))
