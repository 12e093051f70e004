"""Making a `Drawing` of whatever can be painted, and painting it again. None of it needs a widget."""

import re
from base64 import b64decode, b64encode
from collections.abc import Callable, Iterator
from itertools import groupby
from math import ceil

import numpy as np
from PySide6.QtCore import QBuffer, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QImage, QPainter, QPainterPath, QPicture
from PySide6.QtSvg import QSvgGenerator, QSvgRenderer

from hopfield_gui.gui.base.theme import paper_theme
from hopfield_gui.report.drawing import Drawing, drawing_of

_SVG = "{http://www.w3.org/2000/svg}"
_EMPTY_GROUP = re.compile(rb"<g [^<>]*>\s*</g>\s*")
_EMBEDDED = re.compile(rb"data:image/png;base64,([^\"]+)")
_EDGE = 2
_LARGE_IMAGE_BYTES, _JPEG_QUALITY, _JPEG_GAIN = 200_000, 90, 3


def svg_of(recording: QPicture, view: QRect, title: str = "", description: str = "") -> bytes:
    """From a recording, since the clipping of a child widget that is painted directly is misplaced."""
    buffer = QBuffer()
    generator = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # the one with clipping
    generator.setOutputDevice(buffer)
    generator.setTitle(title)
    generator.setDescription(description)
    generator.setResolution(recording.logicalDpiY())
    generator.setSize(view.size())
    generator.setViewBox(view)
    with QPainter(generator) as painter:
        painter.drawPicture(0, 0, recording)
    return bytes(buffer.data().data())


def record(size: QSize, paint: Callable[[QPainter], object]) -> Drawing | None:
    """What `paint` paints, in the colours of paper and without its blank margins. None if all is blank."""
    recording = QPicture()
    with paper_theme(), QPainter(recording) as painter:
        paint(painter)
    if (view := _painted_part(recording, size)) is None:
        return None
    svg = _EMBEDDED.sub(_compact_image, _EMPTY_GROUP.sub(b"", svg_of(recording, view)))
    return drawing_of(svg, view.width(), view.height())


def paint_drawing(painter: QPainter, area: QRectF, drawing: Drawing) -> None:
    for svg, clip in _layers(drawing.svg()):
        renderer = QSvgRenderer(svg)
        if (view := renderer.viewBoxF()).isEmpty():
            continue
        painter.save()
        painter.setClipRect(area, Qt.ClipOperation.IntersectClip)
        painter.translate(area.topLeft())
        painter.scale(area.width() / view.width(), area.height() / view.height())
        painter.translate(-view.topLeft())
        if clip is not None:
            painter.setClipPath(clip, Qt.ClipOperation.IntersectClip)
        renderer.render(painter, view)
        painter.restore()


def image_of(drawing: Drawing, scale: float) -> QImage:
    image = _white(QSize(ceil(drawing.width * scale), ceil(drawing.height * scale)))
    with QPainter(image) as painter:
        paint_drawing(painter, QRectF(image.rect()), drawing)
    return image


def _compact_image(found: re.Match[bytes]) -> bytes:
    """Smooth shades, as in a landscape or a photograph, are far smaller as JPEG. Sharp cells are not."""
    if (
        len(found[1]) < _LARGE_IMAGE_BYTES
        or (image := QImage.fromData(b64decode(found[1]))).hasAlphaChannel()
    ):
        return found[0]
    buffer = QBuffer()
    image.save(buffer, "JPEG", _JPEG_QUALITY)  # type: ignore[call-overload]
    jpeg = b64encode(buffer.data().data())
    return b"data:image/jpeg;base64," + jpeg if 0 < len(jpeg) * _JPEG_GAIN < len(found[1]) else found[0]


def _white(size: QSize) -> QImage:
    image = QImage(size, QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.white)
    return image


def _painted_part(recording: QPicture, size: QSize) -> QRect | None:
    image = _white(size)
    with QPainter(image) as painter:
        painter.drawPicture(0, 0, recording)
    marked = np.frombuffer(image.constBits(), np.uint32).reshape(size.height(), -1) != 0xFFFFFFFF
    if not marked.any():
        return None
    (top, *_, bottom), (left, *_, right) = (
        np.flatnonzero(marked.any(axis=k)).repeat(2).tolist() for k in (1, 0)
    )
    return QRect(left, top, right - left + 1, bottom - top + 1).adjusted(-_EDGE, -_EDGE, _EDGE, _EDGE)


def _layers(svg: bytes) -> Iterator[tuple[bytes, QPainterPath | None]]:
    """Qt writes clipping but does not read it. So each run of shapes with one clip is an SVG of its own."""
    from xml.etree import ElementTree  # The launch has no need of it.

    try:
        root = ElementTree.fromstring(svg)
    except ElementTree.ParseError:
        return
    clips = {
        f"url(#{clip.get('id')})": "".join(path.get("d", "") for path in clip)
        for clip in root.iter(f"{_SVG}clipPath")
    }
    for element in root.iter():
        element.tag = element.tag.removeprefix(_SVG)
        if element.tag == "g" and element.get("stroke") == "none":
            # Into a PDF, Qt would outline its shapes all the same.
            element.attrib |= {"stroke": "#ffffff", "stroke-opacity": "0"}
        if link := element.attrib.pop("{http://www.w3.org/1999/xlink}href", ""):
            element.attrib |= {"xmlns:xlink": "http://www.w3.org/1999/xlink", "xlink:href": link}
    for definitions in root.findall("defs"):
        definitions[:] = [each for each in definitions if each.tag != "clipPath"]
    for body in root.findall("g")[:1]:
        groups = [group for group in body if len(group)]
        for outline, run in groupby(groups, lambda group: clips.get(group.attrib.pop("clip-path", ""))):
            body[:] = list(run)
            yield ElementTree.tostring(root), None if outline is None else _path(outline)


def _path(outline: str) -> QPainterPath:
    """Qt writes only moves, lines and cubic curves."""
    path = QPainterPath()
    steps: dict[tuple[str, int], Callable[..., None]] = {
        ("M", 2): path.moveTo,
        ("L", 2): path.lineTo,
        ("C", 6): path.cubicTo,
    }
    for letter, text in re.findall(r"([MLC])([^MLC]*)", outline):
        numbers = [float(number) for number in re.findall(r"-?\d+(?:\.\d+)?(?:e[-+]?\d+)?", text)]
        if step := steps.get((letter, len(numbers))):
            step(*numbers)
    return path
