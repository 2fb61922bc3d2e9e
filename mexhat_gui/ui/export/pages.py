"""Writes pages as PNG, PDF and SVG. Qt's writers do not report a full disk, so only Python code writes to the file."""

from collections.abc import Iterable
from types import SimpleNamespace
from typing import BinaryIO, cast

from PIL import Image
from PySide6.QtCore import QBuffer, QMarginsF, QSizeF
from PySide6.QtGui import QImage, QPageSize, QPainter, QPdfWriter

from mexhat_gui.core.progress import ProgressCallback, scale_progress
from mexhat_gui.ui.export.draw_commands import Page
from mexhat_gui.ui.export.svg import iterate_svg_chunks

PDF_DPI = 144  # so that 1920 × 1080 is a standard slide, 13⅓ inches wide
BAND_PIXEL_COUNT = 1_250_000  # Qt holds the GIL while it paints, so a large image is painted in bands
TYPICAL_PIXELS_PER_PNG_BYTE = 50


def write_page(file: BinaryIO, file_format: str, page: Page, title: str, progress: ProgressCallback) -> None:
    """Write `page` in `file_format`: "png", "pdf" or "svg"."""
    if file_format == "pdf":
        write_pdf(file, page.size, [page], title, progress)
    elif file_format == "svg":
        file.writelines(chunk.encode() for chunk in iterate_svg_chunks(page, title, progress))
    else:
        _write_png(file, rasterize_page(page, scale_progress(progress, 0, 0.4)), scale_progress(progress, 0.4, 1))


def rasterize_page(page: Page, progress: ProgressCallback) -> Image.Image:
    """Return `page` as an RGB image with one pixel for each page unit."""
    width, height = round(page.size.width()), round(page.size.height())
    image = Image.new("RGB", (width, height), "white")  # Pillow releases the GIL to fill an image, but not to clear it
    band_height = min(height, BAND_PIXEL_COUNT // width)
    band = QImage(width, band_height, QImage.Format.Format_RGB32)
    for top in range(0, height, band_height):
        with QPainter(band) as painter:
            painter.translate(0, -top)
            page.paint(painter, scale_progress(progress, top / height, min(1, (top + band_height) / height)))
        image.paste(Image.frombytes("RGB", (width, band_height), band.constBits(), "raw", "BGRX"), (0, top))
    return image


def convert_to_qimage(image: Image.Image) -> QImage:
    """Return a copy of the RGB `image`."""
    return QImage(image.tobytes(), image.width, image.height, 3 * image.width, QImage.Format.Format_RGB888).copy()


def write_pdf(file: BinaryIO, size: QSizeF, pages: Iterable[Page], title: str, progress: ProgressCallback) -> None:
    """Write `pages`, each of `size` units at PDF_DPI."""
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(title)
    writer.setCreator("Mexhat")
    writer.setResolution(PDF_DPI)
    writer.setPageSize(QPageSize(size * 72 / PDF_DPI, QPageSize.Unit.Point, "", QPageSize.SizeMatchPolicy.ExactMatch))
    writer.setPageMargins(QMarginsF())
    with QPainter(writer) as painter:
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        for index, page in enumerate(pages):
            if index:
                writer.newPage()
            page.paint(painter, progress)
    file.write(buffer.data().data())


def _write_png(file: BinaryIO, image: Image.Image, progress: ProgressCallback) -> None:
    estimated_size = image.width * image.height / TYPICAL_PIXELS_PER_PNG_BYTE

    def write_chunk(data: bytes) -> None:
        """Report progress after each chunk, so that the encoding can be canceled."""
        file.write(data)
        progress(file.tell() / (file.tell() + estimated_size))

    image.save(cast(BinaryIO, SimpleNamespace(write=write_chunk)), "PNG", compress_level=3)
