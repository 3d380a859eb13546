"""The line that says what a command is doing. A thread of its own keeps it alive, however long one step takes."""

import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout
from typing import Any

from tqdm import tqdm
from tqdm.contrib import DummyTqdmFile

from neuropro.engine.kernels import compiling
from neuropro.language import tr

FIRST_PAUSE, PAUSE = 0.5, 0.2  # seconds before the line is first drawn, and between drawings
LOG_PAUSE = 5  # between lines, where there is no terminal

_doing: tuple[str, float | None] = "", None


def show(activity: str = "", fraction: float | None = None) -> None:
    global _doing
    _doing = activity, fraction


@contextmanager
def stage(activity: str) -> Iterator[Callable[[float], None]]:
    """Gives what to call with the fraction that is done."""
    show(activity)
    try:
        yield lambda fraction: show(activity, fraction)
    finally:
        show()


def _text() -> tuple[str, float | None]:
    activity, fraction = (compiling.activity(), compiling.fraction()) if compiling.now else _doing
    activity = activity or tr("Working")
    return activity if fraction is None else f"{activity.rstrip('…')}: {fraction:.0%}", fraction


def _draw(terminal: Any, over: threading.Event) -> None:
    start = time.monotonic()
    if over.wait(FIRST_PAUSE):
        return
    with tqdm(total=1.0, file=terminal, leave=False, dynamic_ncols=True, bar_format="{desc}") as bar:
        while True:
            text, fraction = _text()
            bar.n, bar.desc = fraction or 0.0, f"{tqdm.format_interval(time.monotonic() - start)} {text}"
            bar.bar_format = "{desc}" if fraction is None else "{desc} |{bar:20}|"
            bar.refresh()
            if over.wait(PAUSE):
                return


def _log(file: Any, over: threading.Event) -> None:
    while not over.wait(LOG_PAUSE):
        print(_text()[0] + "\n", end="", file=file, flush=True)


@contextmanager
def watching() -> Iterator[None]:
    """Around a command. On a terminal, whatever it prints goes above the line."""
    over, on_terminal = threading.Event(), sys.stderr is not None and sys.stderr.isatty()
    thread = threading.Thread(target=_draw if on_terminal else _log, args=(sys.stderr, over), daemon=True)
    with ExitStack() as redirections:
        if on_terminal:
            redirections.enter_context(redirect_stderr(DummyTqdmFile(sys.stderr)))
            if sys.stdout.isatty():
                redirections.enter_context(redirect_stdout(DummyTqdmFile(sys.stdout)))
        thread.start()
        try:
            yield
        finally:
            over.set()
            thread.join()
