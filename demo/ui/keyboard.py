"""Keys on the screen, for those who have only a pen."""

from collections.abc import Callable, Mapping
from functools import partial

from ...engine.numeric.geometry import Rect
from .controls import Control
from .theme import SMALL, Style
from .widgets import Ui

HEIGHT_PT = 180

_LAYOUTS = {
    "abc": ("qwertyuiop", "asdfghjkl'", "zxcvbnm"),
    "123": ("1234567890", '-_/:()&@%"', "?!+#$€£"),
    "àéü": ("àáâãäåæçèé", "êëìíîïñòóô", "õöøùúüß"),
}
_KEYS_ACROSS = 10
_CHARACTER = Style(17)

_Key = tuple[str, float, Callable[[], object]]
"""A key's label, its width in letter keys, and its callback."""


def height_pt(ui: Ui) -> float:
    """The keyboard's height. In a portrait window its keys are at least as tall as buttons."""
    return max(HEIGHT_PT, 4 * ui.button_pt) if ui.bounds.height > ui.bounds.width else HEIGHT_PT


class ScreenKeyboard:
    """An on-screen keyboard, which calls `typed` with text and `key` with key names."""

    def __init__(
        self,
        typed: Callable[[str], object],
        key: Callable[[str], object],
        names: Mapping[str, str] | None = None,
    ) -> None:
        """Takes the callbacks, and `names` that relabel Shift, Delete, Space and Enter."""
        self._names = names or {}
        self._typed, self._key = typed, key
        self._layout = "abc"
        self._shifted = False

    def draw(self, ui: Ui, rect: Rect) -> None:
        """Draws the keys to fill `rect`, which should be at least `HEIGHT_PT` high."""
        top, middle, bottom = (list(map(self._character, row)) for row in _LAYOUTS[self._layout])
        others = [name for name in _LAYOUTS if name != self._layout]
        rows: list[list[_Key]] = [
            top,
            middle,
            [
                ("Shift", 1.5, self._shift),
                *bottom,
                ("Delete", 1.5, partial(self._key, "backspace")),
            ],
            [
                *((name, 1.25, partial(self._switch_to, name)) for name in others),
                self._character(","),
                ("Space", 4, partial(self._typed, " ")),
                self._character("."),
                ("Enter", 1.5, partial(self._key, "return")),
            ],
        ]
        unit, height = rect.width / _KEYS_ACROSS, rect.height / len(rows)
        for place, row in enumerate(rows):
            x = rect.x
            for label, units, on_press in row:
                area = Rect(x, rect.y + place * height, units * unit, height)
                self._draw_key(ui, area, label, on_press)
                x = area.right

    def _draw_key(self, ui: Ui, area: Rect, label: str, on_press: Callable[[], object]) -> None:
        """Draws a key. Its control includes the gap around it, so that no tap misses."""
        theme = ui.theme
        hovered = ui.control(Control(area, label, on_press))
        lit = (hovered and ui.controls.held) or (label == "Shift" and self._shifted)
        fill = theme.accent_soft if lit else theme.line if hovered else theme.sunken
        ui.box(area.grown(-2 * ui.pt), fill, 7 * ui.pt, theme.accent if lit else None)
        style = _CHARACTER if len(label) == 1 else SMALL
        ui.label(self._names.get(label, label), area, style, align="centre")

    def _character(self, character: str) -> _Key:
        shown = character.upper() if self._shifted and character != "ß" else character
        return shown, 1, partial(self._type, shown)

    def _type(self, character: str) -> None:
        self._shifted = False
        self._typed(character)

    def _shift(self) -> None:
        self._shifted = not self._shifted

    def _switch_to(self, layout: str) -> None:
        self._layout = layout
