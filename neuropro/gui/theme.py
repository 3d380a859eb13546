"""The light and dark looks. Widgets read them when they are made; a change of theme makes the widgets anew."""

from dataclasses import dataclass
from functools import cache

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import QColor, QIcon, QPalette, QPixmap
from PySide6.QtWidgets import QApplication

from neuropro.export.scene import Palette
from neuropro.language import phrase
from neuropro.locations import RESOURCES

THEMES = {"system": phrase("As the system"), "light": phrase("Light"), "dark": phrase("Dark")}
ICONS = RESOURCES / "icons"


@dataclass(frozen=True)
class Colours:
    window: str
    base: str
    stripe: str
    line: str
    grid: str
    text: str
    muted: str
    faint: str
    accent: str
    button: str  # an accent that white text can stand on
    tint: str
    red: str
    green: str
    amber: str
    violet: str
    spare: tuple[str, ...]  # for the classes of a plot that has many

    @property
    def series(self) -> tuple[str, ...]:
        """For the curves of one plot."""
        return self.accent, self.amber, self.green, self.violet, self.red, *self.spare, self.text


LIGHT = Colours(
    window="#f3f4f7",
    base="#ffffff",
    stripe="#f8f9fb",
    line="#d9dde5",
    grid="#eceef2",
    text="#1b2230",
    muted="#5c6677",
    faint="#a3aab7",
    accent="#2458d3",
    button="#2f62d9",
    tint="#e2ebfd",
    red="#c62f2f",
    green="#17803d",
    amber="#bd6500",
    violet="#8347c9",
    spare=("#14b3c4", "#ec6fbb", "#a9ad12", "#8a8f99"),
)
DARK = Colours(
    window="#191c22",
    base="#22262e",
    stripe="#272c35",
    line="#3a414e",
    grid="#30353f",
    text="#e6e9ef",
    muted="#a0a9b9",
    faint="#636c7c",
    accent="#7fa9ff",
    button="#3a6ee0",
    tint="#2b3b5c",
    red="#ff8585",
    green="#62d08c",
    amber="#f3b04e",
    violet="#c39bf5",
    spare=("#12b5b5", "#e052b0", "#e3e84a", "#a1785a"),
)

_current = LIGHT


def colours() -> Colours:
    return _current


def palette() -> Palette:
    """The colours of plots."""
    now = _current
    parts = {"main": now.accent, "second": now.amber, "good": now.green, "bad": now.red, "other": now.violet}
    return Palette(now.base, parts | {"text": now.text, "muted": now.muted, "faint": now.faint}, now.series)


def apply(name: str) -> None:
    """`name` is a key of THEMES."""
    global _current
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    hints = application.styleHints()
    # This colours the title bar, where the platform can; the palette does the rest everywhere.
    hints.setColorScheme({"light": Qt.ColorScheme.Light, "dark": Qt.ColorScheme.Dark}.get(name, Qt.ColorScheme.Unknown))
    chosen = DARK if name == "dark" or (name != "light" and hints.colorScheme() == Qt.ColorScheme.Dark) else LIGHT
    if chosen is _current and application.styleSheet():
        return
    if not application.styleSheet():
        application.setStyle("Fusion")
    _current = chosen
    application.setPalette(_palette(chosen))
    sheet = (RESOURCES / "style.qss").read_text(encoding="utf-8")
    size = application.font().pointSizeF()
    fonts = {"large": f"{size * 1.3:.1f}pt", "huge": f"{size * 2.2:.1f}pt"}
    for key, value in {**vars(chosen), **fonts, "icons": ICONS.as_posix()}.items():
        sheet = sheet.replace(f"@{key}", str(value))
    application.setStyleSheet(sheet)


def _palette(scheme: Colours) -> QPalette:
    palette, role = QPalette(QColor(scheme.base), QColor(scheme.window)), QPalette.ColorRole
    texts = (role.WindowText, role.Text, role.ButtonText, role.ToolTipText, role.HighlightedText)
    for colour, roles in (
        (scheme.text, texts),
        (scheme.base, (role.Base, role.ToolTipBase)),
        (scheme.stripe, (role.AlternateBase,)),
        (scheme.tint, (role.Highlight,)),
        (scheme.accent, (role.Link, role.LinkVisited, role.Accent)),
        (scheme.muted, (role.PlaceholderText,)),
    ):
        for part in roles:
            palette.setColor(part, QColor(colour))
    for part in texts:
        palette.setColor(QPalette.ColorGroup.Disabled, part, QColor(scheme.faint))
    return palette


def icon(name: str, colour: str | None = None) -> QIcon:
    """A file of resources/icons, with `currentColor` in the theme's colour or the given one."""
    return _icon(name, colour or _current.muted, _current.faint) if name else QIcon()


@cache
def _icon(name: str, colour: str, disabled: str) -> QIcon:
    drawing, result = (ICONS / f"{name}.svg").read_text(encoding="utf-8"), QIcon()
    small = round(18 * QApplication.primaryScreen().devicePixelRatio())
    for mode, tint, sizes in ((QIcon.Mode.Normal, colour, (small, 96)), (QIcon.Mode.Disabled, disabled, (small,))):
        for size in sizes:
            sized = drawing.replace("currentColor", tint).replace("<svg ", f'<svg width="{size}" height="{size}" ')
            picture = QPixmap()
            picture.loadFromData(QByteArray(sized.encode()))
            result.addPixmap(picture, mode)
    return result
