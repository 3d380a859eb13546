"""An operation on a network, from its start until the project commits it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from neuropro.engine.network import Network, Progress, Work
from neuropro.project.contents import Step


@dataclass(eq=False)
class Job:
    """An operation on a copy of a network. Any thread may loop over it; nothing changes until it is committed."""

    operation: str
    name: str
    table: str  # of a network that is being created; otherwise empty
    arguments: Mapping[str, Any]
    work: Work
    subject: Network | None  # None for a network that is being created
    history: tuple[Step, ...]  # the project's, when the job began
    latest: tuple[int, Progress] | None = None  # the number of reports so far, and the last
    finished: bool = False

    def __iter__(self) -> Iterator[Progress]:
        for number, progress in enumerate(self.work, 1):
            self.latest = number, progress
            yield progress
        self.finished = True

    def step(self, name: str, reports: int | None) -> Step:
        """The call that does it again. A created network got this `name`; with `reports`, it was stopped there."""
        options = dict(self.arguments) if self.subject else {"table": self.table, **self.arguments}
        if reports is not None:
            options["reports"] = reports
        return Step("run", (self.operation, self.name if self.subject else name), options)
