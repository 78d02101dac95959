"""Cleans and renders SVG pictures. References to outside files are removed first."""

import base64
import codecs
import io
import os
import string
import textwrap
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any
from urllib.parse import unquote_to_bytes
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from PIL import Image

from ....errors import InputError
from ....numeric.geometry import Rect
from . import metadata, raster, svg_css

MAX_DEPTH = 200
"""The deepest nesting of elements, including those in embedded pictures."""

_NAMESPACE = "http://www.w3.org/2000/svg"
_XML = "{http://www.w3.org/XML/1998/namespace}"
_DROPPED_ELEMENTS = frozenset(
    [
        *("metadata", "title", "desc", "script", "handler", "foreignObject", "iframe"),
        *("set", "animate", "animateMotion", "animateTransform", "audio", "video"),
    ]
)
_DROPPED_ATTRIBUTES = ("on", "content", "src", "ping", "{", "requiredFeatures")
"""Prefixes of the attributes to drop: scripts, outside links and editors' own data.

Browsers ignore `requiredFeatures`, and obeying it would show draw.io's fallback warning.
"""
_PX_PER_UNIT = {
    "": 1,
    "px": 1,
    "pt": 96 / 72,
    "pc": 16,
    "em": 16,
    "ex": 8,
    "in": 96,
    "cm": 96 / 2.54,
    "mm": 96 / 25.4,
}
_GENERIC_FAMILIES = ("font", "serif", "sans_serif", "cursive", "fantasy", "monospace")
_UNSIZED_PX = (1000, 1000)

_LINE_HEIGHT_EM = 1.5
_BASELINE_EM = 0.35
"""The distance of the baseline below the middle of a line."""
_USUAL_SIZE_PX = 16
_LETTER_WIDTH_PX = 7.5
_BREAKS = ("br", "p", "div", "li", "tr")
_UNSEEN = ("script", "style")


def is_svg(data: bytes) -> bool:
    marks = codecs.BOM_UTF8 + codecs.BOM_UTF16
    return data[:1024].lstrip(marks + b"\x00 \t\r\n").startswith(b"<")


def self_contained(data: bytes, depth: int = 0) -> bytes:
    """The SVG in UTF-8, with no metadata, scripts or references to any file or address."""
    return ElementTree.tostring(_cleaned(data, depth), "unicode").encode()


def _cleaned(data: bytes, depth: int = 0) -> Element:
    root = _parsed(data)
    _clean(root, depth)
    root.set("xmlns", _NAMESPACE)
    return root


@lru_cache(maxsize=64)
def size_of(data: bytes) -> tuple[float, float]:
    root = _parsed(data)
    width, height = (_length(root.get(side, "")) for side in ("width", "height"))
    if width and height:
        return width, height
    box = [_length(number) for number in root.get("viewBox", "").replace(",", " ").split()]
    if len(box) != 4 or not (box[2] and box[3]):
        return render(data, _UNSIZED_PX).size
    scale = width / box[2] or height / box[3] or 1
    return box[2] * scale, box[3] * scale


def render(
    data: bytes, box: tuple[int, int], fonts: Sequence[str] = (), family: str | None = None
) -> Image.Image:
    """Renders an SVG as large as fits in `box`.

    Text is set in `family`, unless it names a font that is available.
    """
    from resvg_py import svg_to_bytes

    root = _cleaned(data)
    svg_css.simplify(root)
    source = _sized(root, box)
    families: dict[str, Any] = {f"{generic}_family": family for generic in _GENERIC_FAMILIES}
    has_text = bool(fonts) and ("<text" in source or "image/svg" in source)
    try:
        png = svg_to_bytes(
            source,
            width=box[0],
            height=box[1],
            dpi=96,
            # resvg treats a link to a missing element as a file name, so give it no folder.
            resources_dir=os.devnull,
            skip_system_fonts=not has_text,
            font_files=list(fonts) if has_text else None,
            **families,
        )
    except BaseException as error:
        # A panic in Rust arrives as a class that cannot be imported.
        if not (isinstance(error, ValueError) or type(error).__name__ == "PanicException"):
            raise
        raise InputError(f"the SVG picture cannot be drawn: {error}") from error
    return Image.open(io.BytesIO(png)).convert("RGBA")


def _sized(root: Element, box: tuple[int, int]) -> str:
    """The SVG's source, resized to fit `box` in whole pixels.

    The renderer rounds a picture's own size, which would cut off the edge of a small one.
    """
    width, height = (_length(root.get(side, "")) for side in ("width", "height"))
    if width and height:
        scale = min(box[0] / width, box[1] / height)
        root.set("viewBox", root.get("viewBox") or f"0 0 {width} {height}")
        root.set("width", str(max(round(width * scale), 1)))
        root.set("height", str(max(round(height * scale), 1)))
    return ElementTree.tostring(root, "unicode")


def _parsed(data: bytes) -> Element:
    try:
        root = ElementTree.fromstring(data.lstrip())
    except (ElementTree.ParseError, LookupError, ValueError) as error:
        raise InputError(f"the SVG picture is damaged or cut short ({error})") from error
    if _name_of(root) != "svg":
        raise InputError("not an SVG picture")
    return root


def _name_of(element: Element) -> str:
    return element.tag.removeprefix(f"{{{_NAMESPACE}}}")


def _length(value: str) -> float:
    """An SVG length in pixels, or 0 if it gives no usable size."""
    return length if (length := _coordinate(value)) > 1e-6 else 0


def _coordinate(value: str) -> float:
    value = value.strip().lower()
    number = value.rstrip(string.ascii_lowercase)
    try:
        length = float(number) * _PX_PER_UNIT[value[len(number) :]]
    except (KeyError, ValueError):
        return 0
    return length if abs(length) < 1e9 else 0


def _clean(element: Element, depth: int) -> None:
    if depth > MAX_DEPTH:
        raise InputError(f"an SVG picture may be nested at most {MAX_DEPTH} deep")
    element.tag = _name_of(element)
    element.attrib = dict(_attributes(element, depth))
    if element.tag == "style":
        element.text, element[:] = svg_css.local("".join(element.itertext())), []
    kept: list[Element] = []
    for child in element:
        name = _name_of(child)
        if name == "foreignObject" and element.tag != "switch":  # A switch has fallback text.
            box = Rect(*(_coordinate(child.get(side, "")) for side in Rect._fields))
            kept.append(label_of(child, box))
        elif name not in _DROPPED_ELEMENTS and not name.startswith("{"):
            _clean(child, depth + 1)
            kept.append(child)
        elif kept:
            kept[-1].tail = (kept[-1].tail or "") + (child.tail or "")
        else:
            element.text = (element.text or "") + (child.tail or "")
    element[:] = kept


def _attributes(element: Element, depth: int) -> Iterator[tuple[str, str]]:
    for name, value in element.items():
        if name.rpartition("}")[2] == "href":
            if link := _local_link(value.strip(), depth):
                yield "href", link
        elif name in ("id", "class", f"{_XML}space", f"{_XML}lang"):
            yield name, value
        elif not name.startswith(_DROPPED_ATTRIBUTES):
            yield name, svg_css.local(value)


def _local_link(link: str, depth: int) -> str | None:
    """A link if it stays within the picture, with any embedded picture cleaned. Else None."""
    if link.startswith("#"):
        return None if "/" in link or "\\" in link else link
    header, _, body = link.partition(",")
    if not header.lower().startswith("data:"):
        return None
    try:
        data = unquote_to_bytes(body)
        data = base64.b64decode(data + b"==") if header.lower().endswith("base64") else data
        inner = depth + MAX_DEPTH // 4
        clean = self_contained(data, inner) if is_svg(data) else metadata.stripped(data)
        return data_address(clean).decode()
    except ValueError:  # As in browsers, the rest of the picture still shows.
        return None


def data_address(picture: bytes) -> bytes:
    """The `data:` address that holds this picture."""
    if is_svg(picture):
        kind = "svg+xml"
    else:
        with raster.opened(picture) as image:
            kind = str(image.format).lower()
    return f"data:image/{kind};base64,".encode() + base64.b64encode(picture)


def label_of(html: Element, box: Rect) -> Element:
    """An SVG text element with the plain words of some HTML, centred and wrapped in a box."""
    for element in html.iter():
        name = element.tag.rpartition("}")[2]
        element.text = "" if name in _UNSEEN else (element.text or "").replace("\n", " ")
        element.tail = "\n" * (name in _BREAKS) + (element.tail or "").replace("\n", " ")
    lines = [
        " ".join(line.split()) for line in "".join(html.itertext()).split("\n") if line.strip()
    ]
    if round(box.height / (_LINE_HEIGHT_EM * _USUAL_SIZE_PX)) > len(lines):
        letters = max(int(box.width / _LETTER_WIDTH_PX), 1)
        lines = [part for line in lines for part in textwrap.wrap(line, letters)]
    x, y = map(str, box.centre)
    text = Element("text", {"text-anchor": "middle", "stroke": "none"})
    for row, line in enumerate(lines):
        down_em = (row - (len(lines) - 1) / 2) * _LINE_HEIGHT_EM + _BASELINE_EM
        SubElement(text, "tspan", x=x, y=y, dy=f"{down_em:g}em").text = line
    return text
