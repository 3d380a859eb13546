"""Forms that follow from a settings dataclass, and numbers typed with a decimal comma or point."""

import dataclasses
import math
import re
from collections.abc import Callable, Sequence
from types import NoneType, UnionType
from typing import Any, Generic, TypeVar, get_args, get_origin, get_type_hints

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QCheckBox, QFormLayout, QLineEdit, QSpinBox, QWidget

from neuropro.engine.settings import About, Settings, described
from neuropro.errors import UserError
from neuropro.gui.widgets.controls import Choice, label, literal, tooltip
from neuropro.language import localized, tr

S = TypeVar("S", bound=Settings)


def parse(text: str, hint: Any, caption: str) -> Any:
    """Typed text as a value of this type. The items of a tuple stand apart by spaces; inner tuples, by semicolons."""
    text = text.strip()
    if get_origin(hint) is UnionType:
        return parse(text, get_args(hint)[0], caption) if text else None
    if get_origin(hint) is tuple:
        item = get_args(hint)[0]
        between = ";" if get_origin(item) is tuple else r"[\s;,]+" if item is int else r",?[\s;]+"
        return tuple(parse(part, item, caption) for part in re.split(between, text) if part.strip())
    if hint is str:
        return text
    try:
        value = float("".join(text.split()).replace(",", ".").replace("−", "-"))
    except ValueError:
        value = math.nan
    if not math.isfinite(value) or (hint is int and value % 1):
        raise UserError(tr("“{text}” is not a possible value of {name}.").format(text=text, name=caption))
    return hint(value)


def spell(value: Any) -> str:
    if isinstance(value, tuple):
        return ("; " if value and isinstance(value[0], tuple) else " ").join(map(spell, value))
    if isinstance(value, float):
        return localized(repr(float(value)).removesuffix(".0"))
    return "" if value is None else str(value)


def form_layout() -> QFormLayout:
    layout = QFormLayout()
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setHorizontalSpacing(12)
    layout.setVerticalSpacing(8)
    layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    layout.setRowWrapPolicy(QFormLayout.RowWrapPolicy.WrapLongRows)
    return layout


def add_field(layout: QFormLayout, caption: str, editor: QWidget, tip: str = "", at: int = -1) -> None:
    editor.setAccessibleName(caption)
    if tip:
        editor.setToolTip(tooltip(tip))
    title = label(caption, tip=tip)
    editor.ensurePolished()
    title.setMinimumHeight(editor.sizeHint().height())  # level with the editor's text
    layout.insertRow(at, title, editor)


class Form(QWidget, Generic[S]):
    """An editor for each described field, or for those that are named."""

    edited = Signal()

    def __init__(self, settings: S, names: Sequence[str] | None = None, blank: str = "") -> None:
        super().__init__()
        self.editors: dict[str, QWidget] = {}
        self._access: dict[str, tuple[Callable[[], Any], Callable[[Any], object]]] = {}
        self.rows, hints = form_layout(), get_type_hints(type(settings))
        self.setLayout(self.rows)
        for name, about in described(settings).items():
            if names is None or name in names:
                self._add(name, about, hints[name], blank or tr("automatic"))
        self.edited.connect(self._show_relevant)
        self.set_value(settings)

    def _add(self, name: str, about: About, hint: Any, blank: str) -> None:
        caption, editor = tr(about.label), QWidget()
        if hint is bool:
            editor = box = QCheckBox(literal(caption))
            box.clicked.connect(self.edited)
            self._access[name] = box.isChecked, box.setChecked
        elif about.choices is not None and get_origin(hint) is not tuple:
            optional = {None: blank} if NoneType in get_args(hint) else {}
            editor = choice = Choice({**optional, **{key: tr(text) for key, text in about.choices.items()}})
            choice.currentIndexChanged.connect(self.edited)
            self._access[name] = choice.value, choice.set_value
        elif hint is int and about.low is not None and about.high is not None:
            editor = spin = QSpinBox(minimum=int(about.low), maximum=int(min(about.high, 2**31 - 1)))
            spin.valueChanged.connect(self.edited)
            self._access[name] = spin.value, spin.setValue
        else:
            editor = line = QLineEdit(placeholderText=blank if NoneType in get_args(hint) else "")
            line.textEdited.connect(self.edited)
            self._access[name] = lambda: parse(line.text(), hint, caption), lambda value: line.setText(spell(value))
        self.editors[name] = editor
        if hint is bool:
            editor.setToolTip(tooltip(tr(about.tip)))
            self.rows.addRow(editor)
        else:
            add_field(self.rows, caption, editor, tr(about.tip))

    def set_value(self, settings: S) -> None:
        self._settings = settings
        with QSignalBlocker(self):
            for name, (_, put) in self._access.items():
                put(getattr(settings, name))
        self._show_relevant()

    def _show_relevant(self) -> None:
        for name, about in described(self._settings).items():
            if about.only_with and {name, about.only_with[0]} <= self.editors.keys():
                choice, *values = about.only_with
                chosen, _ = self._access[choice]
                self.rows.setRowVisible(self.editors[name], chosen() in values)

    def value(self) -> S:
        """Raises UserError for what cannot be."""
        return dataclasses.replace(self._settings, **{name: get() for name, (get, _) in self._access.items()})
