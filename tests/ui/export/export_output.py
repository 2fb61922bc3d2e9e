"""Runs exports into memory, and reads what they drew."""

import io
import re
from functools import partial
from typing import NamedTuple
from xml.etree import ElementTree

from PIL import Image, ImageSequence
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QFontMetricsF, QTransform

from mexhat_gui.document.lesson import Beat
from mexhat_gui.ui.export import stills
from mexhat_gui.ui.export.selection import ExportSelection, ImageSize
from mexhat_gui.ui.export.task import run_export_blocking
from mexhat_gui.ui.style.appearance import get_font

SVG_NAMESPACE = "{http://www.w3.org/2000/svg}"
DEFAULT_SIZE = ImageSize()


class SvgText(NamedTuple):
    text: str
    rect: QRectF  # from the baseline to the height of a capital letter, in page coordinates
    is_clipped: bool


def select_stages(*stages, font_size="", **beat_fields):
    return ExportSelection("Title", Beat.create_validated(stages=stages, **beat_fields), font_size)


def export_bytes(write):
    def export(context, progress):
        write(file := io.BytesIO(), context, progress)
        return file.getvalue()

    return run_export_blocking(export)


def export_image(selection, file_format, size=DEFAULT_SIZE):
    return export_bytes(partial(stills.write_image, selection, size, file_format))


def decode_image(content):
    return Image.open(io.BytesIO(content)).convert("RGB")


def decode_gif_frames(content):
    return [frame.convert("RGB") for frame in ImageSequence.Iterator(Image.open(io.BytesIO(content)))]


def read_svg_strings(content):
    return ["".join(element.itertext()) for element in ElementTree.fromstring(content).iter(f"{SVG_NAMESPACE}text")]


def read_svg_texts(content):
    def visit(element, transform, is_clipped):
        if matrix := re.fullmatch(r"matrix\((.*)\)", element.get("transform", "")):
            transform = QTransform(*map(float, matrix[1].split())) * transform
        if element.tag != f"{SVG_NAMESPACE}text":
            for child in element:
                yield from visit(child, transform, is_clipped or "clip-path" in element.attrib)
            return
        runs = list(element) or [element]
        fonts = [get_font(int(run.get("font-size")), "font-weight" in run.attrib) for run in runs]
        width = sum(QFontMetricsF(font).horizontalAdvance(run.text) for font, run in zip(fonts, runs, strict=True))
        left = float(element.get("x")) - (width / 2 if element.get("text-anchor") == "middle" else 0)
        baseline = float(element.get("y"))
        rect = QRectF(QPointF(left, baseline - 0.72 * fonts[0].pixelSize()), QPointF(left + width, baseline))
        yield SvgText("".join(element.itertext()), transform.mapRect(rect), is_clipped)

    return list(visit(ElementTree.fromstring(content), QTransform(), False))
