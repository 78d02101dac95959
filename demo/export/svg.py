"""The canvas as SVG. Each stroke is one path of the class `ink`."""

import base64
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, ElementTree, SubElement

from ...engine.document.document import Document
from ...engine.document.ink import Ink
from ...engine.numeric.geometry import Frame, Point, Rect
from ..ui import text
from ..ui.pictures import Source
from ..ui.theme import Colour, Theme
from ..views import scene
from .vectors import EVERYWHERE, embeddable, formatted, outline


def write_svg(document: Document, page: Rect, theme: Theme, path: Path) -> None:
    paint = _Svg(page)
    paint.box(page, theme.paper)
    scene.finish(scene.paint_canvas(paint, document, document.stacked, Frame(), theme))
    ElementTree(paint.root).write(path, "utf-8", xml_declaration=True)


class _Svg:
    visible = EVERYWHERE

    def __init__(self, page: Rect) -> None:
        self.root = self._parent = Element(
            "svg",
            _attributes(
                xmlns="http://www.w3.org/2000/svg",
                width=page.width,
                height=page.height,
                viewBox=" ".join(map(_number, page)),
                font_family="'Noto Sans', sans-serif",
            ),
        )
        self._page = page
        self._clips = 0
        self._embeddable = cache(embeddable)

    @contextmanager
    def clipped(self, rect: Rect) -> Iterator[None]:
        self._clips += 1
        clip = self._add("clipPath", id=f"clip-{self._clips}")
        SubElement(clip, "rect", _attributes(**rect.clipped(self._page)._asdict()))
        outer, self._parent = self._parent, self._add("g", clip_path=f"url(#clip-{self._clips})")
        yield
        self._parent = outer

    def box(
        self, rect: Rect, fill: Colour, radius: float = 0, outline: Colour | None = None
    ) -> None:
        stroke = {"stroke": _fill(outline)["fill"]} if outline else {}
        self._add("rect", **rect._asdict(), rx=radius, **_fill(fill), **stroke)

    def text(self, line: str, at: Point, size: float, colour: Colour, bold: bool = False) -> None:
        if not line.strip():
            return
        element = self._add(
            "text",
            x=at[0],
            y=at[1] + text.BASELINE * size,
            font_size=size,
            font_weight="bold" if bold else "normal",
            # A reader without this font still fills the same width.
            textLength=text.width_of(line, size, bold),
            lengthAdjust="spacingAndGlyphs",
            style="white-space: pre",
            **_fill(colour),
        )
        element.text = "".join(each if _allowed_in_xml(each) else " " for each in line)

    def picture(self, source: Source, rect: Rect) -> None:
        media_type, data, _ = self._embeddable(source)
        link = f"data:{media_type};base64,{base64.b64encode(data).decode()}"
        self._add("image", **rect._asdict(), href=link)

    def ink(self, ink: Ink, frame: Frame, colour: Colour) -> None:
        shape = f"M{formatted('%.2f %.2f ', outline(ink, frame))}Z"
        self._add("path", **{"class": "ink"}, d=shape, **_fill(colour))

    def _add(self, tag: str, **fields: Any) -> Element:
        return SubElement(self._parent, tag, _attributes(**fields))


def _attributes(**fields: Any) -> dict[str, str]:
    return {
        name.replace("_", "-"): value if isinstance(value, str) else _number(value)
        for name, value in fields.items()
    }


def _number(value: float) -> str:
    return f"{value:.3f}".rstrip("0").rstrip(".")


def _fill(colour: Colour) -> dict[str, Any]:
    opacity = {"fill_opacity": colour[3] / 255} if len(colour) > 3 else {}
    return {"fill": f"#{bytes(colour[:3]).hex()}", **opacity}


def _allowed_in_xml(character: str) -> bool:
    return (
        character >= " "
        and not "\ud800" <= character <= "\udfff"
        and character not in "\ufffe\uffff"
    )
