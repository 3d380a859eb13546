"""The offline manual: the Markdown pages that ship with the program."""

from typing import Any

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QColor, QImage, QTextCursor, QTextDocument, QTextFrameFormat, QTextTable
from PySide6.QtWidgets import QTextBrowser

from neuropro import locations
from neuropro.gui import theme
from neuropro.gui.widgets.controls import icon_button
from neuropro.gui.windows.base import Window
from neuropro.language import current_language, tr

WIDEST = 760  # of a picture


class Browser(QTextBrowser):
    def loadResource(self, kind: int, name: QUrl | str) -> Any:
        resource = super().loadResource(kind, name)
        if kind != QTextDocument.ResourceType.ImageResource.value or not resource:
            return resource
        image, sharpness = QImage.fromData(resource), self.devicePixelRatioF()
        if image.width() > WIDEST:
            image = image.scaledToWidth(int(WIDEST * sharpness), Qt.TransformationMode.SmoothTransformation)
            image.setDevicePixelRatio(sharpness)
        return image


def _rule(table: QTextTable) -> None:
    ruled = table.format()
    ruled.setCellPadding(5)
    ruled.setTopMargin(6)
    ruled.setBottomMargin(10)
    ruled.setBorder(1)
    ruled.setBorderCollapse(True)
    ruled.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
    ruled.setBorderBrush(QColor(theme.colours().line))
    table.setFormat(ruled)


class ManualWindow(Window):
    def build(self) -> None:
        self.browser = browser = Browser(openExternalLinks=True)
        browser.document().setDocumentMargin(20)
        browser.sourceChanged.connect(self._dress)
        self.tools.addWidget(icon_button("back", tr("Back"), browser.backward))
        self.tools.addWidget(icon_button("forward", tr("Forward"), browser.forward))
        self.tools.addWidget(icon_button("home", tr("Contents"), browser.home))
        self.body.addWidget(browser)
        pages = (locations.DOCS / current_language() / "README.md", locations.DOCS / "README.md")
        if index := next((page for page in pages if page.is_file()), None):
            browser.setSource(QUrl.fromLocalFile(index))
        else:
            self.show_empty(tr("The manual is missing from this installation."))

    def _dress(self, url: QUrl) -> None:
        """Qt sets Markdown tightly, and gives its headings no anchors."""
        document = self.browser.document()
        block, wanted, whole = document.begin(), None, QTextCursor(document)
        whole.beginEditBlock()  # changed one by one while Qt is still laying the page out, paragraphs go missing
        while block.isValid():
            style = block.blockFormat()
            if style.headingLevel():
                style.setTopMargin(18 if block.position() else 0)
                style.setBottomMargin(8)
                QTextCursor(block).setBlockFormat(style)
                slug = "".join(sign for sign in block.text().lower() if sign.isalnum() or sign in " -_")
                wanted = block if slug.replace(" ", "-") == url.fragment() else wanted
            block = block.next()
        for frame in document.rootFrame().childFrames():
            if isinstance(frame, QTextTable):
                _rule(frame)
        document.markContentsDirty(0, document.characterCount())
        whole.endEditBlock()
        if wanted:
            self.browser.verticalScrollBar().setValue(int(document.documentLayout().blockBoundingRect(wanted).top()))
