"""How kernels are compiled."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

from neuropro.engine.kernels.cache import KernelCache

F = TypeVar("F", bound=Callable[..., Any])

# Kernels allocate nothing, so they need no reference counts, which threads would fight over.
OPTIONS: Any = {"error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}


def kernel(function: F) -> F:
    """Compile a function that Python calls. Sums may be reordered, but infinities and NaN keep their meaning."""
    compiled: Any = numba.njit(nogil=True, fastmath={"reassoc", "contract"}, **OPTIONS)(function)
    compiled._cache = KernelCache(function)
    return cast(F, compiled)


def inline(function: F) -> F:
    """Compile a part of a kernel, to be merged into its callers."""
    return cast(F, numba.njit(forceinline=True, **OPTIONS | {"no_cpython_wrapper": True})(function))


def merged(function: F) -> F:
    """For a line or two, which are copied into the caller before anything is compiled."""
    return cast(F, numba.njit(inline="always", **OPTIONS)(function))
