"""Commands that concern the application as a whole."""

import os

from PySide6.QtCore import QLibraryInfo, QLocale, QTranslator
from PySide6.QtWidgets import QApplication

from neuropro import language
from neuropro.gui import preferences, theme
from neuropro.gui.commands import tables
from neuropro.gui.messages import message_box
from neuropro.gui.workspace import Workspace
from neuropro.language import LANGUAGES, phrase, tr

# Qt 6 added a mnemonic to these, and its own catalogue still holds them without one.
_QT_LACKS = (phrase("&Look in:"), phrase("Files of &type:"))


class _QtTranslator(QTranslator):
    def translate(self, context: str, text: str, /, comment: str | None = None, count: int = -1) -> str | None:
        return tr(text) if text in _QT_LACKS else super().translate(context, text, comment, count) or None


def speak(code: str | None) -> None:
    """None is the language that was chosen before, or else the system's."""
    wishes = [code, os.environ.get("NEUROPRO_LANG"), preferences.get("language")]
    wishes += [name[:2] for name in QLocale.system().uiLanguages()]
    code = next((wish for wish in wishes if wish in LANGUAGES), "en")
    language.set_language(code)
    application = QApplication.instance()
    assert application
    translator = application.findChild(QTranslator) or _QtTranslator(application)
    application.removeTranslator(translator)
    if code != "en" and translator.load(f"qtbase_{code}", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)):
        application.installTranslator(translator)


def set_language(workspace: Workspace, code: str) -> None:
    preferences.put("language", code)
    speak(code)
    workspace.restyled.emit()


def set_theme(workspace: Workspace, name: str) -> None:
    preferences.put("theme", name)
    theme.apply(name)
    workspace.restyled.emit()


def follow_system(workspace: Workspace) -> None:
    if preferences.get("theme", "system") == "system":
        set_theme(workspace, "system")


def has_sidebar(workspace: Workspace) -> bool:
    return bool(preferences.get("sidebar", "shown") == "shown")


def toggle_sidebar(workspace: Workspace) -> None:
    preferences.put("sidebar", "hidden" if has_sidebar(workspace) else "shown")
    workspace.changed.emit()


def copy(workspace: Workspace) -> None:
    if command := getattr(workspace.window.focusWidget(), "copy", None):
        command()


def paste(workspace: Workspace) -> None:
    """Into whatever has the focus; if that takes no text, as a new table."""
    if command := getattr(workspace.window.focusWidget(), "paste", None):
        command()
    else:
        tables.paste_table(workspace)


def about(workspace: Workspace) -> None:
    from importlib.metadata import PackageNotFoundError, version

    try:
        box = message_box(f"NeuroPro {version('neuropro')}")
    except PackageNotFoundError:
        box = message_box("NeuroPro")
    box.setIconPixmap(theme.icon("neuropro").pixmap(64))
    paragraphs = (
        tr("Turns a table into a formula that a person can read."),
        tr("This is an independent re-creation, not the original NeuroPro. It does not read the original's projects."),
        tr("Free software under the MIT licence. It uses Qt, through PySide6, under the LGPL."),
    )
    box.setInformativeText("\n\n".join(paragraphs))
    box.exec()
    box.deleteLater()
