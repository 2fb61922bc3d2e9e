"""One image that holds the cells of many tiles."""

from collections.abc import Sequence

import numpy as np
import pyqtgraph as pg
from numpy.typing import NDArray
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter

from mexhat_gui.ui.plots.items import ChangeDetector


class TileAtlasItem(pg.GraphicsObject):  # type: ignore[misc]
    """Stretches each tile of an atlas over its own rectangle in scene pixels."""

    def __init__(self) -> None:
        super().__init__()
        self.pixels: NDArray[np.uint8] = np.empty((0, 1, 1, 3), dtype=np.uint8)
        self.rects: tuple[QRectF, ...] = ()
        self._image, self._clip_rect, self._changes = QImage(), QRectF(), ChangeDetector()

    def set_tiles(self, pixels: NDArray[np.uint8], rects: Sequence[QRectF], clip_rect: QRectF) -> None:
        """Show the RGB `pixels`, of shape (tile, row, column, 3), in `rects`."""
        if pixels.ndim != 4 or (len(pixels), pixels.shape[3]) != (len(rects), 3):
            raise ValueError(f"pixels must have shape ({len(rects)}, rows, columns, 3); got {pixels.shape}")
        if not self._changes.has_changed(pixels, tuple(rects), clip_rect):
            return
        self.prepareGeometryChange()
        self.pixels, self.rects, self._clip_rect = np.ascontiguousarray(pixels), tuple(rects), QRectF(clip_rect)
        tile_count, row_count, column_count, _ = pixels.shape
        image = QImage(
            self.pixels.data, column_count, tile_count * row_count, 3 * column_count, QImage.Format.Format_RGB888
        )
        self._image = image.convertToFormat(QImage.Format.Format_RGB32)
        self.update()

    def boundingRect(self) -> QRectF:
        return self._clip_rect

    def paint(self, painter: QPainter, *_: object) -> None:
        painter.setClipRect(self._clip_rect.toAlignedRect(), Qt.ClipOperation.IntersectClip)
        row_count, column_count = self.pixels.shape[1:3]
        for index, rect in enumerate(self.rects):
            if rect.intersects(self._clip_rect):
                painter.drawImage(rect, self._image, QRectF(0, index * row_count, column_count, row_count))
