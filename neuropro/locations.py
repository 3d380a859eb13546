"""Where the folders that ship with the program are, and the one that it keeps for itself."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel holds these folders inside the package; a checkout holds them beside it.
_ROOT = _PACKAGE if (_PACKAGE / "resources").is_dir() else _PACKAGE.parent

RESOURCES = _ROOT / "resources"
SAMPLES = _ROOT / "sample_data"
DOCS = _ROOT / "docs"


def cache_folder() -> Path:
    """The user's own, for what can be made again at any time."""
    from platformdirs import user_cache_path

    return user_cache_path("NeuroPro", appauthor=False)
