"""Tables, networks and history; the project file; and the operations that the application and the commands share."""

from neuropro.project.project import Job, Project
from neuropro.project.study import Study

__all__ = ["Job", "Project", "Study"]
