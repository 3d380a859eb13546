"""The inputs of one case, to type, choose or slide."""

import math
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial

import numpy as np
from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QLabel, QLineEdit, QSlider

from neuropro.engine.analysis.pictures import pixel_places
from neuropro.engine.data.coding import Code, NumberCode, StateCode
from neuropro.errors import UserError
from neuropro.formula import Caption, Case
from neuropro.gui.widgets.controls import Choice, clear, column, label, row, shortened
from neuropro.gui.widgets.form import parse, spell
from neuropro.gui.widgets.pixels import PixelInput
from neuropro.language import tr

STEPS = 400
PAD_WIDTH, LARGEST_PIXEL = 250, 40


class _Slider(QSlider):
    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # the wheel scrolls the form, and must not change a value on its way


class NumberInput:
    def __init__(self, code: NumberCode, changed: Callable[[], object]) -> None:
        self.code, self._changed = code, changed
        self.editor, self.slider = QLineEdit(placeholderText=tr("gap")), _Slider(Qt.Orientation.Horizontal)
        self.editor.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.editor.textEdited.connect(self._typed)
        self.slider.setRange(0, STEPS)
        self.slider.setPageStep(STEPS // 10)
        self.slider.setAccessibleName(code.name)
        self.slider.setToolTip(f"{spell(code.low)} … {spell(code.high)}")
        self.slider.valueChanged.connect(self._slid)

    def value(self) -> float | None:
        value: float | None = parse(self.editor.text(), float | None, self.code.name)
        return value

    def set_value(self, value: float | str | None) -> None:
        self.editor.setText(spell(value))
        self.editor.setCursorPosition(0)
        self._place_slider()

    def _place_slider(self) -> None:
        value = self.value()
        share = ((self.code.fill if value is None else value) - self.code.low) / self.code.range
        with QSignalBlocker(self.slider):
            self.slider.setValue(round(STEPS * min(max(share, 0), 1)))

    def _typed(self) -> None:
        with suppress(UserError):  # the window says what is wrong
            self._place_slider()
        self._changed()

    def _slid(self, step: int) -> None:
        code = self.code
        value = round(code.low + code.range * step / STEPS, -math.floor(math.log10(code.range / STEPS)))
        self.editor.setText(spell(min(max(value, code.low), code.high)))
        self._changed()


class StateInput:
    slider = None

    def __init__(self, code: StateCode, caption: Caption, changed: Callable[[], object]) -> None:
        self.editor = Choice({**{state: caption.meaning(state) for state in code.states}, None: tr("(gap)")}, changed)
        self.value, self.set_value = self.editor.value, self.editor.set_value


class CaseForm(QFrame):
    edited = Signal(str)  # the field's name

    def __init__(self) -> None:
        super().__init__()
        self.inputs: dict[str, NumberInput | StateInput | PixelInput] = {}
        self.flags: dict[str, QLabel] = {}
        self._rows = column(spacing=3)
        self.setLayout(self._rows)

    def offer(self, codes: Sequence[Code], captions: Callable[[str], Caption]) -> None:
        clear(self._rows)
        self.inputs, self.flags = {}, {}
        places = pixel_places([code.name for code in codes])
        if places is None:
            self._add_fields(codes, captions)
        else:
            self._add_pixels(codes, places)
        self.show_flags({})

    def _add_pixels(self, codes: Sequence[Code], places: np.ndarray) -> None:
        pad, side = QGridLayout(), min(PAD_WIDTH // int(places[:, 1].max() + 1) - 1, LARGEST_PIXEL)
        pad.setSpacing(1)
        for code, (line, place) in zip(codes, places.tolist(), strict=True):
            self.inputs[code.name] = pixel = PixelInput(code, max(side, 4), partial(self.edited.emit, code.name))
            pad.addWidget(pixel, line, place)
        self._rows.addLayout(row(pad, None))
        self._rows.addWidget(label(tr("Click a pixel to change it."), "muted", wrap=True))

    def _add_fields(self, codes: Sequence[Code], captions: Callable[[str], Caption]) -> None:
        for code in codes:
            changed, described = partial(self.edited.emit, code.name), captions(code.name)
            editor = (
                NumberInput(code, changed) if isinstance(code, NumberCode) else StateInput(code, described, changed)
            )
            editor.editor.setAccessibleName(code.name)
            editor.editor.setFixedWidth(112)
            caption = label(shortened(described.title(code.name), 60), tip=described.title(code.name))
            caption.setMinimumWidth(1)
            self.inputs[code.name], self.flags[code.name] = editor, label("", "caution")
            self._rows.addLayout(row(caption, None, editor.editor))
            for part in filter(None, (editor.slider, self.flags[code.name])):
                self._rows.addWidget(part)
            self._rows.addSpacing(3)

    def value(self) -> Case:
        return {name: editor.value() for name, editor in self.inputs.items()}

    def set_value(self, case: Case) -> None:
        for name, editor in self.inputs.items():
            editor.set_value(case[name])

    def show_flags(self, flags: Mapping[str, str]) -> None:
        for name, flag in self.flags.items():
            flag.setText(flags.get(name, ""))
            flag.setVisible(name in flags)
