"""The guides that mark goals, and the pen tasks' pictures, as SVG measured in millimetres."""

import math

from ...document.objects import Picture
from ...numeric.geometry import Point, Rect
from ...pen.commands.base import GRAB_ZONE_MM

BLUE = "#3F6FE0"
LIGHT_BLUE = "#9DB9F5"
DARK_BLUE = "#1F3F94"
GREEN = "#17804D"
RED = "#DA3B32"
STEEL = "#7C8594"
PALE = "#DDE1E7"

FRAME_MM = 1.2
LINK_MM = 10.5
RING_MM = 7.0
TERMINAL_MM = 3.0
"""The radius of the dots at which a wire starts and ends."""

Size = tuple[float, float]


def frame_around(rect_mm: Rect) -> Picture:
    """A locked green frame just outside a rectangle, which marks a goal."""
    outside = rect_mm.grown(FRAME_MM)
    return Picture("(goal)", outside, picture=frame(outside[2:]), locked=True)


def dot_at(name: str, point_mm: Point, colour: str) -> Picture:
    """A locked dot with a white rim, so that it shows on any picture."""
    side = 2 * TERMINAL_MM + 1
    place = f'cx="{side / 2}" cy="{side / 2}" r="{TERMINAL_MM}"'
    dot = _svg((side, side), f'<circle {place} fill="{colour}" stroke="#FFFFFF"/>')
    return Picture(name, Rect.around(point_mm, side, side), picture=dot, locked=True)


def box(size: Size, marked_corner: tuple[int, int] | None = None) -> bytes:
    """A blue box, perhaps with a dark corner, given as 0 or 1 across and 0 or 1 down."""
    width, height = size
    shapes = f'<rect width="{width}" height="{height}" fill="{LIGHT_BLUE}"/>'
    if marked_corner is not None:
        x, y = (at * (side - GRAB_ZONE_MM) for at, side in zip(marked_corner, size, strict=True))
        square = f'width="{GRAB_ZONE_MM}" height="{GRAB_ZONE_MM}"'
        shapes += f'<rect x="{x}" y="{y}" {square} fill="{DARK_BLUE}"/>'
    return _svg(size, shapes)


def frame(size: Size) -> bytes:
    width, height = size[0] - FRAME_MM, size[1] - FRAME_MM
    return _svg(
        size,
        f'<rect x="{FRAME_MM / 2}" y="{FRAME_MM / 2}" width="{width}" height="{height}" '
        f"{_stroke(GREEN, FRAME_MM)}/>",
    )


def ring(size: Size) -> bytes:
    radius = size[0] / 2
    place = f'cx="{radius}" cy="{radius}"'
    return _svg(
        size,
        f'<circle {place} r="{radius - 1}" {_stroke(GREEN, 1.4)}/>'
        f'<circle {place} r="1.2" fill="{GREEN}"/>',
    )


def battery(size: Size) -> bytes:
    """A battery, with its terminal half the picture's height in from the right edge."""
    width, height = size
    middle, terminal = height / 2, width - height / 2
    return _svg(
        size,
        f'<path d="M28 {middle}H{terminal}" {_stroke(STEEL, 0.9)}/>'
        f'<rect x="1" y="{middle - 6}" width="26" height="12" rx="1.5" fill="#4A5261"/>'
        f'<rect x="18" y="{middle - 6}" width="9" height="12" rx="1.5" fill="#E39A2D"/>'
        f'<rect x="27" y="{middle - 2.5}" width="2" height="5" fill="{STEEL}"/>'
        f'<path d="M20.5 {middle}h4m-2 -2v4M4 {middle}h4" {_stroke("#FFFFFF", 0.8)}/>'
        f'<circle cx="{terminal}" cy="{middle}" r="{TERMINAL_MM}" fill="{BLUE}"/>',
    )


def resistor(size: Size) -> bytes:
    """A resistor, with its terminal half the picture's height in from the left edge."""
    middle = size[1] / 2
    zigzag = "l1.5 -4" + "l3 8l3 -8" * 2 + "l3 8l1.5 -4"
    return _svg(
        size,
        f'<path d="M{middle} {middle}h8{zigzag}H{size[0] - 1}" {_stroke(STEEL, 0.9)}/>'
        f'<circle cx="{middle}" cy="{middle}" r="{TERMINAL_MM}" fill="{GREEN}"/>',
    )


def chain(size: Size, margin_mm: float) -> bytes:
    """A chain along the diagonal inside the margin, from a red link at top left to a ring."""
    length, turn = _diagonal(size, margin_mm)
    count = round((length - RING_MM) / LINK_MM)
    pitch = (length - RING_MM) / count
    links = []
    for index in reversed(range(count)):
        colour, x = STEEL if index else RED, index * pitch
        if index % 2:
            links.append(f'<path d="M{x - 1} 0h{pitch + 2}" {_stroke(colour, 2)}/>')
        else:
            place = f'x="{x - 1}" y="-3" width="{pitch + 2}" height="6" rx="3"'
            links.append(f"<rect {place} {_stroke(colour, 1.6)}/>")
    handle = f'<circle cx="{length}" r="{RING_MM - 1}" {_stroke(BLUE, 2.4)}/>'
    return _svg(size, f'<g transform="{turn}">{"".join(links)}{handle}</g>')


def track(size: Size, margin_mm: float) -> bytes:
    """A groove along the diagonal inside the margin, which version 1 showed under the chain."""
    length, turn = _diagonal(size, margin_mm)
    groove = _stroke(STEEL, 2 * RING_MM + 3)
    return _svg(size, f'<path d="M0 0h{length}" transform="{turn}" opacity="0.16" {groove}/>')


def wall(size: Size) -> bytes:
    width, height = size
    return _svg(
        size,
        f'<rect width="{width}" height="{height}" fill="{PALE}"/>'
        f'<rect x="{width - 2}" width="2" height="{height}" fill="{STEEL}"/>',
    )


def _diagonal(size: Size, margin_mm: float) -> tuple[float, str]:
    """The length of the diagonal inside the margin, and an SVG transform of the x axis onto it."""
    across, down = size[0] - 2 * margin_mm, size[1] - 2 * margin_mm
    degrees = math.degrees(math.atan2(down, across))
    return math.hypot(across, down), f"translate({margin_mm} {margin_mm}) rotate({degrees})"


def _stroke(colour: str, width_mm: float) -> str:
    return f'fill="none" stroke="{colour}" stroke-width="{width_mm}" stroke-linecap="round"'


def _svg(size: Size, shapes: str) -> bytes:
    box = f'width="{size[0]}" height="{size[1]}" viewBox="0 0 {size[0]} {size[1]}"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {box}>{shapes}</svg>'.encode()
