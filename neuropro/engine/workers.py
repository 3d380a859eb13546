"""The one thread pool. Kernels release the interpreter's lock, so threads use every core."""

import os
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import TypeVar

from threadpoolctl import ThreadpoolController

T = TypeVar("T")
R = TypeVar("R")

_thread = threading.local()


def core_count() -> int:
    """The cores that this process may use, or the number in NEUROPRO_THREADS.

    joblib shares the cores out among its worker processes through OMP_NUM_THREADS, so that is a limit too.
    """
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    share = os.environ.get("OMP_NUM_THREADS", "").partition(",")[0]  # it may list one number for each level
    if share.isdecimal():
        allowed = min(allowed or 1, int(share))
    return max(1, int(os.environ.get("NEUROPRO_THREADS") or allowed or 1))


@cache
def _pool(threads: int, process: int) -> ThreadPoolExecutor:
    """One for each process, because a forked child inherits a pool without its threads."""
    return ThreadPoolExecutor(threads, "neuropro-worker", lambda: setattr(_thread, "in_pool", True))


def each(work: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
    """`map` on all cores, in order. Inside a worker it is a plain `map`, so that nesting cannot deadlock."""
    threads = core_count()
    if threads == 1 or hasattr(_thread, "in_pool"):
        return map(work, items)
    return _pool(threads, os.getpid()).map(work, items)


class _SerialBlas:
    """Keeps BLAS to one thread while anyone asks: after each small product, its others would spin on our cores."""

    def __init__(self) -> None:
        self._lock = threading.RLock()  # the collector may close an abandoned search at any moment
        self._users, self._limit = 0, ExitStack()
        self._libraries: ThreadpoolController | None = None

    @contextmanager
    def __call__(self) -> Iterator[None]:
        with self._lock:
            self._libraries = self._libraries or ThreadpoolController()
            self._users += 1
            if self._users == 1:
                self._limit.enter_context(self._libraries.limit(limits=1, user_api="blas"))
        try:
            yield
        finally:
            with self._lock:
                self._users -= 1
                if not self._users:
                    self._limit.close()


serial_blas = _SerialBlas()
