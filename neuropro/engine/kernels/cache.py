"""Compiled kernels on disk, in one short folder of the user's own.

Numba's own cache lies beside the source, which may be read-only, and trusts whatever it reads. Here each compiled
function is one file with a checksum. One that is missing, damaged or cannot be written only costs a compilation.
"""

import hashlib
import os
import pickle
import shutil
import sys
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import llvmlite
import numba
import numpy as np
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.serialize import dumps

from neuropro.errors import UserError
from neuropro.files import overwriting, replacing
from neuropro.locations import cache_folder

OUTDATED_AFTER = 30 * 24 * 3600  # seconds; so long are the kernels of other versions left for those who still run them


@cache
def folder() -> Path:
    """Named after the versions of the compilers, and the source of every kernel, since kernels call one another."""
    versions = f"{sys.version} {numba.__version__} {llvmlite.__version__} {np.__version__}"
    sources = [path.read_bytes() for path in sorted(Path(__file__).parent.rglob("*.py"))]
    stamp = zlib.crc32(b"".join([versions.encode(), *sources]))
    return Path(os.environ.get("NUMBA_CACHE_DIR") or cache_folder()) / f"kernels-{stamp:08x}"


class KernelCache(NullCache):
    """Takes the place of a numba dispatcher's cache."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function

    def load_overload(self, signature: Any, context: Any) -> Any:
        context.refresh()
        path = self._path(signature, context.codegen())
        try:
            content = path.read_bytes()
        except OSError:
            return None
        checksum, compiled = content[:4], content[4:]
        if checksum != _checksum(path, compiled):
            return None
        return CompileResult._rebuild(context, *pickle.loads(compiled))

    def save_overload(self, signature: Any, result: Any) -> None:
        if result.library.has_dynamic_globals:  # it holds addresses of this process
            return
        path, compiled = self._path(signature, result.codegen), dumps(result._reduce())
        with suppress(OSError, UserError), overwriting():
            if not path.parent.is_dir():
                path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                _remove_outdated()
            with replacing(path) as draft:
                draft.write_bytes(_checksum(path, compiled) + compiled)

    def _path(self, signature: Any, codegen: Any) -> Path:
        """One for each function, types of arguments and processor."""
        function = self._function
        closure = [cell.cell_contents for cell in function.__closure__ or ()]
        place = (function.__module__, function.__qualname__, function.__code__.co_firstlineno)
        key = repr((place, [str(argument) for argument in signature], codegen.magic_tuple())).encode()
        source = Path(function.__code__.co_filename).read_bytes()
        digest = hashlib.sha256(key + source + dumps(closure)).hexdigest()
        return folder() / f"{function.__name__[:24]}-{digest[:16]}"


def _checksum(path: Path, compiled: bytes) -> bytes:
    return zlib.crc32(path.name.encode() + compiled).to_bytes(4)


def _remove_outdated() -> None:
    for other in folder().parent.glob("kernels-????????"):
        if time.time() - other.stat().st_mtime > OUTDATED_AFTER:
            shutil.rmtree(other, ignore_errors=True)
