"""Standard output and standard error, as a command needs them."""

import errno
import io
import sys
from typing import Any

_READER_GONE = (errno.EPIPE, errno.EINVAL)  # Windows reports a closed pipe as an invalid argument


class _Pipe(io.FileIO):
    """Drops what is written once its reader has gone, as `| head` does, so that the command still ends its work."""

    def write(self, data: Any) -> int:
        try:
            return super().write(data)
        except OSError as error:
            if error.errno not in _READER_GONE:
                raise
            return len(data)


def prepare_streams() -> None:
    """Redirected text is UTF-8: Windows would use a code page that lacks many letters."""
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is not None and stream is getattr(sys, f"__{name}__") and not stream.isatty():
            pipe = io.BufferedWriter(_Pipe(stream.fileno(), "w", closefd=False))
            setattr(sys, name, io.TextIOWrapper(pipe, "utf-8", "replace", line_buffering=True))
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
