"""The playback icons, drawn in the theme's colors."""

from functools import cache
from typing import Literal

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPixmap

type IconName = Literal["first", "back", "play", "pause", "forward", "last"]
type Polygon = list[tuple[float, float]]  # in units of the icon's size, from its center

_PIXMAP_SIZE = 256
_TRIANGLE: Polygon = [(-0.26, -0.42), (0.44, 0), (-0.26, 0.42)]


def _create_bar(left: float, right: float) -> Polygon:
    return [(left, -0.4), (right, -0.4), (right, 0.4), (left, 0.4)]


def _mirror_polygons(polygons: list[Polygon]) -> list[Polygon]:
    return [[(-x, y) for x, y in polygon] for polygon in polygons]


_SKIP = [[(x - 0.13, y) for x, y in _TRIANGLE], _create_bar(0.33, 0.47)]
_POLYGONS: dict[IconName, list[Polygon]] = {
    "first": _mirror_polygons(_SKIP),
    "back": _mirror_polygons([_TRIANGLE]),
    "play": [_TRIANGLE],
    "pause": [_create_bar(-0.33, -0.1), _create_bar(0.1, 0.33)],
    "forward": [_TRIANGLE],
    "last": _SKIP,
}


@cache
def get_icon(name: IconName, color: str, disabled_color: str) -> QIcon:
    """Return a square icon, which Qt scales down to any size and pixel ratio."""
    icon = QIcon()
    for mode, fill_color in ((QIcon.Mode.Normal, color), (QIcon.Mode.Disabled, disabled_color)):
        pixmap = QPixmap(_PIXMAP_SIZE, _PIXMAP_SIZE)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(fill_color))
            for polygon in _POLYGONS[name]:
                painter.drawPolygon([QPointF(x + 0.5, y + 0.5) * _PIXMAP_SIZE for x, y in polygon])
        icon.addPixmap(pixmap, mode)
    return icon
