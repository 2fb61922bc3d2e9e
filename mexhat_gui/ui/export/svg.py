"""A page as plain SVG 1.1. Text is written as <text>, so it can be searched and edited."""

import base64
import html
import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import groupby

from PySide6.QtCore import QBuffer, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainterPath, QPen, QTransform

from mexhat_gui.core.progress import ProgressCallback
from mexhat_gui.ui.export.draw_commands import (
    RIGHT_TO_LEFT_MARK,
    DrawCommand,
    GraphicCommand,
    ImageCommand,
    Page,
    PathCommand,
    PointsCommand,
    RectCommand,
    TextCommand,
)

# The fallback fonts are about as wide as Inter or narrower, so text keeps to its space where Inter is not installed.
FONT_FAMILIES = "Inter, Arial, Helvetica, 'Liberation Sans', Roboto, 'DejaVu Sans Condensed', sans-serif"
MAX_CENTERED_WIDTH_EM = 4  # a shorter text is anchored at its center, so that a label stays on its tick in any font
CAP_HEIGHT_EM = 0.7

_INVALID_XML_CHARACTER = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
_LINE_CAPS = {Qt.PenCapStyle.RoundCap: "round", Qt.PenCapStyle.SquareCap: "square"}
_LINE_JOINS = {Qt.PenJoinStyle.RoundJoin: "round", Qt.PenJoinStyle.BevelJoin: "bevel"}

type TextLine = list[TextCommand]


def iterate_svg_chunks(page: Page, title: str, progress: ProgressCallback) -> Iterator[str]:
    """Yield the SVG document in pieces."""
    width, height = _format_numbers(page.size.width()), _format_numbers(page.size.height())
    yield '<?xml version="1.0" encoding="UTF-8"?>\n'
    yield '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" version="1.1"'
    yield f' xml:space="preserve" font-family="{FONT_FAMILIES}"'
    yield f' width="{width}" height="{height}" viewBox="0 0 {width} {height}">\n<title>{_escape_text(title)}</title>\n'
    yield f'<rect width="{width}" height="{height}" fill="{page.background}"/>\n'
    for index, (transform, clip, commands) in enumerate(page.iterate_layers(progress)):
        yield f'<defs><clipPath id="clip{index}"><rect {_format_rect(clip)}/></clipPath></defs>\n'
        yield f"<g {_format_transform(transform)}>\n"
        for is_clipped, items in groupby(_merge_text_runs(commands), partial(_needs_clip, clip)):
            yield f'<g clip-path="url(#clip{index})">\n' if is_clipped else "<g>\n"
            for item in items:
                yield (_format_text_line(item) if isinstance(item, list) else _format_graphic(item)) + "\n"
            yield "</g>\n"
        yield "</g>\n"
    yield "</svg>\n"


def _merge_text_runs(commands: Iterable[DrawCommand]) -> list[GraphicCommand | TextLine]:
    """Join adjacent text runs into lines, so that they follow each other in a font of any width."""
    items: list[GraphicCommand | TextLine] = []
    for command in commands:
        if not isinstance(command, TextCommand):
            items.append(command)
        elif items and isinstance(line := items[-1], list) and _is_continuation(line[-1], command):
            line.append(command)
        else:
            items.append([command])
    return items


def _is_continuation(previous: TextCommand, run: TextCommand) -> bool:
    gap = run.transform.map(QPointF()) - previous.transform.map(QPointF(previous.width, 0))
    is_left_to_right = not any(each.text.startswith(RIGHT_TO_LEFT_MARK) for each in (previous, run))
    return is_left_to_right and gap.manhattanLength() < 0.5


def _needs_clip(clip: QRectF, item: GraphicCommand | TextLine) -> bool:
    """Text that fits in `clip` is left unclipped, so that a wider fallback font is not cut."""
    if not isinstance(item, list):
        return True
    rects = (run.transform.mapRect(QRectF(0, 0, run.width, -CAP_HEIGHT_EM * run.font.pixelSize())) for run in item)
    return not all(clip.adjusted(-1, -1, 1, 1).contains(rect) for rect in rects)


def _format_text_line(line: TextLine) -> str:
    first, width = line[0], sum(run.width for run in line)
    is_centered = width <= MAX_CENTERED_WIDTH_EM * first.font.pixelSize()
    anchor, transform = QPointF(width / 2 if is_centered else 0, 0), first.transform
    if transform.isScaling() or transform.isRotating():
        attributes = [_format_transform(transform)]
    else:
        attributes, anchor = [], transform.map(anchor)
    attributes.append(f'x="{anchor.x():.2f}" y="{anchor.y():.2f}"')
    if is_centered:
        attributes.append('text-anchor="middle"')
    if len(line) == 1:
        return f"<text {' '.join(attributes)} {_format_text_style(first)}>{_escape_text(first.text)}</text>"
    spans = "".join(f"<tspan {_format_text_style(run)}>{_escape_text(run.text)}</tspan>" for run in line)
    return f"<text {' '.join(attributes)}>{spans}</text>"


def _format_text_style(run: TextCommand) -> str:
    weight = ' font-weight="600"' if run.font.weight().value > QFont.Weight.Normal.value else ""
    return f'font-size="{run.font.pixelSize()}"{weight} {_format_color("fill", run.color)}'


def _format_graphic(command: GraphicCommand) -> str:
    match command:
        case PathCommand(path, pen, brush):
            fill = 'fill="none"' if brush.style() == Qt.BrushStyle.NoBrush else _format_color("fill", brush.color())
            rule = ' fill-rule="evenodd"' if path.fillRule() == Qt.FillRule.OddEvenFill else ""
            return f'<path {fill}{rule}{_format_stroke(pen)} d="{_format_path_data(path)}"/>'
        case RectCommand(rect, color):
            return f'<rect {_format_rect(rect)} {_format_color("fill", color)} shape-rendering="crispEdges"/>'
        case PointsCommand(centers, radius, color):
            circles = (f'<circle cx="{at.x():.2f}" cy="{at.y():.2f}" r="{radius:.2f}"/>' for at in centers.toList())
            return f"<g {_format_color('fill', color)}>{''.join(circles)}</g>"
        case ImageCommand(image, transform):
            image.save(buffer := QBuffer(), "PNG")  # type: ignore[call-overload]
            url = "data:image/png;base64," + base64.b64encode(buffer.data().data()).decode()
            size = f'width="{image.width()}" height="{image.height()}"'
            return f'<image {size} {_format_transform(transform)} preserveAspectRatio="none" xlink:href="{url}"/>'


def _format_path_data(path: QPainterPath) -> str:
    """Close each subpath that ends at its start point, as Qt does."""
    pieces, start_point, is_closed = [], "", False
    for index in range(path.elementCount()):
        element = path.elementAt(index)
        command, point = "MLC "[element.type.value], f"{element.x:.2f} {element.y:.2f}"
        if command == "M":
            pieces.append(("ZM" if is_closed else "M") + point)
            start_point, is_closed = point, False
        else:
            pieces.append(command + point)
            is_closed = point == start_point
    return "".join(pieces) + ("Z" if is_closed else "")


def _format_stroke(pen: QPen) -> str:
    if pen.style() == Qt.PenStyle.NoPen:
        return ""
    width = pen.widthF()
    cap, join = _LINE_CAPS.get(pen.capStyle(), "butt"), _LINE_JOINS.get(pen.joinStyle(), "miter")
    dashes = _format_numbers(*(length * width for length in pen.dashPattern()))
    return (
        f' {_format_color("stroke", pen.color())} stroke-width="{_format_numbers(width)}"'
        f' stroke-linecap="{cap}" stroke-linejoin="{join}"'
    ) + (f' stroke-dasharray="{dashes}"' if dashes else "")


def _format_color(attribute: str, color: QColor) -> str:
    opacity = f' {attribute}-opacity="{color.alphaF():.3f}"' if color.alpha() < 255 else ""
    return f'{attribute}="{color.name()}"{opacity}'


def _format_rect(rect: QRectF) -> str:
    return f'x="{rect.x():g}" y="{rect.y():g}" width="{rect.width():g}" height="{rect.height():g}"'


def _format_transform(transform: QTransform) -> str:
    values = transform.m11(), transform.m12(), transform.m21(), transform.m22(), transform.dx(), transform.dy()
    return f'transform="matrix({_format_numbers(*values)})"'


def _format_numbers(*values: float) -> str:
    return " ".join(f"{value:g}" for value in values)


def _escape_text(text: str) -> str:
    return html.escape(_INVALID_XML_CHARACTER.sub(" ", text))
