"""The usual card in the middle of the window: a title, some words, a body and buttons."""

from collections.abc import Callable, Sequence

from ...engine.numeric.geometry import Rect
from .theme import TITLE, translucent
from .widgets import Ui

Button = tuple[str, Callable[[], object] | None]

_MARGIN_PT = 28
_GAP_PT = 14


def dialog(
    ui: Ui,
    title: str,
    words: str = "",
    buttons: Sequence[Button] = (),
    *,
    width_pt: float = 520,
    body_pt: float = 0,
) -> Rect:
    """Draws a dialog, and returns its body for the caller to fill. The last button is primary."""
    margin, gap, tall = _MARGIN_PT * ui.pt, _GAP_PT * ui.pt, ui.button_pt * ui.pt
    room = ui.bounds.grown(-margin - 8 * ui.pt)
    widths = {label: max(ui.button_width(label), 96 * ui.pt) for label, _ in buttons}
    row = sum(widths.values()) + 10 * ui.pt * (len(buttons) - 1)
    width = min(max((width_pt - 2 * _MARGIN_PT) * ui.pt, row), room.width)
    title_height = ui.height_of(title, width, TITLE) + gap
    words_height = ui.height_of(words, width) + gap if words else 0
    foot_height = tall + gap if buttons else 0
    height = min(title_height + words_height + body_pt * ui.pt + foot_height, room.height)
    inner = Rect.around(ui.bounds.centre, width, height)

    ui.box(ui.bounds, translucent(ui.theme.paper, 0.7))
    ui.panel(inner.grown(margin), 18)
    ui.paragraph(title, inner, TITLE)
    rest = Rect(inner.x, inner.y + title_height, width, height - title_height - foot_height)
    if words:
        ui.paragraph(words, rest)
    right = inner.right
    for place, (label, on_press) in enumerate(reversed(buttons)):
        across = widths[label] * min(width / row, 1)
        rect = Rect(right - across, inner.bottom - tall, across, tall)
        ui.button(rect, label, on_press, look="plain" if place else "primary")
        right -= across + 10 * ui.pt
    return Rect(rest.x, rest.y + words_height, width, rest.height - words_height)
