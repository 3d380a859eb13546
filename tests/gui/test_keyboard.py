from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog, QLabel, QPushButton


def press(desk, *keys):
    for key in keys:
        widget = desk.window.focusWidget()
        QTest.keyClick(widget, key)
        desk.settle()


def test_enter_opens_a_card_of_the_start_page(desk):
    card = next(made for made in desk.page.findChildren(QPushButton) if made.accessibleName() == "New empty table")
    QTest.keyClick(card, Qt.Key.Key_Return)
    desk.settle()
    assert desk.project.tables


def test_enter_starts_find_formula(desk, plants):
    page = desk.add_table(plants(40))
    QTest.keyClick(page.search, Qt.Key.Key_Return)
    assert not desk.workspace.run
    desk.trigger("find")
    press(desk, Qt.Key.Key_Return)
    assert desk.project.study().network.findings


def test_enter_after_tabs_returns_to_the_first_column(desk):
    editor = desk.add_table().editor
    editor.go_to(0, 1)
    editor.setFocus()
    press(desk, "1", Qt.Key.Key_Tab, "2", Qt.Key.Key_Tab, "3", Qt.Key.Key_Return)
    assert editor.corner == (1, 1) and desk.project.table("plants").frame.iloc[0, 1:4].tolist() == [1, 2, 3]
    press(desk, Qt.Key.Key_Tab, Qt.Key.Key_Tab, Qt.Key.Key_Return)
    assert editor.corner == (2, 1)
    press(desk, Qt.Key.Key_Tab, Qt.Key.Key_Right, "4", Qt.Key.Key_Return)
    assert editor.corner == (3, 3) and not desk.workspace.run


def test_the_type_menu_ticks_the_present_type(desk):
    editor = desk.add_table().editor
    for column, kind in ((0, "number"), (4, "text")):
        editor.selectColumn(column)
        editor.types[kind].parent().aboutToShow.emit()
        assert [name for name, action in editor.types.items() if action.isChecked()] == [kind]


def test_the_file_dialog_is_all_russian(desk):
    desk.trigger("language_ru")
    dialog = QFileDialog(desk.window)
    dialog.setOption(QFileDialog.Option.DontUseNativeDialog)
    texts = [made.text() for made in (*dialog.findChildren(QLabel), *dialog.findChildren(QPushButton))]
    desk.trigger("language_en")
    assert len(texts) >= 5 and not any(text.isascii() for text in texts)
