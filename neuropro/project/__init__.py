"""Tables, networks and history; the project file; and the operations that the application and the commands share."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from neuropro.project.job import Job
    from neuropro.project.project import Project
    from neuropro.project.study import Study

__all__ = ["Job", "Project", "Study"]


def __getattr__(name: str) -> Any:
    """On first use, so that the command line's help can list the export formats without loading pandas."""
    if name not in __all__:
        raise AttributeError(name)
    return getattr(import_module(f"{__name__}.{name.lower()}"), name)
