"""What the application remembers between runs."""

import os
from pathlib import Path
from typing import Any

from PySide6.QtCore import QSettings, QStandardPaths

RECENT = 8


def folder() -> Path:
    """Holds the preferences and the autosaved work. NEUROPRO_HOME moves it, for a portable copy."""
    usual = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericDataLocation)
    return Path(os.environ.get("NEUROPRO_HOME") or Path(usual) / "NeuroPro")


def _store() -> QSettings:
    return QSettings(str(folder() / "preferences.ini"), QSettings.Format.IniFormat)


def get(key: str, default: Any = None) -> Any:
    return _store().value(key, default)


def put(key: str, value: Any) -> None:
    _store().setValue(key, value)


def recent_files() -> list[Path]:
    return [Path(line) for line in str(get("recent", "")).splitlines()]


def remember_file(path: Path) -> None:
    paths = list(dict.fromkeys([path.absolute(), *recent_files()]))
    put("recent", "\n".join(map(str, paths[:RECENT])))
