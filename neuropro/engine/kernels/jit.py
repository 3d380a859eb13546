"""How kernels are compiled and cached."""

import threading
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba

F = TypeVar("F", bound=Callable[..., Any])

# Numba notices a change to a function's own file, but not to the files that it calls into. So the cache is named after
# all of them. Where this folder cannot be written, numba turns to the user's own cache.
_HERE = Path(__file__).parent
_STAMP = zlib.crc32(b"".join(path.read_bytes() for path in sorted(_HERE.rglob("*.py"))))
CACHE = Path(numba.config.CACHE_DIR or _HERE / "__pycache__") / f"kernels-{_STAMP:08x}"  # type: ignore[attr-defined]
_LENDING = threading.Lock()  # the setting is global, and is ours only while a kernel is declared

# Kernels allocate nothing, so they need no reference counts, which threads would fight over.
OPTIONS: Any = {"error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}


def kernel(function: F) -> F:
    """Compile a function that Python calls. Sums may be reordered, but infinities and NaN keep their meaning."""
    config: Any = numba.config
    with _LENDING:
        usual, config.CACHE_DIR = config.CACHE_DIR, str(CACHE)
        try:
            return cast(F, numba.njit(cache=True, nogil=True, fastmath={"reassoc", "contract"}, **OPTIONS)(function))
        finally:
            config.CACHE_DIR = usual


def inline(function: F) -> F:
    """Compile a part of a kernel, to be merged into its callers."""
    return cast(F, numba.njit(forceinline=True, **OPTIONS | {"no_cpython_wrapper": True})(function))


def merged(function: F) -> F:
    """For a line or two, which are copied into the caller before anything is compiled."""
    return cast(F, numba.njit(inline="always", **OPTIONS)(function))
