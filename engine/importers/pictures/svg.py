"""SVG pictures, which are cut off from all that they name before anything renders them."""

import base64
import codecs
import io
import os
import string
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any
from urllib.parse import unquote_to_bytes
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from PIL import Image

from ...errors import InputError
from . import metadata, raster

MAX_DEPTH = 200
"""Of elements within elements, counting on through pictures within pictures."""

_NAMESPACE = "http://www.w3.org/2000/svg"
_XML = "{http://www.w3.org/XML/1998/namespace}"
_DROPPED_ELEMENTS = frozenset(
    [
        *("metadata", "title", "desc", "script", "handler", "foreignObject", "iframe"),
        *("set", "animate", "animateMotion", "animateTransform", "audio", "video"),
    ]
)
_DROPPED_ATTRIBUTES = ("on", "content", "src", "ping", "{")
"""By how their names begin. An editor's own are in its namespace, or in `content`."""
_CSS_FETCHERS = ("url", "src", "image", "image-set", "-webkit-image-set")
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


def is_svg(data: bytes) -> bool:
    marks = codecs.BOM_UTF8 + codecs.BOM_UTF16
    return data[:1024].lstrip(marks + b"\x00 \t\r\n").startswith(b"<")


def self_contained(data: bytes, depth: int = 0) -> bytes:
    """In UTF-8, with no metadata, no scripts and no reference to any file or address."""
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
    """As large as fits in `box`. Text is set in `family` unless it names a font that is here."""
    from resvg_py import svg_to_bytes

    source = _sized(_cleaned(data), box)
    families: dict[str, Any] = {f"{generic}_family": family for generic in _GENERIC_FAMILIES}
    has_text = bool(fonts) and ("<text" in source or "image/svg" in source)
    try:
        png = svg_to_bytes(
            source,
            width=box[0],
            height=box[1],
            dpi=96,
            # The renderer takes a link to a missing element for a file's name. None is in here.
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
    """The renderer rounds a picture's own size, which would cut off the edge of a small one."""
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
    """In pixels, or 0 if it gives no usable size."""
    value = value.strip().lower()
    number = value.rstrip(string.ascii_lowercase)
    try:
        length = float(number) * _PX_PER_UNIT[value[len(number) :]]
    except (KeyError, ValueError):
        return 0
    return length if 1e-6 < length < 1e9 else 0


def _clean(element: Element, depth: int) -> None:
    if depth > MAX_DEPTH:
        raise InputError(f"an SVG picture may be nested at most {MAX_DEPTH} deep")
    element.tag = _name_of(element)
    element.attrib = dict(_attributes(element, depth))
    if element.tag == "style":
        element.text, element[:] = _local_css("".join(element.itertext())), []
    kept: list[Element] = []
    for child in element:
        name = _name_of(child)
        if name not in _DROPPED_ELEMENTS and not name.startswith("{"):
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
            yield name, _local_css(value)


def _local_link(link: str, depth: int) -> str | None:
    """A link to an element of the same picture, or a picture that is held in the link itself."""
    if link.startswith("#"):
        return None if "/" in link or "\\" in link else link
    header, _, body = link.partition(",")
    if not header.lower().startswith("data:"):
        return None
    try:
        data = unquote_to_bytes(body)
        data = base64.b64decode(data + b"==") if header.lower().endswith("base64") else data
        return data_address(
            self_contained(data, depth + MAX_DEPTH // 4)
            if is_svg(data)
            else metadata.stripped(data)
        )
    except ValueError:  # As in browsers, the rest of the picture still shows.
        return None


def data_address(picture: bytes) -> str:
    """The `data:` address that holds this picture."""
    if is_svg(picture):
        kind = "svg+xml"
    else:
        with raster.opened(picture) as image:
            kind = str(image.format).lower()
    return f"data:image/{kind};base64,{base64.b64encode(picture).decode()}"


def _local_css(css: str) -> str:
    """A style sheet or one value, without its comments, imports and outside addresses."""
    if not any(sign in css.lower() for sign in ("\\", "@", "/*", *_CSS_FETCHERS)):
        return css
    import tinycss2

    def local(tokens: list[Any], depth: int) -> Iterator[Any]:
        if depth > MAX_DEPTH:
            raise InputError(f"an SVG picture's styles may be nested at most {MAX_DEPTH} deep")
        importing = False
        for token in tokens:
            importing |= token.type == "at-keyword" and token.lower_value == "import"
            if importing:
                importing = token != ";"
            elif token.type != "error" and not _names_an_address(token):
                for inner in (getattr(token, part, []) for part in ("content", "arguments")):
                    inner[:] = local(inner, depth + 1)
                yield token

    return str(tinycss2.serialize(local(tinycss2.parse_component_value_list(css, True), 0)))


def _names_an_address(token: Any) -> bool:
    if token.type == "function" and token.lower_name in _CSS_FETCHERS:
        values = [
            getattr(each, "value", "") for each in token.arguments if each.type != "whitespace"
        ]
        return not (token.lower_name == "url" and values and str(values[0]).startswith("#"))
    return token.type == "url" and not token.value.startswith("#")
