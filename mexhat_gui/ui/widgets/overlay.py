"""The overlay that blanks a page, or dims it except for a spotlight at the pointer."""

from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, Qt
from PySide6.QtGui import QCursor, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QWidget

from mexhat_gui.ui.style.painter import ThemedPainter, with_alpha

DIMMING_COLOR = with_alpha("#000000", 0.55)


class PresentationOverlay(QWidget):
    """Covers `parent`. It is hidden until `set_mode` shows it."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.is_blank = False
        parent.installEventFilter(self)
        self.hide()

    def set_mode(self, is_blank: bool, has_spotlight: bool) -> None:
        """Show a black screen, the spotlight, or neither."""
        self.is_blank = is_blank
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, not is_blank)
        self.setCursor(Qt.CursorShape.BlankCursor)
        if handle := self.window().windowHandle():  # only the window receives the moves over all child widgets
            if has_spotlight:
                handle.installEventFilter(self)
            else:
                handle.removeEventFilter(self)
        self._fit_to_parent()
        self.setVisible(is_blank or has_spotlight)
        self.raise_()
        self.update()

    def _fit_to_parent(self) -> None:
        if parent := self.parentWidget():
            self.setGeometry(parent.rect())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._fit_to_parent()
        elif event.type() == QEvent.Type.MouseMove:
            self.update()
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        with ThemedPainter.from_widget(self) as painter:
            if self.is_blank:
                painter.fill_rect(QRectF(self.rect()), "#000000")
                return
            dimmed_area, radius = QPainterPath(), self.height() / 7
            dimmed_area.addRect(QRectF(self.rect()))
            dimmed_area.addEllipse(QPointF(self.mapFromGlobal(QCursor.pos())), radius, radius)
            painter.configure_painter(DIMMING_COLOR, "#ffffff", painter.thick_line_width).drawPath(dimmed_area)
