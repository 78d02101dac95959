"""Labels that a diagram holds as HTML, as Mermaid's do, turned into SVG's own text."""

import textwrap
from xml.etree.ElementTree import Element, SubElement

from ....numeric.geometry import Rect

_LINE_HEIGHT_EM = 1.5
_BASELINE_EM = 0.35
"""Below the middle of a line."""
_USUAL_SIZE_PX = 16
_LETTER_WIDTH_PX = 7.5
_BREAKS = ("br", "p", "div", "li", "tr")
_UNSEEN = ("script", "style")


def label_of(html: Element, box: Rect) -> Element:
    """Its plain words, centred in its box, and wrapped if that has room for more lines."""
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
