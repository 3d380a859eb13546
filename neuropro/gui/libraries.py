"""On Linux, Qt aborts without some system libraries, and blames the wrong one. So they are looked for first."""

import ctypes
import os
import sys

from neuropro.language import tr

ALWAYS = {
    "libGL.so.1": "libgl1",
    "libEGL.so.1": "libegl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libfontconfig.so.1": "libfontconfig1 fonts-dejavu-core",
    "libxkbcommon.so.0": "libxkbcommon0",
    "libdbus-1.so.3": "libdbus-1-3",
}
X11 = {
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def _on_x11(platform: str) -> bool:
    return (platform or ("wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb")).startswith("xcb")


def missing_packages(platform: str) -> list[str]:
    """For one of Qt's platforms; an empty name stands for the desktop's own."""
    libraries = ALWAYS | (X11 if _on_x11(platform) else {})
    return [package for library, package in libraries.items() if sys.platform == "linux" and not _loads(library)]


def advice(packages: list[str]) -> str:
    text = tr("NeuroPro's window needs some system libraries. On Debian or Ubuntu, install them with:")
    return f"{text}\n\n    sudo apt install {' '.join(packages)}"


def missing_libraries() -> str:
    """What the user must do before a window can open; empty if nothing."""
    platform = os.environ.get("QT_QPA_PLATFORM", "")
    if packages := missing_packages(platform):
        return advice(packages)
    if sys.platform == "linux" and _on_x11(platform) and not os.environ.get("DISPLAY"):
        return tr("There is no display to open a window on. For the command line, see neuropro --help.")
    return ""
