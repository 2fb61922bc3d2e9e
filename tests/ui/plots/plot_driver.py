"""Reads what plot items draw, and sends real mouse events to plot views."""

import os
from itertools import combinations, pairwise
from pathlib import Path

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QMouseEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from mexhat_gui.ui.plots.annotations import AnnotationItem
from mexhat_gui.ui.plots.axis import PlotAxis
from mexhat_gui.ui.plots.input_space.points import PointMarkersItem
from mexhat_gui.ui.plots.items import MarkersItem
from mexhat_gui.ui.plots.segments import IncrementalCurveItem, SegmentsItem

LEFT_BUTTON, NO_BUTTON = Qt.MouseButton.LeftButton, Qt.MouseButton.NoButton
NO_MODIFIER = Qt.KeyboardModifier.NoModifier
REFERENCE_DIRECTORY = Path(__file__).parent / "references"


def get_pixel(area, x, y):
    """Return the scene point of data coordinates by pyqtgraph's own transform, not by the product's mapping."""
    return QPointF(area.mapViewToScene(QPointF(x, y)))


def get_bars(item):
    """Return the rows (left, right, bottom, top) that a BarGraphItem draws."""
    return (
        np.column_stack([item.opts[key] for key in ("x0", "x1", "y0", "y1")]) if item.isVisible() else np.empty((0, 4))
    )


def get_points(item):
    """Return the (x, y) rows that an item draws: a curve's vertices, segments' starts and ends, or markers."""
    if not item.isVisible():
        return np.empty((0, 2))
    if isinstance(item, MarkersItem):
        return np.array([position.toTuple() for position, _ in item.spots])
    if isinstance(item, PointMarkersItem):
        return np.array([item.mapFromScene(QPointF(x, y)).toTuple() for x, y in item.fragments[:, :2]]).round(13)
    if isinstance(item, SegmentsItem | IncrementalCurveItem):
        points = np.reshape([line for _, lines in item.groups for line in lines], (-1, 2))
        return points if isinstance(item, SegmentsItem) else np.vstack([points[::2], points[-1:]])
    return np.column_stack(item.getData())


def get_point_colors(item):
    """Return the color at the center of each sprite of a PointMarkersItem, as [red, green, blue]."""
    atlas = item.atlas.toImage()
    centers = (item.fragments[:, 2:4] + item.fragments[:, 4:6] / 2).astype(int).tolist()
    return np.array([atlas.pixelColor(x, y).getRgb()[:3] for x, y in centers])


def get_texts(item):
    return [label.text for label in item.labels] if item.isVisible() else []


def get_tick_values(area, axis):
    """Return each tick label of `axis` with the data value at which it is drawn."""
    positions = {text: area.mapSceneToView(rect.center()) for rect, text in axis.tick_labels}
    return {text: point.y() if axis.orientation == "left" else point.x() for text, point in positions.items()}


def get_label_rects(view):
    """Return the text and scene rectangle of every label of `view`, except readouts."""
    labels = []
    for item in view.scene().items():
        if item.isVisible() and isinstance(item, PlotAxis):
            labels += [(text, rect.adjusted(0, 1, 0, -1)) for rect, text in item.tick_labels]
            labels += [(item.title, item.get_title_rect())] if item.title else []
        elif item.isVisible() and isinstance(item, AnnotationItem) and item is not view.overlay_item:
            labels += [(label.text, label.rect) for label in item.labels if label.text]
    return labels


def find_label_errors(view):
    """Return a description of each label that overlaps another, is elided, or leaves the view."""
    labels, bounds = get_label_rects(view), QRectF(view.rect()).adjusted(-1, -1, 1, 1)
    errors = [f"{text!r} is cut" for text, rect in labels if not bounds.contains(rect) or text.endswith("…")]
    for (first, first_rect), (second, second_rect) in combinations(labels, 2):
        if first_rect.adjusted(1, 1, -1, -1).intersects(second_rect):
            errors.append(f"{first!r} overlaps {second!r}")
    return errors


def assert_items_are_finite(view):
    for item in view.scene().items():
        if not item.isVisible():
            continue
        values = [item.sceneBoundingRect().getRect()]
        if isinstance(item, pg.BarGraphItem):
            values.append(get_bars(item))
        elif isinstance(item, pg.PlotCurveItem | pg.ScatterPlotItem | SegmentsItem | IncrementalCurveItem):
            values.append(get_points(item))
        elif isinstance(item, AnnotationItem):
            values.append([annotation.rect.getRect() for annotation in item.annotations])
        assert all(np.isfinite(array).all() for array in values), item


def move_mouse(view, position, buttons=NO_BUTTON):
    viewport = view.viewport()
    event = QMouseEvent(
        QEvent.Type.MouseMove, position, viewport.mapToGlobal(position), NO_BUTTON, buttons, NO_MODIFIER
    )
    QApplication.sendEvent(viewport, event)
    QApplication.processEvents()


def click_mouse(view, position):
    QTest.mouseClick(view.viewport(), LEFT_BUTTON, NO_MODIFIER, position.toPoint())


def drag_mouse(view, *positions, release=True, button=LEFT_BUTTON):
    QTest.mousePress(view.viewport(), button, NO_MODIFIER, positions[0].toPoint())
    for start, end in pairwise(positions):
        for fraction in (0.5, 1):
            move_mouse(view, start + (end - start) * fraction, button)
    if release:
        QTest.mouseRelease(view.viewport(), button, NO_MODIFIER, positions[-1].toPoint())


def turn_wheel(view, position, notch_count):
    viewport, delta = view.viewport(), QPoint(0, 120 * notch_count)
    phase = Qt.ScrollPhase.NoScrollPhase
    event = QWheelEvent(position, viewport.mapToGlobal(position), QPoint(), delta, NO_BUTTON, NO_MODIFIER, phase, False)
    QApplication.sendEvent(viewport, event)


def convert_to_array(image):
    image = image.convertToFormat(QImage.Format.Format_RGBA8888)
    return np.array(image.constBits()).reshape(image.height(), image.width(), 4)[..., :3].astype(int)


def assert_matches_reference(image, name):
    """Compare with a stored image in 4 × 4 blocks, which hides antialiasing. MEXHAT_UPDATE_REFERENCES=1 stores it."""
    path = REFERENCE_DIRECTORY / f"{name}.png"
    if os.environ.get("MEXHAT_UPDATE_REFERENCES"):
        image.save(str(path))
    difference = convert_to_array(image) - convert_to_array(QImage(str(path)))
    height, width = (length // 4 for length in difference.shape[:2])
    blocks = difference[: 4 * height, : 4 * width].reshape(height, 4, width, 4, 3).mean(axis=(1, 3))
    assert np.mean(np.abs(blocks).max(axis=2) > 32) < 0.003
