"""Printing: notes, tables, JSON, and the progress of long work."""

import json
import sys
from collections.abc import Iterable, Sequence
from typing import Any

from neuropro.cli import status
from neuropro.engine.network import Progress
from neuropro.language import tr
from neuropro.project import Job, Project


def note(*lines: str) -> None:
    for line in lines:
        print(line, file=sys.stderr, flush=True)


def print_columns(lines: Iterable[Sequence[object]]) -> None:
    cells = [[str(cell) for cell in line] for line in lines]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for line in cells:
        print("  ".join(cell.ljust(width) for cell, width in zip(line, widths, strict=True)).rstrip())


def print_json(value: Any) -> None:
    """What is not a number is null, as JSON has no NaN."""
    print(json.dumps(json.loads(json.dumps(value), parse_constant=lambda _: None), ensure_ascii=False))


def _activity(progress: Progress) -> str:
    """With the counters, where the fraction that is done is unknown."""
    if progress.fraction is not None:
        return progress.activity
    record = progress.network.record
    line = tr("{activity}: cycles {cycles}, solved {solved} of {rows}, weights {weights}")
    tally, weights = progress.training or record.training, progress.network.model.size.weights
    return line.format(
        activity=progress.activity, cycles=record.cycles, solved=tally.solved, rows=tally.rows, weights=weights
    )


def _follow(job: Job) -> None:
    try:
        for progress in job:
            status.show(_activity(progress), progress.fraction)
    except KeyboardInterrupt:
        if job.latest is None:
            raise
    finally:
        status.show()
    if not job.finished:
        note(tr("Stopped; the best network so far is kept."))
    elif job.latest and job.latest[1].note:
        note(job.latest[1].note)


def run(project: Project, operation: str, name: str | None, **how: Any) -> bool:
    """Show an operation's progress, and commit it. False if Ctrl-C ended it, which leaves the best network so far."""
    job = project.start(operation, name, **how)
    _follow(job)
    project.commit(job)
    return job.finished
