"""Waiting for a library that reads a whole file in one call, so that the user can cancel meanwhile."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextvars import copy_context
from typing import TypeVar

from neuropro.tables.options import Progress

Result = TypeVar("Result")


class Panic(Exception):
    """What a library in Rust did not expect."""


def awaited(work: Callable[[], Result], progress: Progress) -> Result:
    future: Future[Result] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)
        except BaseException as panic:
            future.set_exception(Panic(str(panic)))

    thread = threading.Thread(target=copy_context().run, args=(run,), daemon=True)
    thread.start()
    waits = 0
    while wait([future], timeout=0.05).not_done:
        waits += 1
        progress(waits / (waits + 50))
    thread.join()
    return future.result()
