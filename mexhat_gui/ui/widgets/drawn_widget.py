"""The base class of the views that are drawn both on screen and in exports."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QWidget

from mexhat_gui.ui.style.painter import ThemedPainter


class DrawnWidget(QWidget):
    """A widget whose `draw` method also works on another paint device, without the widget being shown."""

    def __init__(self, parent: QWidget | None, is_presentation: bool) -> None:
        super().__init__(parent)
        self.is_presentation = is_presentation

    def draw(self, painter: ThemedPainter) -> None:
        """Draw this widget, without its children, in its own coordinates."""
        raise NotImplementedError

    def paintEvent(self, event: QPaintEvent) -> None:
        with ThemedPainter.from_widget(self, self.is_presentation) as painter:
            painter.exposed_rect = QRectF(event.rect())
            self.draw(painter)


def take_rect_strip(rect: QRectF, height: float, is_at_bottom: bool = False, gap: float = 0.0) -> QRectF:
    """Return a strip of `height` from the top or bottom of `rect`, and shrink `rect` by the strip and `gap`."""
    if is_at_bottom:
        strip = QRectF(rect.left(), rect.bottom() - height, rect.width(), height)
        rect.setBottom(strip.top() - gap)
    else:
        strip = QRectF(rect.left(), rect.top(), rect.width(), height)
        rect.setTop(strip.bottom() + gap)
    return strip
