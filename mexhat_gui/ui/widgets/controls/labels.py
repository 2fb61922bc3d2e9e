"""Labels, which never interpret their text as markup."""

from typing import Literal

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from mexhat_gui.ui.style.appearance import get_font_size

type HeadingLevel = Literal["page", "panel", "section"]  # selects a rule of the style sheet


def create_label(text: str, parent: QWidget | None = None, wraps: bool = False) -> QLabel:
    """Return a plain-text label."""
    label = QLabel(parent, textFormat=Qt.TextFormat.PlainText, wordWrap=wraps)
    label.setText(text)
    return label


class ElidedHeading(QLabel):
    """One line of bold text, elided to the available width. The accessible name is the full text."""

    def __init__(self, text: str, level: HeadingLevel = "panel", parent: QWidget | None = None) -> None:
        super().__init__(parent, textFormat=Qt.TextFormat.PlainText, indent=0)
        self.setProperty("level", level)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.set_text(text)

    def set_text(self, text: str) -> None:
        """Set the full text."""
        if (line := " ".join(text.splitlines())) != self.accessibleName():
            self.setAccessibleName(line)
            self._elide_text()

    def sizeHint(self) -> QSize:
        em = get_font_size(self)
        return QSize(em, round(1.6 * em))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._elide_text()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._elide_text()

    def _elide_text(self) -> None:
        self.setText(self.fontMetrics().elidedText(self.accessibleName(), Qt.TextElideMode.ElideRight, self.width()))
