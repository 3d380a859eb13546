"""The project: the one entry point for every change, each of which is one undo step and one line of history."""

from collections.abc import Container, Mapping
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from neuropro import tables
from neuropro.engine.course import RECORDED, recorded
from neuropro.engine.data.split import Role
from neuropro.engine.legend import Legend
from neuropro.engine.network import Network
from neuropro.engine.series import Windows, window_table
from neuropro.errors import UserError
from neuropro.export import nnet
from neuropro.language import phrase, tr
from neuropro.project.changes import Change
from neuropro.project.contents import Contents, Entry, Step, free_name
from neuropro.project.history import checksum, has_checksum
from neuropro.project.job import Job
from neuropro.project.journal import Journal
from neuropro.project.operations import OPERATIONS, operation_named
from neuropro.project.renaming import following_rename
from neuropro.project.study import Study
from neuropro.tables import ReadOptions, Table, edits


def check_name(name: str, taken: Container[str], present: str | None = None) -> None:
    if not name.strip():
        raise UserError(tr("Give a name."))
    if name != present and name in taken:
        raise UserError(tr("The name “{name}” is already in use.").format(name=name))


class Project(Journal):
    """Tables and named networks, one of which is active, with their history and undo.

    Change it through its methods; `run` performs any operation on a network. Question a network through `study`.
    """

    def __init__(self, contents: Contents | None = None, path: Path | None = None) -> None:
        super().__init__(contents, path)
        self._studies: dict[str, Study] = {}

    def _apply(self, change: Change, inverses: list[Change]) -> None:
        super()._apply(change, inverses)
        # A large table is edited on a worker's thread, while the interface may be asking for a study.
        self._studies = {name: study for name, study in self._studies.copy().items() if name in self.contents.entries}

    # Looking

    @property
    def tables(self) -> Mapping[str, Table]:
        return self.contents.tables

    @property
    def networks(self) -> dict[str, Network]:
        return {name: entry.network for name, entry in self.contents.entries.items()}

    @property
    def active(self) -> str | None:
        return self.contents.active

    def table(self, name: str) -> Table:
        if name not in self.tables:
            raise UserError(tr("The project has no table “{name}”.").format(name=name))
        return self.tables[name]

    def table_of(self, network: str) -> str:
        """The name of the table that a network learns from; empty if the project does not hold it."""
        return self.contents.entries[self.study(network).name].table

    def study(self, name: str | None = None) -> Study:
        """The named network, or the active one. It is the same object for as long as nothing in it changes."""
        name = name or self.active
        if name is None:
            raise UserError(tr("The project has no network."))
        if name not in self.contents.entries:
            message = tr("The project has no network “{name}”. It has: {names}.")
            raise UserError(message.format(name=name, names=", ".join(self.contents.entries)))
        entry, study = self.contents.entries[name], self._studies.get(name)
        holdout = self.tables.get(entry.network.design.rows.holdout_table or "")
        external = tuple(self.tables[table] for table in entry.network.record.external if table in self.tables)
        parts = (entry.network, self.tables.get(entry.table), holdout, external)
        if study is None or (study.network, study.table, study.holdout_table, study.external_tables) != parts:
            study = self._studies[name] = Study(name, *parts)
        return study

    def forget_studies(self) -> None:
        """For when the language has changed: a study keeps its remarks in the one in which it first made them."""
        self._studies = {}

    def activate(self, name: str) -> None:
        self.contents = replace(self.contents, active=self.study(name).name)
        self._notify()

    # Tables

    def open_table(
        self,
        path: str | Path,
        options: ReadOptions | None = None,
        *,
        name: str | None = None,
        expect: int | None = None,
    ) -> str:
        """`expect` is the checksum that a replayed history needs the table to have."""
        return self.add_table(_read(path, options, expect), name)

    def add_table(self, table: Table, name: str | None = None, *, step: Step | None = None) -> str:
        """Returns the name that it got. `step` says how the table can be made again, if not from its file."""
        name = free_name(name or table.name or tr("Table"), self.tables)
        if step is None and table.source is not None:
            step = Step("open_table", (str(table.source), table.options), {"name": name, "expect": checksum(table)})
        step = step or Step("add_table", (table, name))
        self._record(phrase("Add a table"), step, {name: replace(table, name=name)})
        return name

    def make_windows(self, table: str, column: str, windows: Windows, name: str | None = None) -> str:
        """Add a table of windows over one column of a series. Returns the name that it got."""
        made = tables.from_frame(window_table(self.table(table).frame, column, windows))
        name = free_name(name or tr("Windows of {name}").format(name=column), self.tables)
        return self.add_table(made, name, step=Step("make_windows", (table, column, windows, name)))

    def import_nnet(self, path: str | Path, table: str | None = None, name: str | None = None) -> Study:
        """`table` holds its patterns, inputs and then outputs. Without one, it gets an empty table to type into."""
        text, stem = nnet.read(path), Path(path).stem
        table = table or self.add_table(tables.from_frame(nnet.blank_patterns(text)), stem)
        return self.run("import_nnet", name or stem, table=table, text=text)

    def reload_table(self, name: str, fresh: Table | None = None, *, expect: int | None = None) -> None:
        """Read the source file again, or take `fresh` as what it now holds. Rows keep their sides of every split."""
        old = self.table(name)
        if fresh is None:
            if old.source is None:
                raise UserError(tr("Table “{name}” did not come from a file.").format(name=name))
            fresh = _read(old.source, old.options, expect)
        step = Step("reload_table", (name,), {"expect": checksum(fresh)})
        self._record(phrase("Reload a table"), step, {name: replace(tables.reloaded(old, fresh), name=name)})

    def edit_table(self, name: str, edit: str, *arguments: Any) -> None:
        """`edit` names a function of `neuropro.tables.edits`. Networks follow a column that is renamed."""
        before, entries = self.table(name), self.contents.entries
        if not callable(getattr(edits, edit, None)):
            raise UserError(tr("There is no edit “{name}”.").format(name=edit))
        changes = {name: getattr(edits, edit)(before, *arguments)}
        if edit == "rename_column":
            old, new = (table.frame.columns[arguments[0]] for table in (before, changes[name].table))
            others, entries = following_rename(self.contents, name, old, new)
            changes |= others
        made = {table: partial(_made_already, change) for table, change in changes.items()}
        self._record(phrase("Edit a table"), Step("edit_table", (name, edit, *arguments)), made, entries=entries)

    def rename_table(self, old: str, new: str) -> None:
        table = self.table(old)
        check_name(new, self.tables, old)
        entries = {}
        for name, entry in self.contents.entries.items():
            network, rows = entry.network, entry.network.design.rows
            if rows.holdout_table == old:
                network = replace(network, design=replace(network.design, rows=replace(rows, holdout_table=new)))
            if old in network.record.external:
                network = network.noting(external=tuple(new if t == old else t for t in network.record.external))
            entries[name] = Entry(network, new if entry.table == old else entry.table)
        changed = {old: None, new: replace(table, name=new)}
        self._record(phrase("Rename a table"), Step("rename_table", (old, new)), changed, entries=entries)

    def delete_table(self, name: str) -> None:
        """Its networks stay, and can still predict; a later table of the same name is not theirs."""
        self.table(name)
        entries = {
            key: Entry(entry.network, "") if entry.table == name else entry
            for key, entry in self.contents.entries.items()
        }
        self._record(phrase("Delete a table"), Step("delete_table", (name,)), {name: None}, entries=entries)

    # Networks

    def start(self, operation: str, name: str | None = None, /, table: str | None = None, **arguments: Any) -> Job:
        """Prepare one of `OPERATIONS`. One that creates a network takes its name and its table; others, which one."""
        known, history = operation_named(operation, arguments), self.contents.history
        if known.creates:
            table = table or next(iter(self.tables), "")
            work = known.work(self.table(table).frame, **arguments)
            return Job(operation, name or tr("Network"), table, arguments, work, None, history)
        study = self.study(name)
        if obstacle := known.obstacle(study.network):
            raise UserError(obstacle)
        work = known.work(study, **arguments)
        work = recorded(work, operation, study.network) if operation in RECORDED else work
        return Job(operation, study.name, "", arguments, work, study.network, history)

    def commit(self, job: Job) -> str | None:
        """Keep the job's latest network, also if it is still running. Returns the network's name.

        Nothing is kept if the job has reported nothing, or if its network or table has gone or been replaced meanwhile.
        """
        finished, latest, entries = job.finished, job.latest, self.contents.entries  # its thread may still be at work
        name = self._destination(job)
        if latest is None or name is None or latest[1].network is job.subject:
            return None
        reports, progress = latest
        step = job.step(name, None if finished else reports)
        # The job worked on the project as it was when it started, so that is its place in the history.
        history, at = self.contents.history, len(job.history)
        at = at if history[:at] == job.history else len(history)
        network = progress.network.succeeding(job.subject) if job.subject else progress.network
        table = self.table_of(name) if job.subject else job.table
        entries = {**entries, name: Entry(_with_legend(network, job.subject, self.tables.get(table)), table)}
        self._record(OPERATIONS[job.operation].title, step, at=at, entries=entries, active=name)
        return name

    def _destination(self, job: Job) -> str | None:
        """The name for a job's result: its subject's present one, or a free one. None if it has no place any more."""
        if job.subject is None:
            return free_name(job.name, self.networks) if job.table in self.tables else None
        return next((name for name, network in self.networks.items() if network is job.subject), None)

    def run(self, operation: str, name: str | None = None, /, reports: int | None = None, **arguments: Any) -> Study:
        """Start, finish and commit. With `reports`, stop after so many, just as Stop once did."""
        job = self.start(operation, name, **arguments)
        for _ in islice(job, reports):
            pass
        return self.study(self.commit(job) or name)

    def keep_test(self, table: Table, name: str | None = None) -> Study:
        """Test a network on an external table from now on. The table joins the project, unless it is there already."""
        study = self.study(name)
        if not any(Role.NEW in output.statistics for output in study.test(table).outputs):
            raise UserError(tr("The table has no new rows with known outputs, so it is no external test."))
        copies = (other.name for other in self.tables.values() if other.frame.equals(table.frame))
        names = (*(other.name for other in study.external_tables), next(copies, None) or self.add_table(table))
        kept = tuple(dict.fromkeys(names))
        return study if kept == study.network.record.external else self.run("set_external", study.name, tables=kept)

    def forget_test(self, table: str, name: str | None = None) -> Study:
        """The table stays in the project."""
        others = (other.name for other in self.study(name).external_tables if other.name != table)
        return self.run("set_external", name, tables=tuple(others))

    def copy_network(self, name: str, new: str | None = None) -> str:
        new = free_name(new or tr("{name} (copy)").format(name=name), self.contents.entries)
        entry = Entry(replace(self.study(name).network), self.table_of(name))
        self._record(
            phrase("Copy a network"),
            Step("copy_network", (name, new)),
            entries={**self.contents.entries, new: entry},
            active=new,
        )
        return new

    def rename_network(self, old: str, new: str) -> None:
        old = self.study(old).name
        check_name(new, self.contents.entries, old)
        renamed, step = self.contents.with_network_renamed(old, new), Step("rename_network", (old, new))
        self._record(phrase("Rename a network"), step, entries=renamed.entries, active=renamed.active)

    def delete_network(self, name: str) -> None:
        self.study(name)
        entries = {key: entry for key, entry in self.contents.entries.items() if key != name}
        active = self.active if self.active in entries else next(reversed(entries), None)
        self._record(phrase("Delete a network"), Step("delete_network", (name,)), entries=entries, active=active)


def _with_legend(network: Network, earlier: Network | None, table: Table | None) -> Network:
    """A network keeps the formulas and the filter of the data that it learned from, whatever becomes of its table."""
    legend = (earlier or network).legend
    derives = table and (table.options.compute or table.options.where or legend.computed or legend.where)
    if table and derives and not Study("", network, table).data_changed:
        legend = Legend.of(table, [field.name for field in network.design.fields])
    return network if legend == network.legend else replace(network, legend=legend)


def _made_already(change: edits.Change, _: Table) -> edits.Change:
    return change


def _read(path: str | Path, options: ReadOptions | None, expect: int | None) -> Table:
    table = tables.read(path, options or ReadOptions())
    if expect is not None and not has_checksum(table, expect):
        message = tr("{path} has changed since this history was made. To run on the new data, delete “expect=…”.")
        raise UserError(message.format(path=path))
    return table
