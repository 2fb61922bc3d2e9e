"""Functions that create layouts and scroll areas."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QHBoxLayout, QLayout, QScrollArea, QVBoxLayout, QWidget

type Margins = tuple[int, int, int, int]
NO_MARGINS: Margins = (0, 0, 0, 0)


def create_hbox_layout(
    parent: QWidget | None, *widgets: QWidget, gap: int = 6, margins: Margins = NO_MARGINS
) -> QHBoxLayout:
    """Return a horizontal layout of `widgets`, installed on `parent` unless that is None."""
    return _populate_layout(QHBoxLayout(parent) if parent else QHBoxLayout(), widgets, gap, margins)


def create_vbox_layout(
    parent: QWidget | None, *widgets: QWidget, gap: int = 6, margins: Margins = NO_MARGINS
) -> QVBoxLayout:
    """Return a vertical layout of `widgets`, installed on `parent` unless that is None."""
    return _populate_layout(QVBoxLayout(parent) if parent else QVBoxLayout(), widgets, gap, margins)


def _populate_layout[LayoutT: QBoxLayout](
    layout: LayoutT, widgets: tuple[QWidget, ...], gap: int, margins: Margins
) -> LayoutT:
    layout.setSpacing(gap)
    layout.setContentsMargins(*margins)
    layout.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)  # a large font must not enlarge the window
    for widget in widgets:
        layout.addWidget(widget)
    return layout


def create_scroll_area(content: QWidget) -> QScrollArea:
    """Return a vertical scroll area around `content`."""
    area = QScrollArea(widgetResizable=True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setWidget(content)
    return area
