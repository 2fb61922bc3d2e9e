"""The gallery of bundled lectures and examples."""

from collections.abc import Callable
from itertools import groupby

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QDialog, QGridLayout, QSizePolicy, QVBoxLayout, QWidget

from mexhat_gui.core.explanation import TextSpan
from mexhat_gui.document.lesson import Beat
from mexhat_gui.files.bundled import BundledLesson, list_bundled_lessons
from mexhat_gui.ui.state.playback import FINAL_STEP_SENTINEL
from mexhat_gui.ui.style.appearance import get_font_size
from mexhat_gui.ui.style.painter import ThemedPainter
from mexhat_gui.ui.widgets.beat_preview import BeatPreview
from mexhat_gui.ui.widgets.controls.buttons import Button
from mexhat_gui.ui.widgets.controls.labels import ElidedHeading
from mexhat_gui.ui.widgets.layouts import create_scroll_area

TILE_WIDTH_EM = 17


def _load_preview_beat(example: BundledLesson) -> Beat:
    beat = example.load().scenes[0].beats[-1]
    return beat.copy_with(stages=[stage.copy_with(step=stage.step or FINAL_STEP_SENTINEL) for stage in beat.stages])


class GalleryTile(Button):
    """A button with a preview, the title and the summary of `example`."""

    def __init__(self, example: BundledLesson) -> None:
        super().__init__(variant="tile")
        self.setAccessibleName(example.title)
        self.setAccessibleDescription(example.summary)
        self.example = example
        self.preview = BeatPreview(_load_preview_beat, example, self)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Minimum, QSizePolicy.Policy.Minimum)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def sizeHint(self) -> QSize:
        return QSize(TILE_WIDTH_EM * get_font_size(self), 16 * get_font_size(self))

    def minimumSizeHint(self) -> QSize:
        return QSize(10 * get_font_size(self), 16 * get_font_size(self))

    def resizeEvent(self, event: QResizeEvent) -> None:
        em = get_font_size(self)
        self.preview.setGeometry(em // 2, em // 2, self.width() - em, 9 * em)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with ThemedPainter.from_widget(self) as painter:
            em = painter.font_size
            text_rect = QRectF(0.7 * em, 9.8 * em, self.width() - 1.4 * em, 2.5 * em)
            painter.draw_paragraph(text_rect, [TextSpan(self.example.title)], bold=True)
            text_rect.adjust(0, 2.5 * em, 0, 3.2 * em)
            painter.draw_paragraph(text_rect, [TextSpan(self.example.summary, "muted")], painter.small_font_scale)


class GalleryDialog(QDialog):
    """A grid of tiles by topic. A click closes the dialog and calls `on_selected`."""

    def __init__(self, parent: QWidget, on_selected: Callable[[BundledLesson], object]) -> None:
        super().__init__(parent)
        self.setWindowTitle("Lectures and examples")
        self.tiles: dict[str, GalleryTile] = {}
        self.finished.connect(self.deleteLater)
        column_count = max(2, min(5, int(0.86 * parent.width() / ((TILE_WIDTH_EM + 1) * get_font_size(self)))))
        layout = QVBoxLayout(page := QWidget())
        for topic, examples in groupby(list_bundled_lessons().values(), lambda example: example.topic):
            layout.addWidget(ElidedHeading(topic, "page"))
            layout.addLayout(grid := QGridLayout())
            grid.setSpacing(get_font_size(self) // 2)
            for index in range(column_count):
                grid.setColumnStretch(index, 1)
            for index, example in enumerate(examples):
                self.tiles[example.name] = tile = GalleryTile(example)
                tile.clicked.connect(self.accept)
                tile.clicked.connect(lambda _=False, example=example: on_selected(example))
                grid.addWidget(tile, *divmod(index, column_count))
            layout.addSpacing(get_font_size(self))
        layout.addStretch()
        QVBoxLayout(self).addWidget(create_scroll_area(page))
        self.resize((column_count * (TILE_WIDTH_EM + 1) + 2) * get_font_size(self), round(0.86 * parent.height()))
