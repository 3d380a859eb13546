"""The preview of a file, where its reading can be corrected."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from neuropro import tables
from neuropro.export.sheets import TYPES
from neuropro.gui.dialogs.base import Dialog
from neuropro.gui.jobs import Task
from neuropro.gui.messages import explain
from neuropro.gui.widgets.controls import Choice, column, label, panel, row
from neuropro.gui.widgets.grid import Grid
from neuropro.gui.workspace import Workspace
from neuropro.language import phrase, tr
from neuropro.tables import ReadOptions, Table
from neuropro.tables.table import Reading

ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp1251": phrase("Cyrillic (Windows-1251)"),
    "cp866": phrase("Cyrillic (DOS 866)"),
    "koi8-r": phrase("Cyrillic (KOI8-R)"),
    "cp1252": phrase("Western (Windows-1252)"),
    "cp850": phrase("Western (DOS 850)"),
    "cp1250": phrase("Central European (Windows-1250)"),
    "cp852": phrase("Central European (DOS 852)"),
    "cp1257": phrase("Baltic (Windows-1257)"),
    "cp1253": phrase("Greek (Windows-1253)"),
    "cp1254": phrase("Turkish (Windows-1254)"),
    "gb18030": phrase("Chinese (GB18030)"),
    "cp932": phrase("Japanese (Shift JIS)"),
}
SEPARATORS = {
    ",": phrase("Comma"),
    ";": phrase("Semicolon"),
    "\t": phrase("Tab"),
    " ": phrase("Spaces"),
    "|": "|",
    tables.FIXED: phrase("Aligned columns"),
}
OPTIONS: dict[str, tuple[str, Mapping[Any, str]]] = {
    "member": (phrase("File in the archive"), {}),
    "sheet": (phrase("Sheet"), {}),
    "encoding": (phrase("Encoding"), ENCODINGS),
    "separator": (phrase("Separator"), SEPARATORS),
    "decimal": (phrase("Decimal mark"), {".": phrase("Point"), ",": phrase("Comma")}),
    "header": (phrase("Row with the names"), {0: phrase("None"), **{row: str(row) for row in range(1, 31)}}),
    "day_first": (phrase("Dates"), {True: phrase("Day first"), False: phrase("Month first")}),
}
_RENAMING = ("member", "sheet", "separator", "header", "encoding", "transpose")  # choices that may change the names


def _applies(name: str, reading: Reading) -> bool:
    """A format that states its names and types leaves fewer choices than text does."""
    if name in ("member", "sheet"):
        return True
    if name == "day_first":
        dated = bool(reading.table.notes) or any(kind.kind == "M" for kind in reading.table.frame.dtypes)
        return reading.options.day_first is not None or (dated and reading.options.header is not None)
    return getattr(reading.options, "header" if name == "decimal" else name) is not None


class OpeningDialog(Dialog):
    """`options` holds only what the user has chosen, since the whole file may show more than its first rows."""

    def __init__(
        self, workspace: Workspace, path: Path, options: ReadOptions, read: Callable[[ReadOptions], Table]
    ) -> None:
        super().__init__(workspace.window, tr("Open {file}").format(file=path.name), tr("Open"))
        self.workspace, self.path, self.options, self._read = workspace, path, options, read
        self.preview: Table | None = None
        self._task: Task | None = None
        self.choices = {name: Choice(changed=partial(self._choose, name)) for name in OPTIONS}
        self._boxes: dict[str, QWidget] = {}
        self._places = QGridLayout()
        self._places.setSpacing(10)
        for name, choice in self.choices.items():
            choice.setAccessibleName(tr(OPTIONS[name][0]))
            self._boxes[name] = panel(column(label(tr(OPTIONS[name][0]), "muted"), choice, spacing=3))
            self._boxes[name].setParent(self)
        self.grid, self.notes = Grid(numbered=True), label(look="caution", wrap=True)
        self.column = Choice(changed=lambda: self.grid.selectColumn(self.column.currentIndex()))
        self.type = Choice({kind: tr(TYPES[kind]) for kind in tables.KINDS}, self._retype)
        self.grid.selectionModel().currentColumnChanged.connect(self._show_type)
        self.transpose = self._switch("transpose", tr("Transpose: each row of the file is a field"))
        self.skip_hidden = self._switch("skip_hidden", tr("Leave out the hidden rows"))
        self.skip_hidden.setVisible(options.skip_hidden)
        self.body.addLayout(self._places)
        self.body.addLayout(row(self.transpose, self.skip_hidden, None, spacing=24))
        self.body.addWidget(self.grid, 1)
        hint = label(tr("The first rows, as they will be read."), "muted")
        self.body.addLayout(row(label(tr("Column")), self.column, label(tr("Type")), self.type, None, hint))
        self.body.addWidget(self.notes)
        room = self.screen().availableSize()
        self.resize(min(960, room.width() - 40), min(600, room.height() - 70))
        self._offer(None)
        self._look()
        self.ok.setFocus()

    def _switch(self, name: str, text: str) -> QCheckBox:
        box = QCheckBox(text, self)
        box.setChecked(getattr(self.options, name))
        box.toggled.connect(partial(self._change, name))
        return box

    def _look(self) -> None:
        if self._task:
            self._task.cancel()
        work = partial(tables.preview, self.path, self.options)
        self._task = self.workspace.workers.call(work, self._show, self._refuse)

    def _offer(self, reading: Reading | None) -> None:
        """Without a reading, every choice is offered, because any of them may be the cure."""
        shown = 0
        for name, choice in self.choices.items():
            given, found = getattr(self.options, name), getattr(reading.options, name) if reading else None
            texts = {value: tr(text) for value, text in OPTIONS[name][1].items()}
            if name in ("member", "sheet"):
                parts = getattr(reading, f"{name}s") if reading else filter(None, choice.values)
                texts = {part: part for part in parts}
            guess = tr("Automatic: {value}").format(value=texts.get(found, found))
            choice.offer({None: guess if given is None and found is not None else tr("Automatic"), **texts})
            choice.set_value(given)
            wanted = len(texts) > 1 and (reading is None or _applies(name, reading))
            self._places.removeWidget(self._boxes[name])
            self._boxes[name].setVisible(wanted)
            if wanted:
                self._places.addWidget(self._boxes[name], *divmod(shown, 3))
                shown += 1
        for place in range(3):
            self._places.setColumnStretch(place, 1)

    def _show(self, reading: Reading) -> None:
        self.preview, frame = reading.table, reading.table.frame
        names = [f"{name}\n{tr(TYPES[tables.kind_of(frame[name])])}" for name in frame.columns]
        self.grid.show_frame(frame.set_axis(names, axis=1))
        self.column.offer({name: name for name in frame.columns})
        self.notes.setText("\n".join(reading.table.notes[:8])[:900])
        self.problem.clear()
        self.skip_hidden.setVisible(self.options.skip_hidden or reading.hidden_rows > 0)
        self._offer(reading)
        self._show_type()

    def _refuse(self, error: Exception) -> None:
        self.problem.setText(explain(error))
        self._offer(None)
        if not self.options.types:  # a refused type is taken back in the columns that are still shown
            self.preview = None
            self.grid.show_frame(self.grid.cells.frame.iloc[:0, :0])
            self.column.offer({})

    def _choose(self, name: str) -> None:
        self._change(name, self.choices[name].value())

    def _change(self, name: str, value: Any) -> None:
        self.options = replace(self.options, **{name: value})
        if name in _RENAMING:
            self.options = replace(self.options, types={})
        if name in ("member", "transpose"):
            self.options = replace(self.options, header=None, sheet=None if name == "member" else self.options.sheet)
        self._look()

    def _show_type(self) -> None:
        if self.preview and self.column.values:
            if (place := self.grid.currentIndex().column()) >= 0:
                self.column.set_value(self.preview.frame.columns[place])
            self.type.set_value(tables.kind_of(self.preview.frame[self.column.value()]))

    def _retype(self) -> None:
        if self.column.values:
            self.options = replace(self.options, types={**self.options.types, self.column.value(): self.type.value()})
            self._look()

    def answer(self) -> Table:
        return self._read(self.options)

    def done(self, result: int) -> None:
        if self._task:
            self._task.cancel()
        super().done(result)
